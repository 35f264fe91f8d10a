import { fstatSync } from 'node:fs';
import { type Context, type GateFlags, hookOptions, runAgentGate, runPushGate } from '@adv-review/core';
import { defineCommand } from '../command.ts';
import { print } from '../output.ts';
import { renderReport } from '../present.ts';
import { readHookInput } from '../stdin.ts';
import { showProgress } from '../terminal/progress.ts';

export default defineCommand({
  usage: 'hook <gate> [remote] [rest..]',
  summary: 'Run a gate that install --gate has set up',
  options: hookOptions.shape,
  examples: [
    ['hook stop --host claude', "As Claude Code's Stop hook"],
    ['hook pre-push "$@"', "In git's pre-push hook"],
  ],
  async run({ gate, remote = '', rest: _ignored, ...flags }, context) {
    if (gate === 'pre-push') return prePush(remote, flags, context);
    const reply = await runAgentGate(gate, readHookInput(flags.deadline, context), flags, context);
    for (const line of reply) print(JSON.stringify(line));
    // Whatever it rules: to a host 2 is a block, and only a reply is sure to reach the user.
    return 0;
  },
});

/** Any exit code but 0 makes git give up the push. Stdout belongs to `git push --porcelain`. */
async function prePush(remote: string, flags: GateFlags, context: Context): Promise<number> {
  const { stderr } = process;
  const readInput = () => readHookInput(undefined, context);
  const call = { remote, readInput, isPiped: !fstatSync(0).isCharacterDevice() };
  const { onProgress, stop } = await showProgress(stderr, context.env);
  const { notices, result, refusal } = await runPushGate(call, flags, { ...context, onProgress }).finally(stop);
  if (result) notices.push(await renderReport(result, undefined, stderr, context.env));
  if (refusal) notices.push(`adv-review: ${refusal}`);
  for (const text of notices) stderr.write(`${text.trimEnd()}\n`);
  return refusal ? 1 : 0;
}
