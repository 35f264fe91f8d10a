import { join } from 'node:path';
import type { Ruling } from '@adv-review/adapters/host';
import * as z from 'zod/mini';
import { counts } from '../../findings/verdict.ts';
import { unlessGitFails } from '../../git/git.ts';
import { emptyTree, type Position, readPosition, short } from '../../git/revisions.ts';
import { branchWork, lineOfWork, uncommittedWork } from '../../material/target/comparisons.ts';
import { openObjectStore, type Snapshot, withSnapshot } from '../../material/target/working-tree.ts';
import type { Finding, Result } from '../../model/result.ts';
import { findingSchema } from '../../model/result-schema.ts';
import { recall, save } from '../../system/files.ts';
import { paragraphs } from '../../system/template.ts';
import { folded } from '../../system/units.ts';
import { advance, carryOver, type UnreviewedChange } from './baseline.ts';
import { blockersIn, blockersOf, decideGate, type GateOutcome, limitBlocks, SUBJECTS, stillOpen } from './decision.ts';
import { findStart } from './first-stop.ts';
import type { Gate } from './gate.ts';
import { setIdle, type WorktreeStamp } from './idle.ts';
import { bookmarkOf, entriesSince, movesSince, readReflog } from './moves.ts';
import { reviewComparison } from './review.ts';
import { entriesOf, prune } from './snapshot.ts';
import { lessDismissed } from './standing.ts';

const MOST_DEBTS = 2000;
const LOST_NOTE = '⚠️ adv-review: git no longer has what was last reviewed here, so the gate starts afresh.';
const PASSED_OVER_NOTE =
  '⚠️ adv-review: the commits up to HEAD were NOT reviewed, and the gate goes on from there. For those, run: adv-review review';

const findingsSchema: z.ZodMiniType<Finding[]> = z.array(findingSchema);
const stateSchema = z.object({
  tree: z.string(),
  held: z.array(z.string()),
  debts: z.array(z.object({ path: z.string(), commit: z.string(), unreviewed: z.string(), reviewed: z.string() })),
  head: z.nullable(z.string()),
  branch: z.nullable(z.string()),
  bookmark: z.array(z.string()),
  at: z.number(),
  /** Until the first review: the commit on the trunk that `tree` is, when HEAD is past it. */
  base: z.optional(z.string()),
  /** Until the first review, when it is to cover commits. */
  isFirst: z.optional(z.boolean()),
  /** By branch, the open blockers that the agent or the user has been given. */
  raised: z.record(z.string(), z.array(z.string())),
  /** The blockers that the agent was just sent back with, and the user has not heard of. */
  untold: z.optional(z.object({ run: z.string(), findings: findingsSchema })),
});

type State = z.output<typeof stateSchema>;

/** Reviews what changed in a working folder since this last did. */
export async function stopGate(worktree: WorktreeStamp, gate: Gate): Promise<Ruling> {
  const { repository } = worktree;
  const position = await readPosition(repository);
  const objects = join(worktree.folder, 'objects');
  if (await openObjectStore(repository, objects))
    return withSnapshot(repository, objects, (snapshot) => sinceLast(worktree, snapshot, position, gate));

  // The state folder cannot be written, so every stop is the first.
  const work =
    (await unlessGitFails(branchWork(repository, position))) ?? (await uncommittedWork(repository, position));
  const outcome = await reviewComparison(repository, work, gate);
  return ruleOn(outcome, blockersIn(outcome), gate);
}

