import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gitStream, type Repository } from '../git/git.ts';
import { sharedGitFolder } from '../git/root.ts';
import { withDeadline } from '../model/context.ts';
import type { Query } from './entries.ts';

/** Git compares bytes, so any file in UTF-16 may hold a match. */
const BYTE_ORDER_MARK = Buffer.from('^[\xFE\xFF][\xFE\xFF]\n', 'latin1');

type Where = 'tracked files' | 'all files' | { treeish: string };

/** The files below `folder` in which git finds the sieve, as paths from there. */
export async function* grep(repository: Repository, where: Where, folder: string, query: Query) {
  const { sieve, ignoresCase, signal } = query;
  const flags = ['-l', '-z', '-E', '--text', '--no-textconv', '--no-recurse-submodules', '--no-color', '-f', '-'];
  const place = where === 'tracked files' ? [] : [where === 'all files' ? '--no-index' : where.treeish];
  const paths = [folder ? `:(literal)${folder}/` : '.'];
  // Git holds each file whole, and these can be gigabytes.
  if (where === 'tracked files' && existsSync(join(sharedGitFolder(repository.root), 'lfs', 'objects')))
    paths.push(':(exclude,attr:filter=lfs)');

  const output = gitStream(
    { ...repository, context: withDeadline(repository.context, signal) },
    ['grep', ...flags, ...(ignoresCase ? ['-i'] : []), ...place, '--', ...paths],
    { input: Buffer.concat([Buffer.from(`${sieve}\n`), BYTE_ORDER_MARK]), accept: [1] },
  );
  const lead = (typeof where === 'object' ? where.treeish.length + 1 : 0) + (folder ? folder.length + 1 : 0);
  const decoder = new TextDecoder();
  let unended = '';
  for await (const chunk of output) {
    const names = (unended + decoder.decode(chunk, { stream: true })).split('\0');
    unended = names.pop() ?? '';
    for (const name of names) yield name.slice(lead);
  }
}
