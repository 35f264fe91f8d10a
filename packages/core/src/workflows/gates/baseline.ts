import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { git, gitFields, gitStream, type Repository, unlessGitFails } from '../../git/git.ts';
import { emptyTree, findMergeBase } from '../../git/revisions.ts';
import type { Snapshot } from '../../material/target/working-tree.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { groupBy } from '../../system/collections.ts';
import type { Move } from './moves.ts';
import { entriesOf, idOf, setEntry, treeOf } from './snapshot.ts';

/** A version of a file that was committed and then left on another branch. An empty entry is no file. */
export interface UnreviewedChange {
  path: string;
  commit: string;
  unreviewed: string;
  reviewed: string;
}

/** What needs no review. */
export interface Baseline {
  tree: string;
  /** The paths that it keeps at an older version, whatever is committed. */
  held: string[];
  debts: UnreviewedChange[];
}

interface Step {
  path: string;
  before: string;
  after: string;
}

/** Adds to a baseline what came from elsewhere, so that only the work done here differs from it. */
export async function carryOver(snapshot: Snapshot, last: Baseline, moves: Move[], head: string | null) {
  const leftBehind = new Set<UnreviewedChange>();
  if (moves.every(({ kind }) => kind === 'made')) return { ...last, leftBehind };
  const { repository } = snapshot;
  const [reviewed, committed, working] = await Promise.all([
    entriesOf(repository, last.tree),
    entriesOf(repository, head),
    entriesOf(repository, snapshot.tree),
  ]);
  const base = new Map(reviewed);
  const ours = new Set(last.held);
  const debts = groupBy(last.debts, ({ path }) => path);

  for (const { kind, from, to, own } of moves) {
    const edited = await pathsChangedBy(repository, own);
    const brings = ancestry(repository, to);
    for (const step of await stepsBetween(repository, from, to)) {
      const { path, before, after } = step;
      const mine = base.get(path) ?? '';
      const owed = debts.get(path) ?? [];
      const leaves = kind === 'switched' || kind === 'reset';
      if (leaves && from && ours.delete(path) && mine !== before) {
        const debt = { path, commit: from, unreviewed: before, reviewed: mine };
        owed.push(debt);
        if (kind === 'switched') leftBehind.add(debt);
      }
      const due: UnreviewedChange[] = [];
      for (const debt of owed) if (debt.unreviewed === after || (await brings(debt.commit))) due.push(debt);
      debts.set(
        path,
        owed.filter((debt) => !due.includes(debt)),
      );
      for (const debt of due) leftBehind.delete(debt);

      const isOurs = kind === 'made' || edited.has(path) || due.length > 0;
      if (isOurs) ours.add(path);
      if (leaves) setEntry(base, path, due[0]?.reviewed ?? after);
      else if (!isOurs) setEntry(base, path, mine === before ? after : ((await merged(snapshot, mine, step)) ?? mine));
    }
  }

  // A file that nobody committed to here holds nothing new if it is as it was, or as HEAD has it.
  for (const path of new Set([...base.keys(), ...working.keys()])) {
    const now = working.get(path);
    if (!ours.has(path) && (now === committed.get(path) || now === reviewed.get(path))) setEntry(base, path, now);
  }
  return { ...last, tree: await treeOf(snapshot, base), debts: [...debts.values()].flat(), leftBehind };
}

/** Tells whether `tip` holds a commit, which git may have dropped since. */
function ancestry(repository: Repository, tip: string): (commit: string) => Promise<boolean> {
  const bases = new Map<string, string | null>();
  return async (commit) => {
    if (!bases.has(commit)) bases.set(commit, await unlessGitFails(findMergeBase(repository, commit, tip)));
    return bases.get(commit) === commit;
  };
}

/** The snapshot, but for the `held` paths, which stay as the old baseline has them. */
export async function advance(snapshot: Snapshot, { tree, debts }: Baseline, held: string[]): Promise<Baseline> {
  if (held.length === 0) return { tree: snapshot.tree, held, debts };
  const old = await entriesOf(snapshot.repository, tree);
  const entries = await entriesOf(snapshot.repository, snapshot.tree);
  for (const path of held) setEntry(entries, path, old.get(path));
  return { tree: await treeOf(snapshot, entries), held, debts };
}

async function pathsChangedBy(repository: Repository, commits: string[]): Promise<Set<string>> {
  const args = ['diff-tree', '--stdin', '--root', '--no-commit-id', '--no-renames', '--name-only', '-r', '-z'];
  return new Set(commits.length > 0 ? await gitFields(repository, args, { input: `${commits.join('\n')}\n` }) : []);
}

async function stepsBetween(repository: Repository, from: string | null, to: string): Promise<Step[]> {
  const trees = [from ?? (await emptyTree(repository)), to];
  const fields = await gitFields(repository, ['diff-tree', '-r', '-z', '--no-renames', ...trees, '--']);
  const entry = (mode = '', id = '') => (Number(mode) === 0 ? '' : `${mode} ${id}`);
  return fields.flatMap((path, at) => {
    if (at % 2 === 0) return [];
    const [oldMode, newMode, oldId, newId] = (fields[at - 1] ?? '').slice(1).split(' ');
    return { path, before: entry(oldMode, oldId), after: entry(newMode, newId) };
  });
}

/** Our version of a file with their step applied. Null where the two conflict. */
async function merged({ repository, scratch }: Snapshot, mine: string, { path, before, after }: Step) {
  const versions = [mine, before, after];
  if (isSecretFile(path) || !versions.every((entry) => entry.startsWith('100'))) return null;
  const merge = async () => {
    for (const [at, entry] of versions.entries()) {
      writeFileSync(join(scratch, `${at}`), await buffer(gitStream(repository, ['cat-file', 'blob', idOf(entry)])));
    }
    const files = versions.map((_, at) => join(scratch, `${at}`));
    const input = await buffer(gitStream(repository, ['merge-file', '-p', ...files]));
    const id = await git(repository, ['hash-object', '-w', '--no-filters', '--stdin'], { input });
    return after.replace(idOf(after), id.trim());
  };
  return unlessGitFails(merge());
}
