import { git, gitFields, type Repository } from '../../git/git.ts';
import { emptyTree, findMergeBase, readPosition, short } from '../../git/revisions.ts';
import { findBase, LONG_LIVED } from '../../material/target/base.ts';
import { trunksOf } from '../../material/target/project.ts';
import { InputError } from '../../model/context.ts';
import type { Comparison } from '../../model/target.ts';
import { plural } from '../../system/units.ts';
import type { Naming } from './review.ts';

/** `local` and `remote` are what the remote's `ref` is to be, and what it is. Either may name no object. */
export interface Update {
  /** The local ref, or whatever else the user named. */
  source: string;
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

interface PushedRef {
  comparison: Comparison;
  naming: Naming;
}

/** What a push takes to the remote. */
export interface PushedWork {
  /** One for each ref with new commits. */
  comparisons: PushedRef[];
  /** What the remote's trunk gains, if the remote has some of that on another branch. */
  landings: PushedRef[];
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
    ...(await compareRefs(repository, { remote, updates }, commitOf, [...reviewed, ...replaced])),
    revisions: [...pushed, ...[...published, ...replaced].map((id) => `^${id}`)],
    isNewRemote,
  };
}

async function compareRefs(repository: Repository, push: Push, commitOf: Commits, known: string[]) {
  // Branches come first, so that a tag on one of their commits adds no review. Notes are not code.
  const isTag = ({ ref }: Update) => Number(ref.startsWith('refs/tags/'));
  const updates = push.updates.filter(({ ref }) => !ref.startsWith('refs/notes/')).sort((a, b) => isTag(a) - isTag(b));
  const position = await readPosition(repository);
  const { trunk } = position;
  const [comparisons, landings]: [PushedRef[], PushedRef[]] = [[], []];
  for (const { source, local, ref, remote } of updates) {
    // A deletion, or a tag on something other than a commit.
    const head = commitOf.get(local);
    if (!head) continue;
    const name = ref.replace(/^refs\/heads\//, '');
    // Steps are made on the local branch, whatever the remote calls it.
    const localBranch = /^refs\/heads\/(.+)/.exec(source)?.[1] ?? (head === position.head ? position.branch : null);
    const branch = localBranch ?? name;
    const compare = async (others: string[]): Promise<PushedRef | undefined> => {
      const input = `${[head, ...others.map((id) => `^${id}`)].join('\n')}\n`;
      const listed = (await git(repository, ['rev-list', '--boundary', '--stdin'], { input })).split('\n');
      const count = listed.filter((line) => /^\w/.test(line)).length;
      if (count === 0) return undefined;
      const edge = listed.flatMap((line) => (line.startsWith('-') ? line.slice(1) : []));
      const base = await nearest(repository, edge, head);
      // A forced push that goes back to the trunk leaves no more of the branch in its base than a first one does.
      const isFirst = /^0+$/.test(remote) || edge.length === 0;
      const startsOnTrunk = async () => trunk !== null && (await findMergeBase(repository, trunk.id, base)) === base;
      // An earlier push of the branch is no base for its rules, or a change could write them in two steps.
      const into = LONG_LIVED.test(name)
        ? null
        : (await findBase(repository, { ...position, head, branch: localBranch })).trunk;
      const comparison = {
        base,
        rulesFrom: (into && edge.length > 0 && (await findMergeBase(repository, into.id, base))) || undefined,
        trunks: trunksOf(position, into),
        to: { treeish: head },
        label: `${plural(count, 'commit')} pushed to ${name} (up to ${short(head)})`,
        thread: `push to ${name}`,
        branch,
        isWholeBranch: !LONG_LIVED.test(branch) && (isFirst || (await startsOnTrunk())),
        head,
        commits: [head, ...edge.map((id) => `^${id}`)],
      };
      const tip = source.startsWith('refs/') ? source.replace(/^refs\/heads\//, '') : short(head);
      const range = head === position.head ? { base: short(base) } : { commit: `${short(base)}..${tip}` };
      return { comparison, naming: edge.length > 0 ? range : { commit: tip } };
    };
    const unseen = await compare(known);
    if (unseen) comparisons.push(unseen);
    const old = commitOf.get(remote);
    const landing = old && trunk?.name === `${push.remote}/${name}` ? await compare([old]) : undefined;
    if (landing && landing.comparison.base !== unseen?.comparison.base) landings.push(landing);
    known.push(head);
  }
  return { comparisons, landings };
}

/** `input` is what git gives a pre-push hook. */
export function readUpdates(input: string): Update[] {
  return input
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => {
      // The local name is as the user typed it, and may hold spaces.
      const [, source = '', local, ref, remote] = /^(.*) ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/.exec(line) ?? [];
      if (local && ref && remote) return { source, local, ref, remote };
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
