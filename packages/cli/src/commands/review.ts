import type { Context } from '@adv-review/core/model/context';
import type { ReviewOptions } from '@adv-review/core/workflows/review/options';
import { defineCommand } from '../command.ts';
import { choice, inGroup, report, routing, text, texts, toggle } from '../flags.ts';
import { print, printError, printJson } from '../output.ts';

export const review = defineCommand({
  usage: 'review [file]',
  summary: 'Review a change, a pull request or a plan, and give a verdict',
  positionals: { file: 'A plan, prompt, source file or diff; - is stdin (default: all work that is not on the trunk)' },
  flags: {
    ...inGroup('Target:', {
      uncommitted: toggle('Only what is not committed, untracked files included'),
      staged: toggle('Only what is staged'),
      base: text('Everything since the merge base with this ref'),
      commit: text('One commit, or A..B'),
      pr: text('A pull request, by number or URL'),
      path: texts('Only the files that match this glob'),
      against: text('A plan or spec that the change should carry out'),
    }),
    ...inGroup('Review:', {
      focus: text('What to weigh most'),
      stance: choice('Try to break it (the default), or give an ordinary, balanced review', [
        'adversarial',
        'standard',
      ]),
      panel: text('Ask this many vendors at once, or all'),
      followup: text('Say what was fixed or is intended, and send only what changed'),
      restart: toggle('Open a new conversation that carries the findings so far'),
      fresh: toggle('Ask again, even if this very review is stored'),
      background: toggle('Return at once with a run id'),
      blind: toggle("Hide the other vendor's review until cross-validate has yours"),
      'max-calls': text('Refuse a review that needs more model calls (default: 16)'),
      'dry-run': toggle('Print the exact prompts, and call no model'),
    }),
    ...routing,
    ...report,
  },
  examples: [
    ['review', 'Everything not yet on the trunk'],
    ['review --author claude', 'The same, from a plain terminal'],
    ['review plan.md --focus undo', 'A plan, with a focus'],
    ['review --pr 42 --panel 2', 'A pull request, by two vendors'],
    ['review --followup "fixed"', 'The next round'],
  ],
  async run({ file, panel, ...flags }, context) {
    const options = async (): Promise<ReviewOptions> => ({
      ...flags,
      ...(file === '-' ? { text: await (await import('../stdin.ts')).readStdin(context) } : { file }),
      panel: panel === undefined || panel === 'all' ? panel : Number(panel),
      failOn: flags['fail-on'],
      maxCalls: flags['max-calls'] === undefined ? undefined : Number(flags['max-calls']),
    });
    if (flags['dry-run']) return dryRun(await options(), flags.json || flags.format === 'json', context);

    const { startRun } = await import('@adv-review/core/jobs/start');
    const { formatOf, present, withProgress } = await import('../present.ts');
    formatOf(flags);
    const result = await withProgress('review', context, async (context) =>
      startRun('review', await options(), context),
    );
    return present(result, flags, context);
  },
});

async function dryRun(options: ReviewOptions, json: boolean, context: Context): Promise<number> {
  const preview = await (await import('@adv-review/core/workflows/review/preview')).previewReview(options, context);
  if (json) {
    printJson(preview);
    return 0;
  }
  const { plural } = await import('@adv-review/core/system/units');
  printError(
    `Dry run of ${preview.target}: ${plural(preview.calls, 'model call')}, about ${preview.tokens} tokens. Nothing is sent.`,
  );
  for (const { path, reason } of preview.coverage.skipped) printError(`Skipped ${path}: ${reason}`);
  for (const note of preview.notes) printError(note);
  const prompts = await preview.prompts();
  for (const [index, prompt] of prompts.entries()) {
    print(prompts.length > 1 ? `----- prompt ${index + 1} of ${prompts.length} -----\n${prompt}` : prompt);
  }
  return 0;
}
