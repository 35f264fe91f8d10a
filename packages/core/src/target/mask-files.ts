import type { Claim } from '../result.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { credentialClaim } from './leaks.ts';
import { plainText } from './reread.ts';
import { KEY_LINE } from './scrub.ts';
import { readSides, type Source } from './sides.ts';
import type { DiffFile, Hunk } from './types.ts';

interface Masked {
  secrets: Claim[];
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

/** Masks the hunks in place. */
export async function maskFiles(source: Source, changed: DiffFile[]): Promise<Masked> {
  const unsent = changed.flatMap((file) =>
    file.unsent ? { ...file, hunks: file.unsent, skip: 'unsent', isClean: false } : [],
  );
  const files = [...changed, ...unsent];
  const masked: Masked = { secrets: [], values: [], paths: new Set() };
  const unchecked = files.flatMap((file) => (file.isClean ? [] : file.hunks));
  if (!(await isClean({ hunks: unchecked }))) await maskHunks(files, masked);
  await maskCutKeys(source, files, masked);
  return masked;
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
    let numbers: number[] | undefined;
    for (let hit = found[next]; hit && hit.line <= end + 1; hit = found[++next]) {
      const index = hit.line - 1 - start;
      const line = hunk.lines[index] ?? '';
      const key = `${file.path}\0${hit.value}`;
      masked.values.push(hit.value);
      if (line[0] !== '-') masked.paths.add(file.path);
      if (line[0] !== '+' || claimed.has(key)) continue;
      claimed.add(key);
      numbers ??= lineNumbers(hunk);
      // The rest of a secret file's line may be secret too.
      const quote = file.skip ? `[masked ${hit.kind}]` : line.slice(1);
      masked.secrets.push(credentialClaim(hit.kind, file.path, numbers[index] ?? 1, quote));
    }
    start = end + 1;
  }
}

/** A hunk can show part of a private key without its markers: only the whole file tells. */
async function maskCutKeys(source: Source, files: DiffFile[], masked: Masked): Promise<void> {
  const suspects = files.filter(({ oldId, skip, hunks, isClean }) => oldId && !skip && !isClean && mayCutKey(hunks));
  for (const { file, before, after } of await readSides(source, suspects)) {
    const [oldLines, newLines] = [await maskedLines(before.bytes, masked), await maskedLines(after?.bytes, masked)];
    if (newLines.size > 0) masked.paths.add(file.path);
    for (const hunk of file.hunks) {
      const numbers = lineNumbers(hunk);
      let isClaimed = hunk.lines.some((line) => line[0] === '+' && line.includes('[masked private key]'));
      hunk.lines = hunk.lines.map((line, index) => {
        const number = numbers[index] ?? 0;
        const replacement = (line[0] === '-' ? oldLines : newLines).get(number);
        if (replacement === undefined || line.includes('[masked ')) return line;
        if (line[0] === '+' && !isClaimed) {
          masked.secrets.push(credentialClaim('private key', file.path, number, replacement));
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

/** Of a removed line in the old file, of any other in the new. */
function lineNumbers({ oldStart, newStart, lines }: Hunk): number[] {
  let [oldLine, newLine] = [oldStart, newStart];
  return lines.map((line) => {
    if (line[0] === ' ') oldLine++;
    return line[0] === '-' ? oldLine++ : newLine++;
  });
}
