import { requestCopilot, requestCopilotOptions } from '@adv-review/core';
import { defineCommand, reportOptions } from '../command.ts';
import { presentRun } from '../present.ts';

// Not a flag of `review`: hosts approve that command for good, and this one writes to GitHub.
export default defineCommand({
  usage: 'request-copilot',
  summary: "Request a review of a pull request from GitHub's Copilot",
  kind: 'review',
  options: { ...requestCopilotOptions.shape, ...reportOptions },
  examples: [['request-copilot --pr 42', 'Returns at once; result collects the review']],
  run: (options, context) => presentRun(options, context, () => requestCopilot(options, context)),
});
