import { dismiss, dismissOptions, oneLine, texts } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'dismiss <id..>',
  summary: 'Accept findings, so that they stop blocking',
  options: { ...dismissOptions.shape, id: texts("Each finding's id, or enough of its beginning"), json },
  examples: [
    ['dismiss ID ID --reason intended', 'For good, on every branch'],
    ['dismiss ID --undo', 'It blocks again'],
  ],
  async run({ id = [], ...options }, context) {
    const findings = await dismiss({ id, ...options }, context);
    const lines = findings.map(
      ({ id, severity, title }) =>
        `${options.undo ? 'Open again:' : 'Dismissed'} ${id} (${severity}): ${oneLine(title)}`,
    );
    return show(options.json, findings.length === 1 ? findings[0] : findings, () => lines.join('\n'));
  },
});
