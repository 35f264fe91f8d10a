import { type Repository, unlessGitFails } from '../../git/git.ts';
import { short } from '../../git/revisions.ts';
import { InputError } from '../../model/context.ts';
import type { Comparison } from '../../model/target.ts';
import { oneLine } from '../../system/controls.ts';
import { cleanText } from '../../system/text.ts';
import { parsePull, parsePullUrl, parseRepositoryName, sameSlug } from './address.ts';
import { fetchFiles, fetchHistory, readBaseTip, withLogin } from './fetch.ts';
import { findGh } from './gh.ts';
import { type LocatedPull, openPull } from './pull.ts';
import { type Remote, readRemotes } from './remotes.ts';

/** A pull request's head against its merge base, as GitHub has them. */
export async function resolve(clone: Repository, given: string | number) {
  const located = await locatePull(given, clone);
  const repository = withLogin(clone, located.address.host);
  const { base, notes } = await findBase(repository, located);
  const { mergeBase, commits } = await fetchHistory(repository, located, base);
  await fetchFiles(repository, located, commits);

  const { pull } = located;
  const { host, slug, number } = parsePullUrl(pull.html_url);
  const head = pull.head.sha;
  const comparison: Comparison = {
    base: mergeBase,
    to: { treeish: head },
    // The author chooses the merge base, and could choose one from before a rule was made.
    rulesFrom: base,
    commits,
    label: `pull request ${slug}#${number} (${short(head)}) against ${oneLine(pull.base.ref)} (merge base ${short(mergeBase)})`,
    thread: `pr ${host}/${slug}#${number}`.toLowerCase(),
    description: cleanText(`${pull.title}\n\n${pull.body ?? ''}`).trim(),
    pr: { url: pull.html_url, number, base: mergeBase, head },
    notes,
  };
  return { repository, comparison };
}

/** What it would be merged into. GitHub's `base.sha` stays where the branch was at the last push. */
async function findBase(repository: Repository, located: LocatedPull): Promise<{ base: string; notes: string[] }> {
  const { state, merged, base } = located.pull;
  // By now the branch may hold the change itself, and with it rules of the author's own.
  if (state !== 'open')
    return { base: base.sha, notes: [`This pull request is already ${merged ? 'merged' : 'closed'}.`] };
  // A clone that has the commits can do without git's access to the remote.
  const tip = await unlessGitFails(readBaseTip(repository, located));
  if (tip) return { base: tip, notes: [] };
  const note = `Git could not read the tip of ${oneLine(base.ref)}, so the base and its rules are those of the last push.`;
  return { base: base.sha, notes: [note] };
}

/** Finds the pull request that a number or URL means in this clone. One that is foreign to the clone is refused. */
async function locatePull(given: string | number, repository: Repository): Promise<LocatedPull> {
  const { root, context } = repository;
  const named = parsePull(given);
  findGh(context);
  const remotes = await readRemotes(repository);
  const address = typeof named === 'number' ? { ...homeOf(remotes, repository), number: named } : named;
  const { host, slug, number } = address;
  const foreign = new InputError(
    `Pull request ${number} belongs to ${host}/${slug}, which is no remote of ${root} that gh is logged in to. ` +
      'Run this in a clone of it, or add it with `git remote add`.',
  );
  const onHost = remotes.filter((remote) => remote.host === host);
  if (onHost.length === 0) throw foreign;

  const opened = openPull(address, context);
  const pull = await opened.read();
  // A repository that was renamed answers under its old name too.
  const own = onHost.find((remote) => [slug, pull.base.repo?.full_name].some((name) => sameSlug(remote.slug, name)));
  if (own) return { ...opened, pull, source: own.name };
  const fork = onHost.find(
    (each) => sameSlug(slug, each.defaultSlug) || sameSlug(each.slug, pull.head.repo?.full_name),
  );
  if (!fork) throw foreign;
  // The fork's URL says how this user reaches the host.
  return { ...opened, pull, source: `${fork.url.slice(0, fork.url.lastIndexOf(fork.slug))}${slug}.git` };
}

function homeOf([remote]: Remote[], { root, context: { env } }: Repository) {
  if (!remote) {
    throw new InputError(
      `${root} has no remote on GitHub. Add one; for GitHub Enterprise Server, also run \`gh auth login --hostname HOST\`, or set GH_HOST and GH_ENTERPRISE_TOKEN.`,
    );
  }
  if (!env.GH_REPO) return { host: remote.host, slug: remote.defaultSlug ?? remote.slug };
  const chosen = parseRepositoryName(env.GH_REPO, env.GH_HOST || 'github.com');
  if (chosen) return chosen;
  throw new InputError(`GH_REPO: expected [HOST/]OWNER/NAME, got ${JSON.stringify(env.GH_REPO)}.`);
}
