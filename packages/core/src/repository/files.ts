// The one way from a path to a file's text, for the tools and for our own reading.
import { isText, SNIFF_BYTES } from '../system/file-kinds.ts';
import { plainText } from '../system/text.ts';
import { below, type Entry, MAX_FILE_BYTES, Refusal } from './entries.ts';
import { closed, locate, normalPath, type Place, type Tree } from './paths.ts';
import { foldName, type Secrets } from './secrets.ts';

/** A state of the repository, as far as a reviewer may see it. */
export interface Files extends Tree {
  secrets: Secrets;
}

export type Found = Place & { entry: Entry };

export interface TextFile {
  mode: string;
  bytes: Buffer;
  isInLfs: boolean;
  /** Unmasked. */
  text: string;
  /** All of it is masked at once, since a key's line is known only by the lines around it. */
  shown(): Promise<string>;
}

export const isVisible = (entry: Entry | undefined): entry is Entry =>
  entry !== undefined && !(entry.kind === 'folder' && entry.isHidden);

/** What is ignored gets the same answer as what is missing. */
export async function find(files: Files, given: string): Promise<Found> {
  const place = await locate(files, normalPath(files.root, given));
  const { entry } = place;
  if (isVisible(entry)) return { ...place, entry };
  const meant = await otherSpelling(place);
  const advice = meant ? `Did you mean ${await files.secrets.mask(meant)}?` : 'Use list or search to find it.';
  throw new Refusal(`There is no such path, or git ignores it. ${advice}`);
}

/** The path up to its first missing name, as a name beside that spells it but for case or accents. */
export async function otherSpelling({ path, last, missing }: Place): Promise<string | undefined> {
  const [wanted] = missing;
  if (wanted === undefined || last.kind !== 'folder') return undefined;
  const name = (await last.names()).find((each) => each !== wanted && foldName(each) === foldName(wanted));
  if (name === undefined || !isVisible(await last.entry(name))) return undefined;
  return below(path.split('/').slice(0, -missing.length).join('/'), name);
}

export async function openText({ secrets }: Files, { path, entry }: Found): Promise<TextFile> {
  if (entry.kind === 'folder') throw new Refusal('That is a folder. Use list.');
  const content = await entry.load();
  if (!content) throw new Refusal('That file cannot be read, or this clone cannot fetch it.');
  const { bytes, size, isRemote, lfsId } = content;
  if (isRemote) throw new Refusal('That file is in Git LFS, and this clone has not downloaded it.');
  if (size > MAX_FILE_BYTES)
    throw new Refusal(`That file is too large: over ${MAX_FILE_BYTES / 1e6} MB. Go on without it.`);
  if (!isText(path, bytes.subarray(0, SNIFF_BYTES))) throw new Refusal('That file is binary. Go on without it.');
  const text = plainText(bytes);
  if (entry.shown === undefined && secrets.isCopy(path, text)) throw closed();
  const shown = async () => entry.shown ?? secrets.mask(text);
  return { mode: entry.mode, bytes, isInLfs: lfsId !== undefined, text, shown };
}
