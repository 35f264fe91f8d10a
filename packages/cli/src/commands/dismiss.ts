import { defineCommand } from '../command.ts';
import { json, text } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const dismiss = defineCommand({
  usage: 'dismiss <finding>',
  summary: 'Settle a finding, so that it stops blocking and is not raised again',
  positionals: { finding: 'Its id, from a report' },
  flags: { reason: text('Why (required). Later reviewers and reports are told'), ...json },
  examples: [['dismiss ID --reason intended', 'It stays dismissed in later rounds']],
  async run({ finding: id = '', reason = '', json }, context) {
    const { oneLine } = await import('@adv-review/core/system/controls');
    const finding = await (await import('@adv-review/core/workflows/review/dismiss')).dismiss({ id, reason }, context);
    if (json) printJson(finding);
    else print(`Dismissed ${finding.id} (${finding.severity}): ${oneLine(finding.title)}`);
    return 0;
  },
});
