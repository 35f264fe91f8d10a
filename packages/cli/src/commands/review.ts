import type { Context, ReviewOptions } from '@adv-review/core';
import { dryRunOption, plural, previewReview, reviewOptions, startRun } from '@adv-review/core';
import type * as z from 'zod/mini';
import { defineCommand, reportOptions } from '../command.ts';
import { print, printError, show } from '../output.ts';
import { presentRun } from '../present.ts';
import { readStdin } from '../stdin.ts';

const options = { ...reviewOptions.shape, ...dryRunOption, ...reportOptions };
type Flags = z.infer<z.ZodMiniObject<typeof options>>;

/** `prove` is `review`, with its flags and its report. */
export const reviewing = (name: 'review' | 'prove') => ({
  kind: 'review' as const,
  options,
  async run({ file, dryRun, ...given }: Flags, context: Context) {
    const read = async () => ({ ...given, ...(file === '-' ? { text: await readStdin(context) } : { file }) });
    if (dryRun) return showPreview(await read(), given.json || given.format === 'json', context);
    return presentRun(given, context, async (context) => startRun(name, await read(), context));
  },
});

export default defineCommand({
  ...reviewing('review'),
  usage: 'review [file]',
  summary: 'Review a change, a pull request or a plan, with a verdict',
  examples: [
    ['review', 'Everything not yet on the trunk'],
    ['review --author claude', 'The same, from a plain terminal'],
    ['review plan.md --focus undo', 'A plan, with a focus'],
    ['review --pr 42 --panel 2', 'A pull request, by two vendors'],
    ['review --followup "fixed"', 'The next round'],
  ],
});

async function showPreview(options: ReviewOptions, json: boolean, context: Context): Promise<number> {
  const preview = await previewReview(options, context);
  if (json) return show(json, preview);
  const { target, calls, tokens } = preview;
  printError(`Dry run of ${target}: ${plural(calls, 'model call')}, about ${tokens} tokens. Nothing is sent.`);
  for (const { path, reason } of preview.coverage.skipped) printError(`Skipped ${path}: ${reason}`);
  for (const note of preview.notes) printError(note);
  const prompts = await preview.prompts();
  for (const [index, prompt] of prompts.entries()) {
    print(prompts.length > 1 ? `----- prompt ${index + 1} of ${prompts.length} -----\n${prompt}` : prompt);
  }
  return 0;
}
