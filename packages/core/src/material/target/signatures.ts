import { git, type Repository } from '../../git/git.ts';
import type { Target } from '../../model/target.ts';
import { DIFF_FLAGS } from './patch.ts';

export function coAuthors(message: string): string[] {
  return [...message.matchAll(/^[ \t]*co-authored-by:[ \t]*(\S.*)$/gim)].map(([, name = '']) => name.trim());
}

/** `commits` are arguments for `git log`, made of object ids. */
export async function readSignatures(repository: Repository, commits: string[]): Promise<Target['signatures']> {
  if (commits.length === 0) return [];
  const format = ['--format=%x00%H %an <%ae>%x00%B%x00', '--encoding=UTF-8', '--no-notes', '--root', '--shortstat'];
  const fields = (await git(repository, ['log', ...DIFF_FLAGS, ...format, ...commits, '--'])).split('\0');
  const signatures: Target['signatures'] = [];
  for (let at = 1; at < fields.length; at += 3) {
    const [heading = '', message = '', stat = ''] = fields.slice(at, at + 3);
    const [commit, author = ''] = heading.split(/ (.*)/s);
    const lines = (stat.match(/\d+(?= insertion| deletion)/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
    for (const name of new Set([author, ...coAuthors(message)])) signatures.push({ name, commit, lines });
  }
  return signatures;
}