async function sinceLast(worktree: WorktreeStamp, snapshot: Snapshot, position: Position, gate: Gate): Promise<Ruling> {
  const { repository } = snapshot;
  const { head, branch } = position;
  const file = join(worktree.folder, 'state.json');
  const reflog = await readReflog(repository, position);
  const place = { head, branch, bookmark: bookmarkOf(reflog), at: Math.floor(Date.now() / 1000) };
  const empty = await emptyTree(repository);
  const startFrom = async (last: State) => {
    const moves = await movesSince(repository, last, position, reflog);
    // Fails where git has dropped either since.
    await Promise.all([last.tree, last.head].map((treeish) => entriesOf(repository, treeish)));
    return { last, moves, baseline: await carryOver(snapshot, last, moves, head) };
  };
  const fromHead = { ...place, tree: head ?? empty, held: [], debts: [], raised: {} };
  const startAfresh = async () => {
    const start = await findStart(repository, position, reflog, gate.given.transcript);
    return startFrom({ ...fromHead, ...(start && { ...start, isFirst: true }) });
  };
  const found = recall(file, stateSchema);
  // A worktree or a clone may stand where another did.
  const isOthers = found && found.branch !== branch && reflog.length > 0 && entriesSince(found, reflog) < 0;
  const stored = isOthers ? undefined : found;
  const resumed = stored && (await unlessGitFails(startFrom(stored)));
  const { last, moves, baseline } = resumed ?? (await startAfresh());
  // Should this review not take place, the next must start from here too.
  if (!resumed) save(file, last);
  setIdle(worktree, false);

  const made = moves.flatMap(({ kind, to, own }) => (kind === 'made' ? to : own));
  const name = lineOfWork(repository, { branch, head });
  const comparison = {
    base: baseline.tree,
    to: 'working' as const,
    current: head,
    label: `the work on ${branch ?? 'detached HEAD'} since the last stop`,
    thread: `stops on ${name}`,
    branch: name,
    head,
    // The baseline holds uncommitted work, which must not set the rules of its own review.
    rulesFrom: last.base ?? last.head ?? empty,
    commits: head && last.base ? [head, `^${last.base}`] : made.length > 0 ? ['--no-walk', ...made] : [],
  };
  const outcome = await reviewComparison(repository, comparison, gate);
  const blockers = blockersIn(outcome);
  const fresh = blockers.filter(({ id }) => !last.raised[name]?.includes(id));
  const ruling = ruleOn(outcome, fresh, gate);
  const { result } = outcome;
  const untold = result ? undefined : last.untold;
  const reminder =
    untold && stillOpen(blockersOf(lessDismissed(untold.findings, repository.root, gate.context.env)), untold.run);
  const notice = paragraphs(ruling.notice, reminder, stored && !resumed ? LOST_NOTE : undefined);
  const told = {
    raised: result ? { ...last.raised, [name]: blockers.map(({ id }) => id) } : last.raised,
    untold: result && ruling.block && fresh.length > 0 ? { run: result.id, findings: blockers } : undefined,
  };
  if (outcome.kind === 'unreviewed' && outcome.isTooLarge && last.isFirst) {
    // Else a long branch would keep the gate from reviewing anything.
    save(file, { ...fromHead, ...told });
    return { ...ruling, notice: paragraphs(notice, PASSED_OVER_NOTE) };
  }
  if (outcome.kind === 'unreviewed' && !outcome.isFinal) {
    save(file, { ...last, ...told });
    return { ...ruling, notice };
  }

  const { tree, held, debts } = await advance(snapshot, baseline, result ? pathsToHold(result) : []);
  const next: State = {
    ...place,
    tree,
    held,
    debts: debts.slice(-MOST_DEBTS),
    ...told,
  };
  const isSettled = !ruling.block && result?.status !== 'partial';
  setIdle(worktree, save(file, next) && isSettled);
  await prune(
    snapshot,
    worktree.folder,
    tree,
    debts.map(({ reviewed }) => reviewed),
  );
  return { ...ruling, notice: paragraphs(notice, leftBehindNote(baseline.leftBehind)) };
}

const ruleOn = (outcome: GateOutcome, fresh: Finding[], { strict, given, context }: Gate) =>
  limitBlocks('stop', decideGate(outcome, SUBJECTS.stop, fresh, strict), given, context.env);

/** A secret file is searched only as part of a change, so one with a credential stays in it until that is gone. */
function pathsToHold({ coverage, findings }: Result): string[] {
  const leaking = findings.flatMap((finding) => (finding.origin === 'local' && counts(finding) && finding.file) || []);
  // A file that cannot be shown has been reported, and would fare no better next time.
  const retried = coverage.unconfirmed.filter((path) => !coverage.skipped.some((file) => file.path === path));
  return [...new Set([...retried, ...leaking])];
}

function leftBehindNote(leftBehind: Set<UnreviewedChange>): string | undefined {
  if (leftBehind.size === 0) return undefined;
  const tips = [...new Set([...leftBehind].map(({ commit }) => short(commit)))];
  return `⚠️ adv-review: work that was committed up to ${folded(tips, 5)} is not checked out, and was NOT reviewed. It will be when it is checked out or merged.`;
}
