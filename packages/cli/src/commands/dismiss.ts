import { dismiss, dismissOptions, oneLine } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'dismiss <id>',
  summary: 'Settle a finding, so that it stops blocking and is not raised again',
  options: { ...dismissOptions.shape, json },
  examples: [['dismiss ID --reason intended', 'It stays dismissed in later rounds']],
  async run(options, context) {
    const finding = await dismiss(options, context);
    return show(
      options.json,
      finding,
      () => `Dismissed ${finding.id} (${finding.severity}): ${oneLine(finding.title)}`,
    );
  },
});
