import { type Applied, apply, applyOptions, clean, oneLine, plural, shellWord } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { forPeople, print, show } from '../output.ts';
import { capabilitiesOf } from '../terminal/capabilities.ts';
import { Pen } from '../terminal/pen.ts';

export default defineCommand({
  usage: 'apply [id]',
  summary: "Put a run's patch or revised plan into the working folder",
  options: { ...applyOptions.shape, json },
  examples: [
    ['apply', 'The patch of the last review, fix or ask --write'],
    ['apply RUN --tests', 'With the tests that reproduced its findings'],
  ],
  async run(options, context) {
    const screen = capabilitiesOf(process.stdout, context.env);
    const showDiff = (diff: string) => print(new Pen(screen).code(clean(diff), screen.columns, 'diff').join('\n'));
    const onDiff = process.stdout.isTTY && !options.json ? showDiff : undefined;
    return show(options.json, await apply({ ...options, onDiff }, context), describe);
  },
});

function describe({ id, files, replacedPath, next }: Applied): string {
  return [
    `Applied run ${id} to ${plural(files.length, 'file')}:`,
    ...files.map((path) => `  ${oneLine(path)}`),
    ...(replacedPath ? [`The text that it replaced: ${forPeople(replacedPath)}`] : []),
    `Next: adv-review ${oneLine(next.map(shellWord).join(' '))}`,
  ].join('\n');
}
