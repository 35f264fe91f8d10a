import { loadSettings } from '@adv-review/core/config/settings';
import { type Context, InputError } from '@adv-review/core/model/context';
import type { Result } from '@adv-review/core/model/result';
import { exitCodeOf } from '@adv-review/core/report/exit-code';
import { attribution, bareAnswer } from '@adv-review/core/report/facts';
import { renderMarkdown } from '@adv-review/core/report/markdown';
import { asResult } from '@adv-review/core/workflows/common/results';
import { print, printError, printJson } from './output.ts';
import { capabilitiesOf } from './terminal/capabilities.ts';
import { showProgress } from './terminal/progress.ts';

export const STILL_RUNNING = 4;

interface ReportFlags {
  format?: string;
  json?: boolean;
  'fail-on'?: string;
}

/** Runs something that ends in a `Result`, with progress on stderr. Bad input ends in one too. */
export async function withProgress(kind: Result['kind'], context: Context, run: (context: Context) => Promise<Result>) {
  const { onProgress, stop } = showProgress(process.stderr, context.env);
  return asResult(kind, context, () => run({ ...context, onProgress })).finally(stop);
}

export function formatOf({ format, json }: ReportFlags): string {
  if (json && format && format !== 'json') throw new InputError(`--json and --format ${format} disagree. Give one.`);
  return format ?? (json ? 'json' : process.stdout.isTTY ? 'text' : 'markdown');
}

/** Prints a result and returns its exit code. */
export async function present(result: Result, flags: ReportFlags, { env }: Context): Promise<number> {
  const format = formatOf(flags);
  if (result.error) printError(result.error);
  if (format === 'json') printJson(result);
  else if (format === 'sarif') print((await import('@adv-review/core/report/sarif')).renderSarif(result));
  // A request that never became a run has nothing to add to its one line.
  else if (result.error && !result.id) return 1;
  else if (format === 'markdown') print(renderMarkdown(result));
  else print((await import('./terminal/report.ts')).renderTerminal(result, capabilitiesOf(process.stdout, env)));

  if (format !== 'json' && bareAnswer(result) !== undefined) {
    for (const line of [...attribution(result), ...(result.reportPath ? [`Saved copy: ${result.reportPath}`] : [])])
      printError(line);
  }
  if (result.findings.length === 0) return exitCodeOf(result, 'never');
  return exitCodeOf(result, loadSettings({ failOn: flags['fail-on'] ?? result.failOn }, env).failOn);
}
