import { fstatSync } from 'node:fs';
import { type Context, type GateFlags, renderMarkdown, runPushGate } from '@adv-review/core';
import { printError } from '../output.ts';
import { readHookInput } from '../stdin.ts';
import { capabilitiesOf } from '../terminal/capabilities.ts';
import { showProgress } from '../terminal/progress.ts';
import { renderTerminal } from '../terminal/report.ts';

/** Any exit code but 0 makes git give up the push. Stdout belongs to `git push --porcelain`. */
export async function prePush(remote: string, flags: GateFlags, context: Context): Promise<number> {
  const { stderr } = process;
  const call = {
    remote,
    readInput: () => readHookInput(undefined, context),
    isPiped: !fstatSync(0).isCharacterDevice(),
  };
  const { onProgress, stop } = showProgress(stderr, context.env);
  const { notices, result, refusal } = await runPushGate(call, flags, { ...context, onProgress }).finally(stop);
  if (result)
    notices.push(stderr.isTTY ? renderTerminal(result, capabilitiesOf(stderr, context.env)) : renderMarkdown(result));
  for (const text of notices) stderr.write(`${text.trimEnd()}\n`);
  if (refusal) printError(refusal);
  return refusal ? 1 : 0;
}
