// From a path that a model gave to an entry. Links are followed here, inside the tree, and never by the system.
import { isAbsolute, posix } from 'node:path';
import { pathInside } from '../git/root.ts';
import { type Entry, type Folder, Refusal } from './entries.ts';

const LONGEST_PATH = 1000;
const MOST_LINKS = 16;
const OUTSIDE = "That is outside the repository. Give a path from the repository's top, such as src/a.ts.";
/** Also as Windows and macOS would take it: with a stream's name, dots or invisible characters, or as a short name. */
const GIT_FOLDER = /^(\.git|git~\d+)[. ]*(:|$)/i;

/** Where a path leads. */
export interface Place {
  /** Without links. */
  path: string;
  /** Undefined when nothing is there. */
  entry?: Entry;
  /** The last entry on the way that is there. */
  last: Entry;
  /** The names after that. */
  missing: string[];
  /** It is in a submodule or among the dependencies. */
  isApart: boolean;
}

export interface Tree {
  /** The repository's top folder on disk. */
  root: string;
  top: Folder;
  isClosed(path: string): boolean;
}

/** The path from the top, which itself is empty. */
export function normalPath(root: string, given: string): string {
  if (given.length > LONGEST_PATH || given.includes('\0')) throw new Refusal('That is not a path.');
  const slashed = given.replaceAll('\\', '/');
  const relative = slashed === '/' ? '' : isAbsolute(slashed) ? pathInside(root, slashed) : slashed;
  const path = relative === null ? '..' : posix.normalize(relative).replace(/\/$/, '');
  if (/^(\.\.|~|[a-z]:)(\/|$)/i.test(path)) throw new Refusal(OUTSIDE);
  return path === '.' ? '' : path;
}

export const isGitFolder = (name: string): boolean => GIT_FOLDER.test(name.replace(/\p{Cf}/gu, ''));

export const closed = () => new Refusal('That is a secret file, which is closed. Go on without it.');

/** Takes a normal path. Refuses one that leads outside or to what is closed, whether or not anything is there. */
export async function locate({ root, top, isClosed }: Tree, path: string): Promise<Place> {
  let ahead = path.split('/');
  let passed: { name: string; entry: Entry }[] = [];
  const pathTo = (rest: string[]) => posix.join('.', ...passed.map(({ name }) => name), ...rest).replace(/^\.$/, '');
  const check = () => {
    if (ahead.some(isGitFolder)) throw new Refusal('.git is closed. Use history, or read a file at the base.');
    if (isClosed(pathTo(ahead))) throw closed();
  };
  const placeOf = (rest: string[]): Place => {
    const last = passed.at(-1)?.entry ?? top;
    const isApart = passed.some(({ entry }) => entry.kind === 'folder' && entry.isApart);
    return { path: pathTo(rest), entry: rest.length === 0 ? last : undefined, last, missing: rest, isApart };
  };

  check();
  for (let links = 0, name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === '' || name === '.') continue;
    if (name === '..') {
      if (!passed.pop()) throw new Refusal(OUTSIDE);
      continue;
    }
    const folder = passed.at(-1)?.entry ?? top;
    const entry = folder.kind === 'folder' ? await folder.entry(name) : undefined;
    if (!entry) return placeOf([name, ...ahead]);
    if (entry.kind !== 'link') {
      passed.push({ name, entry });
      continue;
    }
    if (++links > MOST_LINKS) throw new Refusal('That is a link that leads in a circle.');
    if (isClosed(pathTo([name]))) throw closed();
    const link = await entry.load();
    if (!link || link.size > LONGEST_PATH) return placeOf([name, ...ahead]);
    let destination = link.bytes.toString();
    if (isAbsolute(destination)) [passed, destination] = [[], pathInside(root, destination) ?? '..'];
    ahead = [...destination.split(process.platform === 'win32' ? /[\\/]/ : '/'), ...ahead];
    check();
  }
  return placeOf([]);
}
