import { type Context, crossValidate, crossValidateOptions, InputError, text, texts } from '@adv-review/core';
import { defineCommand, reportOptions } from '../command.ts';
import { presentRun } from '../present.ts';
import { readStdin } from '../stdin.ts';

export default defineCommand({
  usage: 'cross-validate <id> [file]',
  summary: "Merge your own findings with a blind review's",
  kind: 'review',
  options: {
    ...crossValidateOptions.shape,
    findings: text('The findings themselves, for a host that can write no file'),
    same: texts('Merge two findings, given as A=B'),
    distinct: texts('Split two findings that were merged, given as A=B'),
    ...reportOptions,
  },
  examples: [
    ['cross-validate RUN mine.json', 'Seal your findings and wait'],
    ['cross-validate RUN --same A=B', 'Merge the findings with these ids'],
  ],
  run({ id, file, findings, wait, same, distinct, ...options }, context) {
    async function merge(context: Context) {
      const corrections = { same: same?.map(pairOf), distinct: distinct?.map(pairOf) };
      const own = file === '-' ? { findings: await readStdin(context) } : { file, findings };
      const result = await crossValidate({ id, wait, ...own, ...corrections }, context);
      if (result.status === 'running') result.notes.push(`Call again: \`adv-review cross-validate ${id}\``);
      return result;
    }
    return presentRun(options, context, merge, ({ status }) => status === 'running');
  },
});

function pairOf(given: string): [string, string] {
  const [, a, b] = /^([^=]+)=([^=]+)$/.exec(given) ?? [];
  if (a && b) return [a, b];
  throw new InputError(`Expected two finding ids as A=B, got ${JSON.stringify(given)}.`);
}
