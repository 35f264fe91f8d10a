import type { Context, ErrorCode, Result } from '@adv-review/core';
import {
  attribution,
  bareAnswer,
  exitCodeOf,
  InputError,
  loadSettings,
  renderCodeQuality,
  renderMarkdown,
  renderSarif,
} from '@adv-review/core';
import { print, printError, show } from './output.ts';
import { capabilitiesOf, type Screen } from './terminal/capabilities.ts';
import { showProgress } from './terminal/progress.ts';

const STILL_RUNNING = 4;

/** What to do about an error, in a shell. */
const ADVICE: Partial<Record<ErrorCode, (facts: { run?: string }) => string>> = {
  'no-repository': () => 'Name a file, or pipe text to `review -`.',
  'no-question': () => 'Give it as an argument, or pipe it in.',
  'no-findings': () => 'Give them as a file or with --findings. An empty list is fine: []',
  'no-such-run': () => 'adv-review status lists the recent ones.',
  'no-run-here': () => 'Give an id; adv-review status lists them.',
  'already-sealed': ({ run }) => `For its report, run: adv-review cross-validate ${run}`,
  'conversation-busy': ({ run }) => `Wait for it with: adv-review result ${run} --wait 5m`,
};

type ReportOptions = { format?: string; json?: boolean; failOn?: string };

/** Runs something that ends in a `Result`, with progress on stderr, then prints that and returns the exit code. */
export async function presentRun(
  options: ReportOptions,
  context: Context,
  run: (context: Context) => Promise<Result>,
  isUnfinished?: (result: Result) => boolean,
): Promise<number> {
  const { format, json } = options;
  if (json && format && format !== 'json') throw new InputError(`--json and --format ${format} disagree. Give one.`);
  const { onProgress, stop } = await showProgress(process.stderr, context.env);
  const result = await run({ ...context, onProgress }).finally(stop);
  return (await present(result, options, context)) || (isUnfinished?.(result) ? STILL_RUNNING : 0);
}

export async function present(ended: Result, options: ReportOptions, { env }: Context): Promise<number> {
  const advice = ended.errorCode && ADVICE[ended.errorCode]?.(ended.errorFacts ?? {});
  const result = advice ? { ...ended, error: `${ended.error} ${advice}` } : ended;
  const format = options.json ? 'json' : options.format;
  if (result.error) printError(result.error);
  if (format === 'json') show(true, result);
  else if (format === 'sarif') print(renderSarif(result));
  else if (format === 'codequality') print(renderCodeQuality(result));
  // A request that never became a run has nothing to add to its one line.
  else if (result.error && !result.id) return 1;
  else print(await renderReport(result, format, process.stdout, env));

  if (format !== 'json' && bareAnswer(result) !== undefined) {
    for (const line of attribution(result)) printError(line);
    if (result.reportPath) printError(`Saved copy: ${result.reportPath}`);
  }
  if (result.findings.length === 0) return exitCodeOf(result, 'never');
  return exitCodeOf(result, loadSettings({ failOn: options.failOn ?? result.failOn }, env).failOn);
}

/** Without a format: text on a terminal, and Markdown when piped. Only text needs the layout, which is slow to load. */
export async function renderReport(
  result: Result,
  format: string | undefined,
  stream: Screen,
  env: Context['env'],
): Promise<string> {
  const isText = format ? format === 'text' : stream.isTTY;
  if (!isText) return renderMarkdown(result);
  const { renderTerminal } = await import('./terminal/report.ts');
  return renderTerminal(result, capabilitiesOf(stream, env), env);
}
