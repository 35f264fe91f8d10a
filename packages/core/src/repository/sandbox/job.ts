import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { InputError } from '../../model/context.ts';
import type { Dependency } from './dependencies.ts';
import type { Kind, KindOf } from './tree-changes.ts';

export interface Job {
  /** The full id of a git tree or commit. */
  tree: string;
  /** For bash, or for `sh` where there is none. It starts in the top folder. */
  command: string;
  /** Written over the tree. */
  files?: { path: string; content: string }[];
  /** Five minutes, unless given. Making the copy does not count. */
  timeoutMs?: number;
}

/** Linux takes no argument over 128 KiB. */
const MAX_COMMAND_BYTES = 100_000;
const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 800;

const badPath = (path: string, fault: string) => new InputError(`The file ${JSON.stringify(path)} ${fault}.`);

/** The job's files by their plain paths. It refuses what is wrong whatever the tree holds. */
export function checkJob({ tree, command, files = [] }: Job): Map<string, string> {
  if (!/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(tree))
    throw new InputError(`${JSON.stringify(tree)} is not the full id of a git tree or commit.`);
  if (!command.trim()) throw new InputError('The command is empty.');
  if (command.includes('\0') || Buffer.byteLength(command) > MAX_COMMAND_BYTES)
    throw new InputError(`The command holds a NUL or is over ${MAX_COMMAND_BYTES} bytes. Put it in a file.`);

  const contents = new Map<string, string>();
  for (const { path: given, content } of files) {
    const path = posix.normalize(given);
    const names = path.split('/');
    if (path.startsWith('/') || given.split('/').includes('..'))
      throw badPath(given, 'needs a path from the top of the repository, without ".."');
    if (names.some((name) => name.toLowerCase() === '.git')) throw badPath(given, 'is in .git, which is closed');
    if (path === '.' || path.endsWith('/') || path.includes('\0')) throw badPath(given, 'is not the name of a file');
    if (Buffer.byteLength(path) > MAX_PATH_BYTES || names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES))
      throw badPath(given, 'has too long a name');
    if (contents.has(path)) throw badPath(given, 'is given twice');
    contents.set(path, content);
  }
  return contents;
}

/** Writes the files into a folder of their own, if each has a place in the tree or among its dependencies. */
export function stageFiles(files: Map<string, string>, folder: string, inTree: KindOf, dependencies: Dependency[]) {
  const kindOf: KindOf = (path) => {
    const holder = dependencies.find((dependency) => `${path}/`.startsWith(`${dependency.path}/`));
    return holder ? kindOnDisk(holder.source + path.slice(holder.path.length)) : inTree(path);
  };
  for (const [path, content] of files) {
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) {
      const above = path.slice(0, end);
      const kind = files.has(above) ? 'file' : kindOf(above);
      if (kind && kind !== 'folder') throw badPath(path, `lies under ${JSON.stringify(above)}, which is a ${kind}`);
    }
    const kind = kindOf(path);
    if (kind && kind !== 'file') throw badPath(path, `is a ${kind}`);
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  }
}

function kindOnDisk(path: string): Kind | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats && (stats.isSymbolicLink() ? 'link' : stats.isDirectory() ? 'folder' : 'file');
}
