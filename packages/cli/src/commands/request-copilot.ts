import { defineCommand } from '../command.ts';
import { report, text } from '../flags.ts';

// Not a flag of `review`: hosts approve that command for good, and this one writes to GitHub.
export const requestCopilot = defineCommand({
  usage: 'request-copilot',
  summary: "Request a review of a pull request from GitHub's Copilot",
  flags: {
    pr: text('The pull request, by number or URL'),
    timeout: text('How long Copilot may take, such as 30m; 0 is no limit (default: 15m)'),
    ...report,
  },
  examples: [['request-copilot --pr 42', 'Returns at once; result collects the review']],
  async run({ pr = '', timeout, ...flags }, context) {
    const { requestCopilot } = await import('@adv-review/core/workflows/copilot/request');
    const { formatOf, present } = await import('../present.ts');
    formatOf(flags);
    return present(await requestCopilot({ pr, timeout, failOn: flags['fail-on'] }, context), flags, context);
  },
});
