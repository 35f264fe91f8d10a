// What is open in a repository, branch by branch.
import { rank } from '../../findings/merge.ts';
import { counts } from '../../findings/verdict.ts';
import { withoutFilters } from '../../git/filters.ts';
import { git, type Repository, unlessGitFails } from '../../git/git.ts';
import { findMergeBase, readPosition } from '../../git/revisions.ts';
import { repositoryRoot } from '../../git/root.ts';
import { targetFromComparison } from '../../material/target/change.ts';
import { branchWork } from '../../material/target/comparisons.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Finding } from '../../model/result.ts';
import type { Comparison } from '../../model/target.ts';
import { applyDismissals, dismissedIn } from '../../store/dismissals.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { migrateThreads } from '../../store/ledger/migrate.ts';
import type { TrackedFinding } from '../../store/ledger/records.ts';
import { coverageOf, findingsIn } from '../ledger/assess.ts';
import { openTarget } from '../ledger/open.ts';
import { unsealOverdue } from '../ledger/overdue.ts';
import { isCopyBranch } from '../ledger/patches.ts';

const MOST_BRANCHES = 30;

export interface ListedFinding extends Finding {
  /** The branches on which it has this state. Where none holds it any more, the one that it was raised on. */
  branches: string[];
  /** No branch holds its code as work of its own: that was merged, dropped or never committed. */
  detached?: boolean;
}

/** `all` adds what was settled. A finding that is open on one branch and fixed on another is listed once for each. */
export async function listFindings({ all = false }: { all?: boolean }, context: Context): Promise<ListedFinding[]> {
  const { env, cwd } = context;
  const root = repositoryRoot(cwd);
  if (!root) throw new InputError(`${cwd} is not in a git repository, and findings are kept for one.`);
  const ledger = Ledger.of({ root }, env);
  await migrateThreads(env, ledger);
  await unsealOverdue(ledger, context);
  const tracked = ledger.allFindings();

  const listed = new Map<string, ListedFinding>();
  const add = (finding: Finding, branch: string, more?: Partial<ListedFinding>) => {
    const key = `${finding.id} ${finding.state}`;
    listed.set(key, {
      ...finding,
      ...more,
      ...listed.get(key),
      branches: [...(listed.get(key)?.branches ?? []), branch],
    });
  };
  for await (const [repository, comparison] of tracked.length > 0 ? branchesOf({ root, context }) : []) {
    for (const finding of await findingsOn(repository, comparison)) {
      if (finding.state !== 'inherited') add(finding, comparison.branch ?? '');
    }
  }
  const placed = new Set([...listed.values()].map(({ id }) => id));
  for (const each of tracked.filter(({ finding }) => !placed.has(finding.id))) {
    const { branch } = ledger.originOf(each.steps.at(-1) ?? '').step;
    if (isCopyBranch(branch) && each.steps.length === 1) continue;
    add(applyDismissals([lastKnown(each)], env)[0] as Finding, branch, { detached: true });
  }
  const inLedger = new Set(tracked.map(({ finding }) => finding.id));
  const others = all ? dismissedIn(root, env).filter(({ id }) => !inLedger.has(id)) : [];
  return rank([...listed.values(), ...others.map((finding) => ({ ...finding, branches: [] }))]).filter(
    (finding) => all || counts(finding),
  ) as ListedFinding[];
}

/** How a finding ended, on whichever branch. */
export function lastKnown({ finding, fixes, withdrawn, upheld, proof }: TrackedFinding): Finding {
  const fix = fixes.findLast(({ at }) => at >= (upheld?.at ?? 0));
  return {
    ...finding,
    proof,
    state: withdrawn ? 'withdrawn' : fix ? 'fixed' : 'open',
    reason: (withdrawn ?? fix)?.reason,
  };
}

async function findingsOn(repository: Repository, comparison: Comparison): Promise<Finding[]> {
  try {
    const target = await targetFromComparison(repository, comparison, {});
    const open = await openTarget(target, repository.context);
    const identity = { host: '', authors: [], known: false, coAuthors: [] };
    const demands = {
      instructions: { stance: 'adversarial', artifact: 'code' },
      efforts: {},
      identity,
      named: [],
      readers: [],
    };
    const { findings, quoted } = await findingsIn(open, await coverageOf(open, demands));
    return findings.filter(({ id, origin }) => origin !== 'local' || quoted.has(id));
  } catch (error) {
    // It has no work of its own, or none that can be compared.
    if (error instanceof InputError && error.code !== 'damaged-store') return [];
    throw error;
  }
}

/** Each worktree with its uncommitted work, then the other branches, the latest first. */
async function* branchesOf(given: Repository): AsyncGenerator<[Repository, Comparison]> {
  const worktrees = (await git(given, ['worktree', 'list', '--porcelain'])).match(/(?<=^worktree ).+/gm) ?? [];
  const checkedOut = new Set<string | null>();
  for (const root of new Set([given.root, ...worktrees.filter((folder) => repositoryRoot(folder) === folder)])) {
    const repository = await withoutFilters({ root, context: { ...given.context, cwd: root } });
    const position = await readPosition(repository);
    checkedOut.add(position.branch);
    const work = await unlessGitFails(branchWork(repository, position));
    if (work) yield [repository, work];
  }
  const { trunk } = await readPosition(given);
  const format = ['--format=%(objectname) %(refname:lstrip=2)', '--sort=-committerdate', `--count=${MOST_BRANCHES}`];
  const listing = trunk ? await git(given, ['for-each-ref', ...format, `--no-merged=${trunk.id}`, 'refs/heads/']) : '';
  for (const [head = '', branch = ''] of listing
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split(' '))) {
    const base = trunk && !checkedOut.has(branch) && (await findMergeBase(given, trunk.id, head));
    if (base)
      yield [
        given,
        {
          base,
          to: { treeish: head },
          commits: [head, `^${base}`],
          branch,
          isWholeBranch: true,
          label: branch,
          thread: branch,
        },
      ];
  }
}
