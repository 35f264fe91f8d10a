import { git, type Repository } from '../../git/git.ts';
import type { CommitMessage } from '../../model/project.ts';
import type { Target } from '../../model/target.ts';
import { clean } from '../../system/controls.ts';
import { DIFF_FLAGS } from './patch.ts';

export function coAuthors(message: string): string[] {
  return [...message.matchAll(/^[ \t]*co-authored-by:[ \t]*(\S.*)$/gim)].map(([, name = '']) => name.trim());
}

/** More than any call has room for. */
const MOST_MESSAGES = 200;
/** Far more than is ever sent, so that no credential is cut in two before it is masked. */
const LONGEST_MESSAGE = 20_000;
/** These claim nothing, and would tell a reviewer whose model wrote the work. */
const SIGNATURE = /^[ \t]*([\w-]+-by:|[^\w\n]{0,4}generated with \[).*$/gim;

/** Who signed the commits, and what they say, not yet masked. `commits` are arguments for `git log`, made of object ids. */
export async function readCommits(repository: Repository, commits: string[]) {
  const signatures: Target['signatures'] = [];
  const messages: CommitMessage[] = [];
  if (commits.length === 0) return { signatures, messages };
  const format = ['--format=%x00%H %P%n%an <%ae>%x00%B%x00', '--encoding=UTF-8', '--no-notes', '--root', '--shortstat'];
  const fields = (await git(repository, ['log', ...DIFF_FLAGS, ...format, ...commits, '--'])).split('\0');
  for (let at = 1; at < fields.length; at += 3) {
    const [heading = '', message = '', stat = ''] = fields.slice(at, at + 3);
    const [ids = '', author = ''] = heading.split('\n');
    const [commit = '', ...parents] = ids.split(' ');
    const lines = (stat.match(/\d+(?= insertion| deletion)/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
    for (const name of new Set([author, ...coAuthors(message)])) signatures.push({ name, commit, lines });
    if (parents.length > 1 || messages.length === MOST_MESSAGES) continue;
    const text = clean(message.slice(0, LONGEST_MESSAGE)).replace(SIGNATURE, '').trim();
    if (text) messages.push({ commit, text });
  }
  return { signatures, messages };
}
