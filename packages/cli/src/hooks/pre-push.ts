import { existsSync, fstatSync } from 'node:fs';
import { git, type Repository, unlessGitFails } from '@adv-review/core/git/git';
import { repositoryRoot } from '@adv-review/core/git/root';
import { type Context, InputError } from '@adv-review/core/model/context';
import type { Result } from '@adv-review/core/model/result';
import type { Comparison } from '@adv-review/core/model/target';
import { renderMarkdown } from '@adv-review/core/report/markdown';
import { depthOf } from '@adv-review/core/reviewers/installation/guards';
import { oneLine } from '@adv-review/core/system/controls';
import { folded } from '@adv-review/core/system/units';
import { blockersOf, decideGate } from '@adv-review/core/workflows/gates/decision';
import { faultOf } from '@adv-review/core/workflows/gates/fault';
import {
  type Gate,
  type GateOptions,
  type GateOutcome,
  openGate,
  reviewComparison,
  unreviewed,
} from '@adv-review/core/workflows/gates/gate';
import { findCredentialsInHistory, settleCredentials } from '@adv-review/core/workflows/gates/history';
import { type PushedWork, pushedWork, readUpdates } from '@adv-review/core/workflows/gates/push';
import { storeBlockers, subjectOf } from '@adv-review/core/workflows/gates/standing';
import { printError } from '../output.ts';
import { readHookInput } from '../stdin.ts';
import { capabilitiesOf } from '../terminal/capabilities.ts';
import { showProgress } from '../terminal/progress.ts';
import { renderTerminal } from '../terminal/report.ts';
import { findPushHook, uploadsLfs } from './git-hook.ts';

const MOST_NAMED = 10;

// Stdout belongs to `git push --porcelain`.
const say = (text: string) => process.stderr.write(`${text.trimEnd()}\n`);

/** With `credential`, skipping the hooks is no way out to offer. */
type Decision = 'pass' | 'refuse' | 'credential';

const REFUSALS = {
  refuse: 'The push is refused. Fix or dismiss what is open, or skip all hooks with: git push --no-verify',
  credential:
    'The push is refused. Rewrite the commits that hold a credential, and rotate it: a new commit that removes it leaves it in the history. Dismiss one only if it is not real.',
};

/** Any exit code but 0 makes git give up the push. */
export async function prePush(remote: string, flags: GateOptions, context: Context): Promise<number> {
  if (depthOf(context.env) > 0) return 0;
  const decision = await checkPush(remote, flags, context).catch((error) =>
    warn('this push was NOT reviewed, nor searched for credentials.', error, flags, context),
  );
  if (decision === 'pass') return 0;
  printError(REFUSALS[decision]);
  return 1;
}

function warn(what: string, error: unknown, flags: GateOptions, context: Context): Decision {
  const { why, strict } = faultOf(error, flags, context);
  say(`⚠️ adv-review: ${what} ${why}`);
  return strict ? 'refuse' : 'pass';
}

async function checkPush(remote: string, flags: GateOptions, context: Context): Promise<Decision> {
  const input = await readHookInput(undefined, context);
  const root = repositoryRoot(context.cwd);
  if (!root) throw new InputError(`${context.cwd} is not in the working folder of a git repository.`);
  const repository = { root, context };
  // Our own lines in the hook pass git's empty input on as an empty line.
  const push = input ? { remote, updates: readUpdates(input), isWhole: true } : await guess(repository, remote);
  const work = await pushedWork(repository, push);

  // First, since it costs no call, and the commits that it finds must be made again anyway.
  const scanned = await scanHistory(repository, work).catch((error) =>
    warn('the pushed commits were NOT searched for credentials.', error, flags, context),
  );
  if (scanned !== 'pass') return scanned;
  if (!push.isWhole) {
    const refs = folded(
      push.updates.map(({ ref }) => ref),
      MOST_NAMED,
    );
    const cause = new InputError(
      "Git's list of refs did not reach the gate. Pass the hook's stdin on to it (in lefthook: use_stdin: true), or run: adv-review install --gate pre-push",
    );
    const what = refs ? `any ref in this push but ${refs}` : 'this push';
    if (warn(`${what} is NOT reviewed, nor searched for credentials.`, cause, flags, context) !== 'pass')
      return 'refuse';
  }
  const decision = await reviewRefs(root, work.comparisons, flags, context);
  if (decision === 'pass' && work.comparisons.length > 0) await warnOfLfs(repository, work);
  return decision;
}

