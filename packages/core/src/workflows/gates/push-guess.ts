// Git names the refs of a push on its hook's stdin. Hook managers keep that, and a hook's earlier lines may use it up.

import { git, gitLine, type Repository } from '../../git/git.ts';
import { listAncestors } from '../../reviewers/host/detect.ts';
import type { Push, PushCall, Update } from './push.ts';

const TAKES_A_VALUE = /^(-[a-z]*o|--(push-option|repo|receive-pack|exec|recurse-submodules))$/;

/**
 * Works a push out from git's command line and what pre-commit says of it. Failing those, it is the checked-out branch.
 * `isWhole` is false when it may take other new commits too.
 */
export async function guessPush(repository: Repository, call: PushCall): Promise<Push & { isWhole: boolean }> {
  const { env } = repository.context;
  const ancestors = await listAncestors();
  const parent = ancestors.find(({ name }) => /^git(\.exe)?$/.test(name));
  const named = env.PRE_COMMIT_TO_REF || env.PRE_COMMIT_LOCAL_BRANCH;
  // No git is pushing, so the caller stands in for it.
  if (ancestors.length > 0 && !parent && !named && call.remote && call.isPiped) {
    return { remote: call.remote, updates: [], isWhole: true };
  }

  const words = parent?.cmd?.split(' ').filter(Boolean) ?? [];
  const args = words.includes('push') ? words.slice(words.indexOf('push') + 1) : undefined;
  const [target, ...refspecs] = (args ?? []).filter(
    (word, at) => !word.startsWith('-') && !TAKES_A_VALUE.test(args?.[at - 1] ?? ''),
  );
  const branch = await gitLine(repository, ['symbolic-ref', '--quiet', 'HEAD']);
  const usual = async () => branch && gitLine(repository, ['for-each-ref', '--format=%(push:remotename)', branch]);
  const remote = env.PRE_COMMIT_REMOTE_NAME || call.remote || target || (await usual()) || 'origin';
  // Git takes any clear beginning of a long flag, such as --tag.
  const has = (...flags: string[]) =>
    flags.some((flag) => args?.some((arg) => /^--?\w/.test(arg) && flag.startsWith(arg)));
  if (!named && has('--delete', '-d')) return { remote, updates: [], isWhole: true };

  const settings = await git(repository, ['config', '--get-regexp', '^(push|remote)\\.'], { accept: [1] });
  const listed = async (...filters: string[]) =>
    (await git(repository, ['for-each-ref', '--format=%(refname)', ...filters])).split('\n').slice(0, -1);
  if (has('--all', '--branches')) refspecs.push(...(await listed('refs/heads/')));
  if (has('--mirror')) refspecs.push(...(await listed()));
  if (has('--tags')) refspecs.push(...(await listed('refs/tags/')));
  const isConfigured = refspecs.length === 0 && /^(push\.default matching|remote\..*\.(push|mirror)\b)/m.test(settings);
  if (refspecs.length === 0 && !named) refspecs.push('HEAD');

  // Nothing before the colon is a deletion.
  const wanted = refspecs.filter((refspec) => !/^\+?:./.test(refspec));
  if (named) wanted.unshift(`${named}:${env.PRE_COMMIT_REMOTE_BRANCH || branch || 'HEAD'}`);
  const updates = await resolve(repository, wanted, branch);
  const isExact = args !== undefined && !isConfigured && updates.length === wanted.length;
  if (named && updates[0]) updates[0].remote = env.PRE_COMMIT_FROM_REF ?? '';
  if (updates.length > 0 && (has('--follow-tags') || /^push\.followtags( true)?$/m.test(settings))) {
    const tags = await listed(...updates.map(({ local }) => `--merged=${local}`), 'refs/tags/');
    updates.push(...(await resolve(repository, tags, branch)));
  }
  return { remote, updates, isWhole: isExact || !(await hasOtherWork(repository, remote, updates)) };
}

/** Leaves out a refspec that names no one object, such as a pattern. */
async function resolve(repository: Repository, refspecs: string[], branch: string | null): Promise<Update[]> {
  const pairs = refspecs.map((refspec) => refspec.replace(/^\+/, '').split(':'));
  const input = pairs.map(([source]) => `${source}\n`).join('');
  const answers = (await git(repository, ['cat-file', '--batch-check'], { input })).split('\n');
  return pairs.flatMap(([source = '', destination], at) => {
    const [, local, type] = /^(\w+) (\w+) \d+$/.exec(answers[at] ?? '') ?? [];
    const name = destination ?? ((/^(HEAD|@)$/.test(source) && branch) || source);
    const ref = name.startsWith('refs/') ? name : `refs/${type === 'tag' ? 'tags' : 'heads'}/${name}`;
    return local ? { source, local, ref, remote: '' } : [];
  });
}

async function hasOtherWork(repository: Repository, remote: string, updates: Update[]): Promise<boolean> {
  const local = ['stash', 'notes/*', 'remotes/*'].map((name) => `--exclude=refs/${name}`);
  const args = ['rev-list', '-1', '--stdin', ...local, '--all', '--not', `--remotes=${remote}`];
  return (await git(repository, args, { input: updates.map(({ local }) => `^${local}\n`).join('') })) !== '';
}
