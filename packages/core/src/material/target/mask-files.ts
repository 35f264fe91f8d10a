import { type HunkLine, numberLines } from '../../git/hunks.ts';
import type { Claim } from '../../model/result.ts';
import type { DiffFile, Hunk } from '../../model/target.ts';
import { findRepeats } from '../../secrets/copies.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { plainText } from '../../system/text.ts';
import { credentialsIn } from './old-credentials.ts';
import { credentialClaim, KEY_LINE } from './scrub.ts';
import { type DiffSource, readSides } from './sides.ts';

interface Masked {
  claims: { claim: Claim; value?: string; isUnread?: boolean }[];
  /** The values on lines that were there before. */
  removed: Set<string>;
  /** Never print or store these. */
  values: string[];
  /** The files whose new side holds one. */
  paths: Set<string>;
}

const BASE64_BLOCK = /[A-Za-z\d+/]{32}/y;

/** A word between hunks keeps a key that is cut off from running into the next. */
const textOf = (hunks: Hunk[]) => hunks.map(({ lines }) => `${lines.join('\n')}\nend\n`).join('');

const mayCutKey = (hunks: Hunk[]) => hunks.some(({ lines }) => lines.some(mayBeInKey));

/** Whether masking has nothing to do here, not even to look at the whole file. */
export async function isClean({ hunks }: { hunks: Hunk[] }): Promise<boolean> {
  return !mayCutKey(hunks) && (await maskSecrets(textOf(hunks))).found.length === 0;
}

interface Known {
  /** Masked for their names in a file of settings. */
  named: string[];
  /** The same from secret files that are no part of the change. */
  nearby?: string[];
}

/** Masks the hunks in place. A credential that `base` already holds is no finding, since the change exposes nothing. */
export async function maskFiles(changed: DiffFile[], known: Known, from?: { source: DiffSource; base: string }) {
  const unsent = changed.flatMap((file) =>
    file.unsent ? { ...file, hunks: file.unsent, skip: 'unsent', isClean: false } : [],
  );
  const files = [...changed, ...unsent];
  const masked: Masked = { claims: [], values: [...known.named], removed: new Set(), paths: new Set() };
  const unchecked = files.flatMap((file) => (file.isClean ? [] : file.hunks));
  if (!(await isClean({ hunks: unchecked }))) await maskHunks(files, masked);
  if (from) await maskCutKeys(from.source, files, masked);
  maskCopies(changed, [...known.named, ...(known.nearby ?? [])], masked);

  const { claims, values, removed, paths } = masked;
  const unseen = claims.flatMap(({ value }) => (value && !removed.has(value) ? value : []));
  const old = from ? await credentialsIn(from.source, from.base, [...new Set(unseen)]) : new Set<string>();
  // A copy in a file that nobody reads, such as a bundle, may be on its way to being published.
  const isOld = ({ value = '', isUnread }: (typeof claims)[number]) =>
    removed.has(value) || (old.has(value) && !isUnread);
  const secrets = claims.filter((each) => !isOld(each)).map(({ claim }) => claim);
  return { secrets, values, paths, moved: claims.filter(isOld).map(({ claim }) => claim) };
}

/** These have no shape that proves them to be credentials, so a copy is masked but is no finding. */
function maskCopies(files: DiffFile[], values: string[], masked: Masked): void {
  if (values.length === 0) return;
  const shown = files.filter(({ skip }) => !skip);
  const hunks = shown.flatMap((file) => file.hunks);
  const text = textOf(hunks);
  const copied = [
    ...new Set(findRepeats(text, new Map(values.map((value) => [value, value]))).map(({ kind }) => kind)),
  ];
  for (const value of copied.sort((a, b) => b.length - a.length)) {
    masked.values.push(value);
    for (const file of shown) if (textOf(file.hunks).includes(value)) masked.paths.add(file.path);
    const mask = (line: string) => line[0] + line.slice(1).replaceAll(value, '[masked secret value]');
    for (const hunk of hunks) hunk.lines = hunk.lines.map(mask);
    for (const { claim } of masked.claims) claim.quote = claim.quote.replaceAll(value, '[masked secret value]');
  }
}

