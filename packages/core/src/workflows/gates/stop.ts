import type { Ruling } from '@adv-review/adapters/host';
import { withoutFilters } from '../../git/filters.ts';
import { git, type Repository, unlessGitFails } from '../../git/git.ts';
import { type Position, readPosition, short } from '../../git/revisions.ts';
import { readMergeHeads } from '../../material/target/base.ts';
import { branchWork, lineOfWork, uncommittedWork } from '../../material/target/comparisons.ts';
import type { Comparison } from '../../model/target.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { paragraphs } from '../../system/template.ts';
import { folded } from '../../system/units.ts';
import { blockersOf, decideGate, limitBlocks, SUBJECTS } from './decision.ts';
import type { Gate } from './gate.ts';
import { setIdle, type WorktreeStamp } from './idle.ts';
import { findOwnBase } from './own-base.ts';
import { listCommits } from './own-commits.ts';
import { checkComparison, reviewComparison } from './review.ts';
import { saveRecord, updateRecord } from './stop-record.ts';

/** Of the commits that are not checked out. Most have been amended or rebased away. */
const MOST_AWAY = 500;
const LOST_NOTE = '⚠️ adv-review: git no longer has the commit of the last stop, so the gate starts afresh.';
const PASSED_OVER_NOTE =
  '⚠️ adv-review: the commits up to HEAD were NOT reviewed, and the gate goes on from there. For those, run: adv-review review';

/** Has the agent's own work reviewed, as far as the ledger does not cover it, and names what is open on the branch. */
export async function stopGate(worktree: WorktreeStamp, gate: Gate): Promise<Ruling> {
  const repository = await withoutFilters(worktree.repository);
  const position = await readPosition(repository);
  const branch =
    (await unlessGitFails(branchWork(repository, position))) ?? (await uncommittedWork(repository, position));
  const onBranch = await listCommits(repository, branch.commits ?? []);
  const hasTrunk = position.trunk && (branch.commits || position.trunk.id === position.head);
  const known = hasTrunk ? onBranch : undefined;
  const { record, added, isLost } = await updateRecord(worktree, position, known, gate.given.transcript);
  // Should this stop be cut short, the next must know of these commits too.
  saveRecord(worktree, record);
  setIdle(worktree, false);

  const { work, held, naming } = await ownWork(repository, position, record.commits, branch, onBranch, gate);
  const outcome = await reviewComparison(repository, work, naming, gate);
  const own = blockersOf(outcome.result);
  const wide = work === branch ? undefined : await checkComparison(repository, branch, gate);
  const others = blockersOf(wide).filter(({ id }) => !own.some((each) => each.id === id));
  const result = outcome.result ?? (others.length > 0 ? wide : undefined);
  const whole = result && { ...result, findings: [...(outcome.result?.findings ?? []), ...others] };

  const name = lineOfWork(repository, position);
  // A credential that came from elsewhere is not the agent's to take out of the history.
  const due = [...own, ...others.filter(({ origin }) => origin !== 'local')];
  const fresh = due.filter(({ id }) => !record.raised[name]?.includes(id));
  const decision = decideGate(whole ? { ...outcome, result: whole } : outcome, SUBJECTS.stop, fresh, gate.strict);
  const ruling = limitBlocks('stop', decision, gate.given, gate.context.env);

  const isMissed = !outcome.isFinal && (outcome.kind === 'unreviewed' || outcome.result.status === 'partial');
  // Else a long branch would keep the gate from reviewing anything.
  const passesOver = outcome.kind === 'unreviewed' && outcome.isTooLarge && record.isFirst && held.length > 0;
  // On a trunk that no remote has, a commit is in the base of every other target.
  const isOwnTrunk = !position.trunk || position.trunk.name === position.branch;
  // An edit on top of a commit hides some of it from the review, and may yet be taken back.
  const isHidden = async () => worktree.isDirty && !(await isCovered(repository, work.base, `${position.head}`, gate));
  const isOwed = isMissed || Boolean(ruling.block) || (own.length > 0 && isOwnTrunk);
  const isKept = held.length > 0 && !passesOver && (isOwed || (await isHidden()));
  const away = record.commits.filter((id) => !held.includes(id));
  const left = await leftBehind(repository, away, added, gate);
  const kept = new Set([
    ...away.filter((id) => !left.confirmed.includes(id)).slice(-MOST_AWAY),
    ...(isKept ? held : []),
  ]);
  const isSaved = saveRecord(worktree, {
    ...record,
    commits: record.commits.filter((id) => kept.has(id)),
    isFirst: record.isFirst && outcome.kind === 'unreviewed' && !passesOver,
    raised: whole ? { ...record.raised, [name]: due.map(({ id }) => id) } : record.raised,
  });
  setIdle(worktree, isSaved && !isMissed && !ruling.block);
  return {
    ...ruling,
    notice: paragraphs(ruling.notice, left.note, isLost && LOST_NOTE, passesOver && PASSED_OVER_NOTE),
  };
}

