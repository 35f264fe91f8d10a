// A secret file that git tracks is part of the work. What can safely be shown of its change is reviewed, and the rest rules out SHIP.

import { LINK_MODE } from '../../git/disk.ts';
import { numberLines } from '../../git/hunks.ts';
import type { DiffFile, Hunk } from '../../model/target.ts';
import { isSecretFile, type SettingsFormat, settingsFormat } from '../../secrets/files.ts';
import { maskSettings } from '../../secrets/settings.ts';
import { plainText } from '../../system/text.ts';
import { LARGE_BYTES } from './data.ts';
import { createBudget } from './patch.ts';
import { addRemark, reread } from './reread.ts';
import { type DiffSource, readSides } from './sides.ts';

const PUBLIC_BLOCK = /^-----BEGIN (CERTIFICATE|PUBLIC KEY)-----\n[A-Za-z\d+/=\n]*-----END \1-----$/gm;

/** Each side's lines as they may be shown, from line `start` on. */
type Side = { start: number; original: string[]; lines: (string | undefined)[] };

/** Returns the values that were masked for their names. Never print or store these. */
export async function showSecretFiles(source: DiffSource, files: DiffFile[]): Promise<string[]> {
  const values: string[] = [];
  const edited = files.filter((file) => needsReview(file) && !showWithoutContent(file) && mayBeShown(file));
  for (const { file, before, after } of await readSides(source, edited, LARGE_BYTES)) {
    if (!after || Math.max(before.size, after.size) > LARGE_BYTES) continue;
    if (file.binary) {
      const copy = { ...file, skip: undefined };
      await reread(source, [copy], createBudget());
      if (copy.skip) continue;
      file.hunks = copy.hunks;
    }
    const [old, now] = [before, after].map(({ bytes }) => maskSide(plainText(bytes), 1, formatOf(file), values));
    const masked = file.hunks.map((hunk) => maskHunk(hunk, old, now));
    show(file, masked);
  }
  markWithheld(files);
  return values;
}

/** The same for a diff that is all we have. A hunk that may begin inside a value cannot be shown. */
export function showSecretFilesInDiff(files: DiffFile[]): string[] {
  const values: string[] = [];
  for (const file of files) {
    // Without git's ids, nothing says that the file is tracked.
    if (!needsReview(file) || showWithoutContent(file) || !mayBeShown(file) || !file.newId || file.binary) continue;
    const maskAlone = (hunk: Hunk) => {
      const opening = hunk.lines.find((line) => line.trim() && !line.startsWith(' #')) ?? '';
      if (hunk.newStart > 1 && !/^ [^\s=]+ *=/.test(opening.replace('export ', ''))) return undefined;
      const side = (sign: string, start: number) => {
        const text = hunk.lines.flatMap((line) => (line[0] === sign ? [] : line.slice(1))).join('\n');
        return maskSide(text, start, formatOf(file), values);
      };
      return maskHunk(hunk, side('+', hunk.oldStart), side('-', hunk.newStart));
    };
    show(file, file.hunks.map(maskAlone));
  }
  markWithheld(files);
  return values;
}

const needsReview = ({ skip, isUntracked, oldId, isExempt }: DiffFile) =>
  skip === 'secret' && !isExempt && (!isUntracked || oldId !== undefined);

const mayBeShown = ({ isDisguised, newMode }: DiffFile) => !isDisguised && newMode !== LINK_MODE;

function formatOf({ path, oldPath }: DiffFile): SettingsFormat | undefined {
  const formats = new Set([path, oldPath].filter(isSecretFile).map(settingsFormat));
  return formats.size === 1 ? [...formats][0] : undefined;
}

/** To delete a file, stop tracking it, or only rename it says all in the header. */
function showWithoutContent(file: DiffFile): boolean {
  const isOnlyMoved = file.change === 'renamed' && !file.newId && !file.binary && file.hunks.length === 0;
  if (file.change !== 'deleted' && !file.isUntracked && !isOnlyMoved) return false;
  addRemark(file, 'secret file: its content is withheld');
  show(file, []);
  return true;
}

/** A file of another format is shown only if it holds nothing but certificates and public keys. */
function maskSide(text: string, start: number, format: SettingsFormat | undefined, values: string[]): Side {
  const original = text.split('\n');
  if (!format) return { start, original, lines: text.replace(PUBLIC_BLOCK, '').trim() ? [] : original };
  const masked = maskSettings(text, format);
  for (const value of masked.values) values.push(value);
  return { start, original, lines: masked.lines };
}

function maskHunk(hunk: Hunk, old?: Side, now?: Side): Hunk | undefined {
  const lines: string[] = [];
  for (const { line, number } of numberLines(hunk)) {
    const side = line[0] === '-' ? old : now;
    const at = number - (side?.start ?? 0);
    const shown = side?.original[at] === line.slice(1) ? side.lines[at] : undefined;
    if (shown === undefined) return undefined;
    lines.push(line[0] + shown);
  }
  return { ...hunk, lines };
}

function show(file: DiffFile, hunks: (Hunk | undefined)[]): void {
  if (hunks.includes(undefined)) return;
  Object.assign(file, { skip: undefined, isClean: false, unsent: file.hunks, hunks });
}

function markWithheld(files: DiffFile[]): void {
  for (const file of files.filter(needsReview))
    file.gap ??= 'is a secret file whose change cannot be shown safely, and was not reviewed. Check it yourself.';
}