/** One call covers them all, so that a value found in one file is masked in every other. */
async function maskHunks(files: DiffFile[], masked: Masked): Promise<void> {
  const hunks = files.flatMap((file) => file.hunks.map((hunk) => ({ file, hunk })));
  const { text, found } = await maskSecrets(textOf(hunks.map(({ hunk }) => hunk)));
  const lines = text.split('\n');
  const claimed = new Set<string>();
  let start = 0;
  let next = 0;
  for (const { file, hunk } of hunks) {
    const end = start + hunk.lines.length;
    hunk.lines = lines.slice(start, end);
    let numbered: HunkLine[] | undefined;
    for (let hit = found[next]; hit && hit.line <= end + 1; hit = found[++next]) {
      const index = hit.line - 1 - start;
      const line = hunk.lines[index] ?? '';
      const key = `${file.path}\0${hit.value}`;
      masked.values.push(hit.value);
      if (line[0] !== '-') masked.paths.add(file.path);
      if (line[0] !== '+') masked.removed.add(hit.value);
      if (line[0] !== '+' || claimed.has(key)) continue;
      claimed.add(key);
      numbered ??= numberLines(hunk);
      // The rest of a secret file's line may be secret too.
      const quote = file.skip ? `[masked ${hit.kind}]` : line.slice(1);
      masked.claims.push({
        claim: credentialClaim(hit, file.path, numbered[index]?.number ?? 1, quote),
        value: hit.value,
        isUnread: Boolean(file.skip),
      });
    }
    start = end + 1;
  }
}

/** A hunk can show part of a private key without its markers: only the whole file tells. */
async function maskCutKeys(source: DiffSource, files: DiffFile[], masked: Masked): Promise<void> {
  const suspects = files.filter(({ oldId, skip, hunks, isClean }) => oldId && !skip && !isClean && mayCutKey(hunks));
  for (const { file, before, after } of await readSides(source, suspects)) {
    const [oldLines, newLines] = [await maskedLines(before.bytes, masked), await maskedLines(after?.bytes, masked)];
    if (newLines.size > 0) masked.paths.add(file.path);
    for (const hunk of file.hunks) {
      let isClaimed = hunk.lines.some((line) => line[0] === '+' && line.includes('[masked private key]'));
      const key = { kind: 'private key', value: hunk.lines.filter((line) => line[0] === '+').join('\n') };
      hunk.lines = numberLines(hunk).map(({ line, number }) => {
        const replacement = (line[0] === '-' ? oldLines : newLines).get(number);
        if (replacement === undefined || line.includes('[masked ')) return line;
        if (line[0] === '+' && !isClaimed) {
          masked.claims.push({ claim: credentialClaim(key, file.path, number, replacement) });
          isClaimed = true;
        }
        return line[0] + replacement;
      });
    }
  }
}

/** The lines that masking changes in a file with a private key, by their number. */
async function maskedLines(bytes: Buffer | undefined, { values }: Masked): Promise<Map<number, string>> {
  const original = bytes ? plainText(bytes) : '';
  if (!original.includes('PRIVATE KEY')) return new Map();
  // With a prefix, a key's line that begins with `+` is not taken for a diff's.
  const lines = original.split('\n').map((line) => ` ${line}`);
  const { text, found } = await maskSecrets(lines.join('\n'));
  for (const { value } of found) values.push(value);
  return new Map(
    text.split('\n').flatMap((line, index) => (line === lines[index] ? [] : [[index + 1, line.slice(1)]])),
  );
}

function mayBeInKey(line: string): boolean {
  if (line.includes('PRIVATE KEY')) return true;
  if (line.length < 64) return false;
  // A run of 64 covers a whole block of 32, so few places need a look.
  for (let at = 0; at + 32 <= line.length; at += 32) {
    BASE64_BLOCK.lastIndex = at;
    if (BASE64_BLOCK.test(line)) return KEY_LINE.test(line);
  }
  return false;
}