/**
 * The agent's commits and the working folder. That is all of `branch` where the ledger covers the rest of it, so that
 * the reviewer hears of the whole, and of everything that is open there.
 */
async function ownWork(
  repository: Repository,
  position: Position,
  commits: string[],
  branch: Comparison,
  onBranch: string[],
  gate: Gate,
) {
  const { head } = position;
  const whole = { work: branch, held: onBranch.filter((id) => commits.includes(id)), naming: {} };
  const merging = readMergeHeads(repository);
  if (whole.held.length === onBranch.length && whole.held.length === commits.length && !merging[0]) return whole;
  // It fails where the state folder cannot be written.
  const found = await unlessGitFails(findOwnBase(repository, head, commits, copiesOf(repository), merging));
  if (!found) return whole;
  const { base, isCommit, held } = found;
  const isOnBranch = held.length === whole.held.length;
  if (isOnBranch && (await isCovered(repository, branch.base, base, gate))) return whole;
  const work: Comparison = {
    ...branch,
    base,
    isWholeBranch: false,
    label: `the agent's own work on ${position.branch ?? 'detached HEAD'}`,
    thread: `stops on ${branch.branch}`,
    // As `check` has them, or a step of the gate's would not count there.
    rulesFrom: isOnBranch ? branch.base : base,
    commits: held.length === 0 ? [] : isCommit ? [`${head}`, `^${base}`] : ['--no-walk', ...held],
    notes: [],
  };
  return { work, held, naming: isCommit && !isOnBranch ? { base: short(base) } : {} };
}

/** Of the branches that were committed to and left since the last stop: what is confirmed, and a word on the rest. */
async function leftBehind(repository: Repository, away: string[], added: string[], gate: Gate) {
  const left = added.filter((id) => away.includes(id));
  const tips = left.length > 0 ? await git(repository, ['for-each-ref', '--format=%(objectname)', 'refs/heads/']) : '';
  const [confirmed, unreviewed]: [string[], string[]] = [[], []];
  for (const tip of left.filter((id) => tips.includes(id))) {
    const own = await unlessGitFails(findOwnBase(repository, tip, away, copiesOf(repository)));
    if (own && (await isCovered(repository, own.base, tip, gate))) confirmed.push(...own.held);
    else unreviewed.push(short(tip));
  }
  const note = `⚠️ adv-review: work that was committed up to ${folded(unreviewed, 5)} is not checked out, and was NOT reviewed. It will be when it is checked out or merged.`;
  return { confirmed, note: unreviewed.length > 0 && note };
}

async function isCovered(repository: Repository, base: string, treeish: string, gate: Gate): Promise<boolean> {
  if (base === treeish) return true;
  const comparison = { base, to: { treeish }, label: 'earlier work', thread: 'earlier work' };
  return (await checkComparison(repository, comparison, gate))?.status === 'reviewed';
}

const copiesOf = ({ root, context }: Repository) => Ledger.of({ root }, context.env).copies;
