import { type Context, InputError } from '@adv-review/core/context';
import { faultOf } from '@adv-review/core/gates/fault';
import { pushedWork } from '@adv-review/core/gates/push';
import { blockersIn, wishFor } from '@adv-review/core/gates/ruling';
import { type Gate, type GateOptions, openGate, type Sitting, sitOn, unreviewed } from '@adv-review/core/gates/sitting';
import { subjectOf } from '@adv-review/core/gates/standing';
import { depthOf } from '@adv-review/core/host/guards';
import { renderMarkdown } from '@adv-review/core/report/markdown';
import { oneLine } from '@adv-review/core/report/markup';
import { folded } from '@adv-review/core/report/units';
import type { Comparison } from '@adv-review/core/target/change';
import { repositoryRoot } from '@adv-review/core/target/root';
import { printError } from '../output.ts';
import { readStdin } from '../stdin.ts';
import { capabilitiesOf } from '../terminal/capabilities.ts';
import { showProgress } from '../terminal/progress.ts';
import { renderTerminal } from '../terminal/report.ts';

const SKIPPED_NAMED = 10;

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
  const comparisons = await pushedWork({ root, context }, remote, input);
  let gate: Promise<Gate> | undefined;
  for (const comparison of comparisons) {
    gate ??= openGate(flags, 'code', context);
    const passes = await gate.then(
      async (gate) => ruleOn(await watch(root, comparison, gate), comparison, gate.strict, context),
      async (error) => {
        const { why, strict } = faultOf(error, flags, context);
        return ruleOn(await unreviewed(subjectOf(root, comparison), why, context), comparison, strict, context);
      },
    );
    // Git pushes all of the refs or none, so one refusal settles it.
    if (!passes) return false;
  }
  return true;
}

function watch(root: string, comparison: Comparison, gate: Gate): Promise<Sitting> {
  const { onProgress, stop } = showProgress(process.stderr, gate.context.env);
  return sitOn({ root, context: gate.timed }, comparison, { ...gate, timed: { ...gate.timed, onProgress } }).finally(
    stop,
  );
}

function ruleOn(sitting: Sitting, { label }: Comparison, strict: boolean, { env }: Context): boolean {
  const { result } = sitting;
  if (result && blockersIn(sitting).length > 0) {
    say(process.stderr.isTTY ? renderTerminal(result, capabilitiesOf(process.stderr, env)) : renderMarkdown(result));
    return false;
  }
  // Unlike a stop, a push is the last chance, so all that goes unreviewed is said each time.
  if (sitting.kind === 'unreviewed') {
    say(`⚠️ adv-review: NOT reviewed: ${label}. ${sitting.why}`);
    return !strict;
  }
  if (sitting.kind === 'answered') say(wishFor(sitting, 'the push', [], false).notice ?? '');
  const skipped = sitting.kind === 'nothing' ? sitting.skipped : sitting.result.coverage.skipped;
  const names = skipped.map(({ path, reason }) => oneLine(`${path} (${reason})`));
  if (names.length > 0) say(`adv-review: skipped and NOT reviewed in ${label}: ${folded(names, SKIPPED_NAMED)}.`);
  return result?.status !== 'partial' || !strict;
}
