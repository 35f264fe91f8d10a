import { InputError } from '../context.ts';
import { plural } from '../report/units.ts';
import type { Comparison } from '../target/change.ts';
import { git, gitFields, type Repository } from '../target/git.ts';
import { emptyTree, short } from '../target/revisions.ts';

interface Update {
  local: string;
  ref: string;
  remote: string;
}

/** One comparison for each ref that takes new commits to the remote. `input` is what git gives a pre-push hook. */
export async function pushedWork(repository: Repository, remote: string, input: string): Promise<Comparison[]> {
  const updates = readUpdates(input);
  const commitOf = await peel(
    repository,
    updates.flatMap(({ local, remote }) => [local, remote]),
  );
  const known = [
    ...(await publishedTips(repository, remote)),
    ...updates.flatMap((each) => commitOf.get(each.remote) ?? []),
  ];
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
      commits: [head, ...edge.map((id) => `^${id}`)],
    });
    known.push(head);
  }
  return comparisons;
}

/** Branches come first, so that a tag on one of their commits adds no review. */
function readUpdates(input: string): Update[] {
  const updates = input
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => {
      // The local name is as the user typed it, and may hold spaces.
      const [, local, ref, remote] = / ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/.exec(line) ?? [];
      if (local && ref && remote) return { local, ref, remote };
      throw new InputError(
        `Expected the refs that git gives a pre-push hook, got ${JSON.stringify(line.slice(0, 80))}.`,
      );
    })
    // Their commits hold notes on other commits, not code.
    .filter(({ ref }) => !ref.startsWith('refs/notes/'));
  const isTag = ({ ref }: Update) => Number(ref.startsWith('refs/tags/'));
  return updates.sort((a, b) => isTag(a) - isTag(b));
}

/** The commit behind each object. What a remote has may be unknown here. */
async function peel(repository: Repository, ids: string[]): Promise<Map<string, string | undefined>> {
  const input = ids.map((id) => `${id}^{commit}\n`).join('');
  const lines = (await git(repository, ['cat-file', '--batch-check'], { input })).split('\n');
  return new Map(ids.map((id, at) => [id, /^(\w+) commit /.exec(lines[at] ?? '')?.[1]]));
}

/** What this remote has, and a fork's upstream. For a new remote or a bare URL: what any remote has. */
async function publishedTips(repository: Repository, remote: string): Promise<string[]> {
  const listing = await git(repository, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/remotes/']);
  const refs = listing.split('\n').filter(Boolean);
  const of = (name: string) => refs.filter((line) => line.includes(` refs/remotes/${name}/`));
  const published = of(remote).length > 0 ? [...of(remote), ...of('upstream')] : refs;
  return published.map((line) => line.slice(0, line.indexOf(' ')));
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
