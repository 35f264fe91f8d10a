import { posix } from 'node:path';
import type { Target } from '../model/target.ts';
import type { RepositoryFiles } from '../model/tools.ts';
import { remembering } from '../system/remembering.ts';
import { quotableOf } from './quotable.ts';

export type Library = ReturnType<typeof openLibrary>;

/** The reviewed files and the tree, each file prepared when it is first needed. */
export function openLibrary(target: Pick<Target, 'files' | 'root'>, tree: RepositoryFiles | null) {
  const files = new Map(target.files.map((file) => [file.path, file.hunks]));
  const paths = [...files.keys()];
  const reviewed = remembering((path) => {
    const hunks = files.get(path);
    return hunks && quotableOf(hunks);
  });
  const inTree = remembering(async (path) => {
    const text = await tree?.read(path);
    if (!text) return undefined;
    const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
    return quotableOf([{ oldStart: 1, newStart: 1, lines: lines.map((line) => ` ${line}`) }]);
  });
  const roots = [tree?.root, target.root].flatMap((root) => (root ? [`${slashed(root)}/`] : []));

  /** The path that a reviewer meant, or its own words where no file fits. */
  async function resolve(cited: string): Promise<string> {
    if (files.has(cited)) return cited;
    const whole = slashed(cited.replace(/^file:\/\//, ''));
    const path = whole.slice(roots.find((root) => whole.startsWith(root))?.length ?? 0);
    for (const spelling of new Set([path, path.replace(/^[ab]?\//, '')])) {
      if (files.has(spelling) || (await inTree(spelling))) return spelling;
    }
    const absolute = /^(\/|[a-z]:\/)/i.test(path);
    const alike = paths.filter((known) => (absolute ? path.endsWith(`/${known}`) : known.endsWith(`/${path}`)));
    if (absolute) return alike.sort((a, b) => b.length - a.length)[0] ?? path;
    return (alike.length === 1 && alike[0]) || path;
  }
  return { paths, onlyPath: paths.length === 1 ? (paths[0] ?? null) : null, reviewed, inTree, resolve };
}

const slashed = (path: string) => posix.normalize(path.replaceAll('\\', '/'));
