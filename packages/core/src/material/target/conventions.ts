// `REVIEW.md`, `AGENTS.md` and `CLAUDE.md`, at the top and in the folders of the changed files.
import { posix } from 'node:path';
import { readBlobs } from '../../git/blobs.ts';
import { LINK_MODE } from '../../git/disk.ts';
import { foldersAbove } from '../../git/filters.ts';
import type { Repository } from '../../git/git.ts';
import { partsOf, versionsIn } from '../../git/versions.ts';
import { CONVENTION_FILES, type Convention } from '../../model/project.ts';
import type { TargetFile } from '../../model/target.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { digest } from '../../system/digest.ts';
import { cleanText, decodeBytes } from '../../system/text.ts';

/** Far more than is ever sent, so that no credential is cut in two before it is masked. */
const MAX_BYTES = 1_000_000;
const MOST_HOPS = 5;
const MOST_IMPORTS = 20;
/** `@docs/style.md` brings that file in. Only prose is followed. */
const IMPORT = /(?<!\S)@([^\s@]{1,300}\.(?:md|mdc|mdx|markdown|rst|txt))(?![\w/-])/gi;
const CODE = /^ *```[\s\S]*?^ *```|`[^`\n]*`/gm;
const [GUIDELINES] = CONVENTION_FILES;

/** A file, or a link with the path that it leads to. */
type Stored = { text: string; imports: string[] } | { link: string };

const isInside = (path: string) => path === posix.normalize(path) && !/^(\/|\.\.?(\/|$))|\0/.test(path);
const beside = (path: string, name: string) => (/^[/~]/.test(name) ? '/' : posix.join(posix.dirname(path), name));
/** Imports belong to the files that agents read. */
const mayImport = (path: string) => posix.basename(path) !== GUIDELINES;

/** By path, these files and all that they link to or import. */
export async function readLinked(
  repository: Repository,
  commit: string,
  paths: string[],
): Promise<Map<string, Stored>> {
  const stored = new Map<string, Stored>();
  let wanted = paths;
  for (let hop = 0; hop <= MOST_HOPS && wanted.length > 0; hop++) {
    const readable = wanted.filter((path) => isInside(path) && !isSecretFile(path) && !stored.has(path));
    const versions = [...(await versionsIn(repository, commit, readable))].filter(([, version]) => version);
    const blobs = await readBlobs(
      repository,
      versions.map(([, version]) => partsOf(version).id),
      MAX_BYTES,
    );
    wanted = versions.flatMap(([path, version], at) => {
      const text = cleanText(decodeBytes(blobs[at]?.bytes ?? Buffer.alloc(0)));
      if (text.includes('\0')) return [];
      if (partsOf(version).mode === LINK_MODE) {
        stored.set(path, { link: beside(path, text) });
        return beside(path, text);
      }
      const named = [...text.replace(CODE, '').matchAll(IMPORT)].slice(0, MOST_IMPORTS);
      const imports = named.map(([, name = '']) => beside(path, name));
      stored.set(path, { text, imports });
      return mayImport(path) ? imports : [];
    });
  }
  return stored;
}

type Moved = Pick<TargetFile, 'path' | 'oldPath'>;

/** `rulesOf` gives a digest of the conventions for one path, which no other folder has a part in. */
export async function readConventions(repository: Repository, commit: string, files: Moved[]) {
  const paths = files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]).filter(isInside);
  const folders = foldersAbove(paths).sort();
  const names = folders.flatMap((folder) => CONVENTION_FILES.map((name) => folder + name));
  const stored = await readLinked(repository, commit, names);

  const byFolder = new Map<string, Convention[]>();
  const inForce = (folder: string) =>
    foldersAbove([`${folder}file`])
      .sort()
      .flatMap((each) => byFolder.get(each) ?? []);
  const moved = files.filter(({ path, oldPath = path }) => path !== oldPath);
  for (const folder of folders) {
    const own: Convention[] = [];
    byFolder.set(folder, own);
    for (const { path, text } of filesOf(folder, stored)) {
      const rest = withoutRepeats(text, inForce(folder));
      if (!(mayImport(path) ? rest.replace(IMPORT, '') : rest).trim()) continue;
      const movedOut = moved.filter((file) => file.oldPath?.startsWith(folder) && !file.path.startsWith(folder));
      own.push({ path, folder, movedOut: movedOut.map((file) => file.path), text: rest });
    }
  }
  const rules = new Map(folders.map((folder) => [folder, digestOf(inForce(folder))]));
  return {
    conventions: [...byFolder.values()].flat(),
    rulesOf: (path: string) => rules.get(path.slice(0, path.lastIndexOf('/') + 1)) ?? digestOf(inForce('')),
  };
}

export const NO_CONVENTIONS = { conventions: [], rulesOf: () => digestOf([]) };

/** Ledgers hold the digests of no rules, and of a lone top `REVIEW.md`, in this form. */
function digestOf(conventions: Convention[]): string {
  const [first] = conventions;
  if (conventions.length > 1 || (first && first.path !== GUIDELINES))
    return digest(conventions.map(({ folder, text }) => [folder, text]));
  return digest(first?.text);
}

/** A folder's own files, each followed by what it imports. A link keeps its name, and has the text that it leads to. */
function filesOf(folder: string, stored: Map<string, Stored>) {
  const found: { path: string; text: string }[] = [];
  const seen = new Set<string>();
  function add(path: string, name: string, follows: boolean) {
    const file = seen.has(path) ? undefined : stored.get(path);
    seen.add(path);
    if (!file) return;
    if ('link' in file) return add(file.link, name, follows);
    found.push({ path: name, text: file.text });
    if (follows && mayImport(path)) for (const other of file.imports) add(other, other, true);
  }
  for (const name of CONVENTION_FILES) add(folder + name, folder + name, mayImport(name));
  return found;
}

/** What a text adds to those that its reader has already. Only whole lines count as the same. */
function withoutRepeats(text: string, earlier: Convention[]): string {
  const asLines = (each: string) => `\n${each.trim()}\n`;
  if (earlier.some((other) => asLines(other.text).includes(asLines(text)))) return '';
  return earlier.reduce((rest, other) => {
    const shorter = asLines(rest).replace(asLines(other.text), '\n');
    return shorter === asLines(rest) ? rest : shorter.slice(1);
  }, text);
}
