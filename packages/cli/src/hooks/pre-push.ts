import { type Context, InputError } from '@adv-review/core/context';
import { faultOf } from '@adv-review/core/gates/fault';
import { pushedWork } from '@adv-review/core/gates/push';
import { blockersOf, wishFor } from '@adv-review/core/gates/ruling';
import { type Gate, type GateOptions, openGate, sit } from '@adv-review/core/gates/sitting';
import { depthOf } from '@adv-review/core/host/guards';
import { renderMarkdown } from '@adv-review/core/report/markdown';
import { type Comparison, targetFromComparison } from '@adv-review/core/target/change';
import type { Repository } from '@adv-review/core/target/git';
import { repositoryRoot } from '@adv-review/core/target/root';
import { printError } from '../output.ts';
import { readStdin } from '../stdin.ts';
import { capabilitiesOf } from '../terminal/capabilities.ts';
import { showProgress } from '../terminal/progress.ts';
import { renderTerminal } from '../terminal/report.ts';

// Stdout belongs to `git push --porcelain`.
const say = (text: string) => process.stderr.write(`${text.trimEnd()}\n`);

/** Any exit code but 0 makes git give up the push. */
export async function prePush(remote: string, flags: GateOptions, context: Context): Promise<number> {
  if (depthOf(context.env) > 0) return 0;
  const passes = await reviewPush(remote, flags, context).catch((error) => {
    const { why, strict } = faultOf(error, flags, context);
    say(`⚠️ adv-review: this push was NOT reviewed. ${why}`);
    return !strict;
  });
  if (passes) return 0;
  printError('The push is refused. Fix or dismiss what is open, or skip all hooks with: git push --no-verify');
  return 1;
}

async function reviewPush(remote: string, flags: GateOptions, context: Context): Promise<boolean> {
  const input = await readStdin(context);
  const root = repositoryRoot(context.cwd);
  if (!root) throw new InputError(`${context.cwd} is not in the working folder of a git repository.`);
  const repository = { root, context };
  const comparisons = await pushedWork(repository, remote, input);
  if (comparisons.length === 0) return true;
  const gate = await openGate(flags, 'code', context);
  for (const comparison of comparisons) {
    // Git pushes all of the refs or none, so one refusal settles it.
    if (!(await reviewRef({ root, context: gate.timed }, comparison, gate))) return false;
  }
  return true;
}

async function reviewRef(repository: Repository, comparison: Comparison, gate: Gate): Promise<boolean> {
  const { env } = gate.context;
  const { onProgress, stop } = showProgress(process.stderr, env);
  const watched = { ...gate, timed: { ...gate.timed, onProgress } };
  const sitting = await sit(watched, () => targetFromComparison(repository, comparison, {})).finally(stop);
  if (sitting.kind === 'nothing') return true;
  if (sitting.kind === 'unreviewed') {
    // Unlike a stop, a push is the last chance, so each one that goes unreviewed says so.
    say(`⚠️ adv-review: NOT reviewed: ${comparison.label}. ${sitting.why}`);
    return !gate.strict;
  }
  const { result } = sitting;
  if (blockersOf(result.findings).length > 0) {
    say(process.stderr.isTTY ? renderTerminal(result, capabilitiesOf(process.stderr, env)) : renderMarkdown(result));
    return false;
  }
  say(wishFor(sitting, 'the push', [], false).notice ?? '');
  return result.status === 'reviewed' || !gate.strict;
}
