// What an open repository knows to be secret: which files are closed, and which values are masked in all others.
import { join } from 'node:path';
import { LINK_MODE, readFromDisk } from '../git/disk.ts';
import { encryptedPaths, withoutFilters } from '../git/filters.ts';
import type { Repository } from '../git/git.ts';
import { gitFolder, pathInside, realPath, sharedGitFolder } from '../git/root.ts';
import type { Fingerprints, ReviewerView } from '../model/target.ts';
import { isSecretCopy, linkedSecrets, mayBeSecretCopy, namedValuesIn, type SecretFile } from '../secrets/aliases.ts';
import { fingerprint, joinFingerprints } from '../secrets/copies.ts';
import { isSecretFile, settingsFormat } from '../secrets/files.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { plainText, splitLines } from '../system/text.ts';
import { below, type Folder, unlessRefusal } from './entries.ts';
import { type Listed, listIgnored, listWorking } from './listing.ts';
import { locate } from './paths.ts';

/** A library's tests can have thousands of keys, which their shape gives away anyhow. */
const MOST_READ = 200;
const LARGEST_READ = 500_000;

/** A file system may not tell cases, or the two forms of an accent, apart. */
export const foldName = (path: string): string => path.normalize().toLowerCase();

const settingsFirst = (paths: string[]) =>
  paths.toSorted((a, b) => Number(!settingsFormat(a)) - Number(!settingsFormat(b))).slice(0, MOST_READ);

export class Secrets {
  readonly #root: string;
  readonly #closed: Set<string>;
  readonly #gitFolders: string[];
  readonly #untracked: SecretFile[] = [];
  readonly #disks = new Map<string, Promise<void>>();
  #fingerprints: Fingerprints | undefined;

  constructor(root: string, { closedFiles = [], fingerprints }: ReviewerView) {
    this.#root = root;
    this.#closed = new Set(closedFiles.map(foldName));
    this.#fingerprints = fingerprints;
    // `.git` may be a file that names a folder beside it.
    this.#gitFolders = [gitFolder(root), sharedGitFolder(root)].flatMap(
      (folder) => pathInside(root, realPath(folder)) || [],
    );
  }

  isClosed = (path: string): boolean =>
    isSecretFile(path) ||
    this.#closed.has(foldName(path)) ||
    this.#gitFolders.some((folder) => foldName(`${path}/`).startsWith(foldName(`${folder}/`)));

  isCopy(path: string, text: string): boolean {
    if (this.#untracked.length === 0 || text.length > 2 * LARGEST_READ || !mayBeSecretCopy(path)) return false;
    return isSecretCopy(splitLines(text), this.#untracked);
  }

  /** Line for line. */
  async mask(text: string): Promise<string> {
    if (!text.includes('PRIVATE KEY')) return (await maskSecrets(text, this.#fingerprints)).text;
    // Indented, a key's line that begins with `+` is not taken for a diff's, whose sign would be left standing.
    const indented = await maskSecrets(`  ${text.replaceAll('\n', '\n  ')}`, this.#fingerprints);
    return indented.text.slice(2).replaceAll('\n  ', '\n');
  }

  /** The working folder counts whichever state is read: only it has the ignored `.env`. */
  learnFromDisk(repository: Repository, listing?: Promise<Listed[]>): Promise<void> {
    const learnt = this.#disks.get(repository.root) ?? this.#readDisk(repository, listing ?? listWorking(repository));
    this.#disks.set(repository.root, learnt);
    return learnt;
  }

  async #readDisk(repository: Repository, listing: Promise<Listed[]>): Promise<void> {
    const [files, ignored, unfiltered] = await Promise.all([
      listing,
      listIgnored(repository),
      withoutFilters(repository),
    ]);
    const paths = files.map(({ path }) => path);
    const named = [...ignored, ...paths].filter(isSecretFile);
    this.#close(repository, [...linkedSecrets(repository, named), ...(await encryptedPaths(unfiltered, paths))]);
    const untracked = new Set([...ignored, ...files.filter(({ id }) => !id).map(({ path }) => path)]);
    for (const path of settingsFirst(named)) {
      const content = readFromDisk(realPath(join(repository.root, path)), LARGEST_READ);
      if (!content) continue;
      const text = plainText(content.bytes);
      if (untracked.has(path)) this.#untracked.push({ path, text });
      await this.#learnValues({ path, text });
    }
  }

  async learnFromStored(repository: Repository, top: Folder, files: Listed[]): Promise<void> {
    const named = files.filter(({ path }) => isSecretFile(path));
    const tree = { root: repository.root, top, isClosed: () => false };
    for (const { path } of named.filter(({ mode }) => mode === LINK_MODE)) {
      const place = await unlessRefusal(locate(tree, path));
      if (place?.entry?.kind === 'file') this.#close(repository, [place.path]);
    }
    for (const path of settingsFirst(named.flatMap(({ path, isRemote }) => (isRemote ? [] : path)))) {
      const entry = (await unlessRefusal(locate(tree, path)))?.entry;
      const content = entry?.kind === 'file' ? await entry.load() : null;
      if (content) await this.#learnValues({ path, text: plainText(content.bytes.subarray(0, LARGEST_READ)) });
    }
  }

  #close({ root }: Repository, paths: string[]): void {
    for (const path of paths) this.#closed.add(foldName(below(pathInside(this.#root, root) ?? '', path)));
  }

  async #learnValues(file: SecretFile): Promise<void> {
    const { found } = await maskSecrets(file.text);
    const values = [
      ...namedValuesIn([file]),
      ...found.flatMap(({ kind, value }) => (kind === 'private key' ? [] : value)),
    ];
    this.#fingerprints = joinFingerprints(this.#fingerprints, fingerprint(values, this.#fingerprints?.salt ?? ''));
  }
}
