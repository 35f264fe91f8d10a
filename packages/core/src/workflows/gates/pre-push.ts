import { existsSync } from 'node:fs';
import { git, type Repository, unlessGitFails } from '../../git/git.ts';
import { repositoryRoot } from '../../git/root.ts';
import { type Context, InputError } from '../../model/context.ts';
import { depthOf } from '../../reviewers/installation/guards.ts';
import { oneLine } from '../../system/controls.ts';
import { folded } from '../../system/units.ts';
import { findCredentialsInHistory } from '../check/history.ts';
import { findPushHook, uploadsLfs } from '../install/git-hook.ts';
import {
  blockersOf,
  decidePush,
  MOST_LISTED,
  type PushDecision,
  refuseBlockers,
  refuseDamage,
  STRICT_REFUSAL,
} from './decision.ts';
import { faultOf, type GateOptions, openGate } from './gate.ts';
import { type PushCall, type PushedWork, pushedWork, readUpdates } from './push.ts';
import { guessPush } from './push-guess.ts';
import { checkComparison, reviewComparison, storeBlockers } from './review.ts';

const NO_REFS =
  "Git's list of refs did not reach the gate. Pass the hook's stdin on to it (in lefthook: use_stdin: true), or run: adv-review install --gate pre-push";
const LFS_POINTER = '^version https://git-lfs\\.github\\.com/spec/';

/** With a `refusal`, git must give up the push. `result` is then the run that holds the blockers, if there are any. */
export async function pushGate(call: PushCall, options: GateOptions, context: Context) {
  const decisions: PushDecision[] = [];
  try {
    for await (const decision of checkPush(call, options, context)) {
      decisions.push(decision);
      // Git pushes all of the refs or none, so one refusal settles it.
      if (decision.refusal) break;
    }
  } catch (error) {
    decisions.push(decideFault('this push was NOT reviewed, nor searched for credentials.', error, options, context));
  }
  const { refusal, result } = decisions.at(-1) ?? {};
  return { notices: decisions.flatMap(({ notice }) => notice || []), refusal, result };
}

function decideFault(what: string, error: unknown, options: GateOptions, context: Context): PushDecision {
  const { why, strict, isDamaged } = faultOf(error, options, context);
  if (isDamaged) return { refusal: refuseDamage(why) };
  return { refusal: strict ? STRICT_REFUSAL : undefined, notice: `⚠️ adv-review: ${what} ${why}` };
}

async function* checkPush(call: PushCall, options: GateOptions, context: Context): AsyncGenerator<PushDecision> {
  if (depthOf(context.env) > 0) return;
  const input = await call.readInput();
  const root = repositoryRoot(context.cwd);
  if (!root) throw new InputError(`${context.cwd} is not in the working folder of a git repository.`);
  const repository = { root, context };
  // Our own lines in the hook pass git's empty input on as an empty line.
  const push = input ? { ...call, updates: readUpdates(input), isWhole: true } : await guessPush(repository, call);
  const work = await pushedWork(repository, push);

  // First, since it costs no call, and the commits that it finds must be made again anyway.
  yield scanHistory(repository, work).catch((error) =>
    decideFault('the pushed commits were NOT searched for credentials.', error, options, context),
  );
  if (!push.isWhole) {
    const refs = push.updates.map(({ ref }) => ref);
    const what = refs.length > 0 ? `any ref in this push but ${folded(refs, MOST_LISTED)}` : 'this push';
    yield decideFault(
      `${what} is NOT reviewed, nor searched for credentials.`,
      new InputError(NO_REFS),
      options,
      context,
    );
  }

  if (work.comparisons.length + work.landings.length === 0) return;
  const opened = await openGate(options, 'code', context);
  const gate = { ...opened, checkOptions: { ...opened.checkOptions, isHistorySearched: true } };
  for (const { comparison, naming } of work.comparisons) {
    yield decidePush(await reviewComparison(repository, comparison, naming, gate), comparison.label, gate.strict);
  }
  for (const { comparison, naming } of work.landings) {
    const checked = await checkComparison(repository, comparison, gate, naming);
    // The remote has any credential in these commits already.
    const findings = checked?.findings.filter(({ origin }) => origin !== 'local') ?? [];
    if (checked && (checked.sealed || blockersOf({ ...checked, findings }).length > 0))
      yield decidePush({ kind: 'covered', result: { ...checked, findings } }, comparison.label, gate.strict);
  }
  if (work.comparisons.length > 0) yield { notice: await lfsWarning(repository, work) };
}

async function scanHistory(repository: Repository, { revisions, isNewRemote }: PushedWork): Promise<PushDecision> {
  const { root, context } = repository;
  const findings = await findCredentialsInHistory(repository, revisions);
  const hint = isNewRemote ? ' If the remote has these commits already, fetch it under its name and push to that.' : '';
  const why = `No model was asked, since this push would publish a credential.${hint}`;
  const result = storeBlockers('the pushed commits and tags', root, findings, why, context);
  return { refusal: result && refuseBlockers(blockersOf(result)), result };
}

/** Git LFS adds its hook only where there is none, and says nothing when it cannot. */
async function lfsWarning(repository: Repository, { revisions }: PushedWork): Promise<string | undefined> {
  const hook = await unlessGitFails(findPushHook(repository.context));
  if (!hook || !existsSync(hook.gate) || uploadsLfs(hook)) return undefined;
  const args = ['log', '-1', '--format=%H', '--no-textconv', `-G${LFS_POINTER}`, '--stdin'];
  if (!(await unlessGitFails(git(repository, args, { input: `${revisions.join('\n')}\n` })))) return undefined;
  return `⚠️ adv-review: this push has Git LFS files, and ${oneLine(hook.hook)} does NOT upload their content. Run \`git lfs push --all REMOTE\` now, and add to that hook: git lfs pre-push "$@"`;
}
