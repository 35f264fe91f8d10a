import { InputError } from '@adv-review/core/model/context';
import { defineCommand } from '../command.ts';
import { report, text, texts } from '../flags.ts';

export const crossValidate = defineCommand({
  usage: 'cross-validate <run> [file]',
  summary: "File your own findings, and merge them with a blind review's",
  positionals: {
    run: 'The id that review --blind gave',
    file: 'Your findings, as [{"severity": "P1", "title": "..."}]; - is stdin. Needed only the first time',
  },
  flags: {
    findings: text('The findings themselves, for a host that can write no file'),
    wait: text('Exit 4 if the review is still running after this long (default: wait for it)'),
    same: texts('Merge two findings, given as A=B'),
    distinct: texts('Split two findings that were merged, given as A=B'),
    ...report,
  },
  examples: [
    ['cross-validate RUN mine.json', 'Seal your findings and wait'],
    ['cross-validate RUN --same A=B', 'Merge the findings with these ids'],
  ],
  async run({ run = '', file, ...flags }, context) {
    const { crossValidate } = await import('@adv-review/core/workflows/review/cross-validate');
    const { formatOf, present, STILL_RUNNING, withProgress } = await import('../present.ts');
    formatOf(flags);
    const result = await withProgress('review', context, async (context) => {
      const piped = file === '-' && (await (await import('../stdin.ts')).readStdin(context));
      const own = piped === false ? { file, findings: flags.findings } : { findings: piped };
      const corrections = { same: flags.same?.map(pairOf), distinct: flags.distinct?.map(pairOf) };
      return crossValidate({ id: run, wait: flags.wait, ...own, ...corrections }, context);
    });
    const code = await present(result, flags, context);
    return result.status === 'running' ? STILL_RUNNING : code;
  },
});

function pairOf(given: string): [string, string] {
  const [, a, b] = /^([^=]+)=([^=]+)$/.exec(given) ?? [];
  if (a && b) return [a, b];
  throw new InputError(`Expected two finding ids as A=B, got ${JSON.stringify(given)}.`);
}
