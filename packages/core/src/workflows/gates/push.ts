import { git, gitFields, type Repository } from '../../git/git.ts';
import { emptyTree, short } from '../../git/revisions.ts';
import { InputError } from '../../model/context.ts';
import type { Comparison } from '../../model/target.ts';
import { plural } from '../../system/units.ts';

/** `local` and `remote` are what the remote's `ref` is to be, and what it is. Either may name no object. */
export interface Update {
  local: string;
  ref: string;
  remote: string;
}

/** What git's hook was started with. */
export interface PushCall {
  /** A name or a URL. Empty when the hook was not told. */
  remote: string;
  readInput(): Promise<string>;
  /** Its stdin was a pipe, as git's is. */
  isPiped: boolean;
}

export interface Push {
  remote: string;
  updates: Update[];
}

/** What a push takes to the remote. */
export interface PushedWork {
  /** One for each ref with new commits. */
  comparisons: Comparison[];
  /** Every commit and tag, as arguments for `git log`. */
  revisions: string[];
  /** Nothing is known of what the remote has, though other remotes have some of this. */
  isNewRemote: boolean;
}

export async function pushedWork(repository: Repository, { remote, updates }: Push): Promise<PushedWork> {
  const ids = updates.flatMap(({ local, remote }) => [local, remote]);
  const [commitOf, tips] = await Promise.all([peel(repository, ids), publishedTips(repository, remote)]);
  const replaced = updates.flatMap((each) => commitOf.get(each.remote) ?? []);
  const isNewRemote = tips.here.length === 0 && tips.anywhere.length > 0 && remote !== '';
  const reviewed = tips.here.length > 0 ? [...tips.here, ...tips.upstream] : tips.anywhere;
  // What another remote has needs no second review. But that one may be private, and this one public.
  const published = isNewRemote ? tips.upstream : reviewed;
  const pushed = updates.flatMap(({ local }) => (/^0+$/.test(local) ? [] : local));
  return {
    comparisons: await compareRefs(repository, updates, commitOf, [...reviewed, ...replaced]),
    revisions: [...pushed, ...[...published, ...replaced].map((id) => `^${id}`)],
    isNewRemote,
  };
}

async function compareRefs(repository: Repository, all: Update[], commitOf: Commits, known: string[]) {
  // Branches come first, so that a tag on one of their commits adds no review. Notes are not code.
  const isTag = ({ ref }: Update) => Number(ref.startsWith('refs/tags/'));
  const updates = all.filter(({ ref }) => !ref.startsWith('refs/notes/')).sort((a, b) => isTag(a) - isTag(b));
  const comparisons: Comparison[] = [];
  for (const { local, ref } of updates) {
    // A deletion, or a tag on something other than a commit.
    const head = commitOf.get(local);
    if (!head) continue;
    const range = [head, ...known.map((id) => `^${id}`)].join('\n');
    const listed = (await git(repository, ['rev-list', '--boundary', '--stdin'], { input: `${range}\n` })).split('\n');
    const count = listed.filter((line) => /^\w/.test(line)).length;
    if (count === 0) continue;
    const edge = listed.flatMap((line) => (line.startsWith('-') ? line.slice(1) : []));
    const name = ref.replace(/^refs\/heads\//, '');
    comparisons.push({
      base: await nearest(repository, edge, head),
      to: { treeish: head },
      label: `${plural(count, 'commit')} pushed to ${name} (up to ${short(head)})`,
      thread: `push to ${name}`,
      branch: name,
      head,
      commits: [head, ...edge.map((id) => `^${id}`)],
    });
    known.push(head);
  }
  return comparisons;
}

/** `input` is what git gives a pre-push hook. */
export function readUpdates(input: string): Update[] {
  return input
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => {
      // The local name is as the user typed it, and may hold spaces.
      const [, local, ref, remote] = / ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/.exec(line) ?? [];
      if (local && ref && remote) return { local, ref, remote };
      throw new InputError(
        `Expected the refs that git gives a pre-push hook, got ${JSON.stringify(line.slice(0, 80))}.`,
      );
    });
}

type Commits = Map<string, string | undefined>;

/** The commit behind each object. What a remote has may be unknown here. */
async function peel(repository: Repository, ids: string[]): Promise<Commits> {
  const input = ids.map((id) => `${id}^{commit}\n`).join('');
  const lines = (await git(repository, ['cat-file', '--batch-check'], { input })).split('\n');
  return new Map(ids.map((id, at) => [id, /^(\w+) commit /.exec(lines[at] ?? '')?.[1]]));
}

/** What this remote has, what a fork's upstream has, and what any remote has. */
async function publishedTips(repository: Repository, remote: string) {
  const listing = await git(repository, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/remotes/']);
  const refs = listing.split('\n').filter(Boolean);
  const under = (prefix: string) =>
    refs.flatMap((line) => (line.includes(` refs/remotes/${prefix}`) ? line.slice(0, line.indexOf(' ')) : []));
  return { here: under(`${remote}/`), upstream: under('upstream/'), anywhere: under('') };
}

/** After a merge, new commits stand on several old ones. The least different one brings in the least old work. */
async function nearest(repository: Repository, edge: string[], head: string): Promise<string> {
  if (edge.length < 2) return edge[0] ?? emptyTree(repository);
  const latest = (await git(repository, ['merge-base', '--independent', ...edge])).trim().split('\n');
  let best = { id: head, files: Number.POSITIVE_INFINITY };
  for (const id of latest) {
    const { length: files } = await gitFields(repository, ['diff-tree', '-r', '-z', '--name-only', id, head, '--']);
    if (files < best.files) best = { id, files };
  }
  return best.id;
}