async function guess(repository: Repository, remote: string) {
  const { guessPush } = await import('@adv-review/core/workflows/gates/push-guess');
  return guessPush(repository, { remote, isPiped: !fstatSync(0).isCharacterDevice() });
}

async function scanHistory(repository: Repository, { revisions, isNewRemote }: PushedWork): Promise<Decision> {
  const { root, context } = repository;
  const findings = await findCredentialsInHistory(repository, revisions);
  const hint = isNewRemote ? ' If the remote has these commits already, fetch it under its name and push to that.' : '';
  const why = `No model was asked, since this push would publish a credential.${hint}`;
  const result = await storeBlockers({ label: 'the pushed commits and tags', root }, findings, why, context);
  return result ? refuseFor(result, context) : 'pass';
}

async function reviewRefs(root: string, comparisons: Comparison[], flags: GateOptions, context: Context) {
  let gate: Promise<Gate> | undefined;
  for (const comparison of comparisons) {
    gate ??= openGate(flags, 'code', context);
    const [outcome, strict] = await gate.then(
      async (gate) => [await watch(root, comparison, gate), gate.strict] as const,
      async (error) => {
        const { why, strict } = faultOf(error, flags, context);
        return [await unreviewed(subjectOf(root, comparison), why, context), strict] as const;
      },
    );
    if (outcome.result) outcome.result.findings = settleCredentials(outcome.result.findings, root, context.env);
    const decision = ruleOn(outcome, comparison, strict, context);
    // Git pushes all of the refs or none, so one refusal settles it.
    if (decision !== 'pass') return decision;
  }
  return 'pass';
}

function watch(root: string, comparison: Comparison, gate: Gate): Promise<GateOutcome> {
  const { onProgress, stop } = showProgress(process.stderr, gate.context.env);
  return reviewComparison({ root, context: gate.timed }, comparison, {
    ...gate,
    timed: { ...gate.timed, onProgress },
  }).finally(stop);
}

function ruleOn(outcome: GateOutcome, { label }: Comparison, strict: boolean, context: Context): Decision {
  const { result } = outcome;
  if (result && blockersOf(result.findings).length > 0) return refuseFor(result, context);
  // Unlike a stop, a push is the last chance, so all that goes unreviewed is said each time.
  if (outcome.kind === 'unreviewed') {
    say(`⚠️ adv-review: NOT reviewed: ${label}. ${outcome.why}`);
    return strict ? 'refuse' : 'pass';
  }
  if (outcome.kind === 'answered') say(decideGate(outcome, 'the push', [], false).notice ?? '');
  const skipped = outcome.kind === 'nothing' ? outcome.skipped : outcome.result.coverage.skipped;
  const names = skipped.map(({ path, reason }) => oneLine(`${path} (${reason})`));
  if (names.length > 0) say(`adv-review: skipped and NOT reviewed in ${label}: ${folded(names, MOST_NAMED)}.`);
  return result?.status === 'partial' && strict ? 'refuse' : 'pass';
}

function refuseFor(result: Result, { env }: Context): Decision {
  say(process.stderr.isTTY ? renderTerminal(result, capabilitiesOf(process.stderr, env)) : renderMarkdown(result));
  return blockersOf(result.findings).some(({ origin }) => origin === 'local') ? 'credential' : 'refuse';
}

/** Git LFS adds its hook only where there is none, and says nothing when it cannot. */
async function warnOfLfs(repository: Repository, { revisions }: PushedWork): Promise<void> {
  const hook = await unlessGitFails(findPushHook(repository.context));
  if (!hook || !existsSync(hook.gate) || uploadsLfs(hook)) return;
  const args = [
    'log',
    '-1',
    '--format=%H',
    '--no-textconv',
    '-G^version https://git-lfs\\.github\\.com/spec/',
    '--stdin',
  ];
  if (!(await unlessGitFails(git(repository, args, { input: `${revisions.join('\n')}\n` })))) return;
  say(
    `⚠️ adv-review: this push has Git LFS files, and ${oneLine(hook.hook)} does NOT upload their content. Run \`git lfs push --all REMOTE\` now, and add to that hook: git lfs pre-push "$@"`,
  );
}
