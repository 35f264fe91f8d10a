import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../model/context.ts';

/** The most text that one review takes. */
export const MAX_TEXT_BYTES = 100_000_000;

const READ_FAULTS: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  ENOTDIR: 'does not exist. Check the path.',
  EISDIR: 'is a folder. Name a text file.',
  EACCES: 'cannot be read: permission denied.',
};

/** How bytes that are not UTF-8 are shown: `caf⟦E9⟧`. */
export const SPELLED_BYTES = /⟦(?:[89A-F][\dA-F])+⟧/;

/** Loses no byte and guesses no encoding: in a line that is not UTF-8, each byte past ASCII is spelled in hex. */
export function decodeUtf8(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[\x80-\xff][^\n]*/g, (rest) => {
    const line = Buffer.from(rest, 'latin1');
    const spell = (run: string) => `⟦${Buffer.from(run, 'latin1').toString('hex').toUpperCase()}⟧`;
    return isUtf8(line) ? line.toString() : rest.replace(/[\x80-\xff]+/g, spell);
  });
}

/** The encoding that a BOM names. Without one it is UTF-8. */
export function encodingOf(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  return mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
}

/** Decodes UTF-8, or UTF-16 by its BOM, which is dropped. */
export function decodeBytes(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  return encoding === 'utf-8' ? decodeUtf8(bytes).replace(/^\uFEFF/, '') : new TextDecoder(encoding).decode(bytes);
}

export const NUL_SIGN = '␀';

/** A version of a file, with the line numbers that git gives it. */
export function plainText(bytes: Buffer): string {
  return decodeBytes(bytes).replaceAll('\r\n', '\n').replaceAll('\0', NUL_SIGN);
}

export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Undoes `decodeBytes`: the text in the encoding of `original`, with its BOM. */
export function encodeLike(text: string, original: Buffer | null): Buffer {
  const encoding = original && encodingOf(original);
  if (encoding?.startsWith('utf-16')) {
    const bytes = Buffer.from(`\uFEFF${text}`, 'utf16le');
    return encoding === 'utf-16be' ? bytes.swap16() : bytes;
  }
  const whole = original?.toString('utf8', 0, 3) === '\uFEFF' ? `\uFEFF${text}` : text;
  if (!original || isUtf8(original)) return Buffer.from(whole);
  const pieces = whole.split(new RegExp(`(${SPELLED_BYTES.source})`));
  return Buffer.concat(
    pieces.map((piece, at) => (at % 2 ? Buffer.from(piece.slice(1, -1), 'hex') : Buffer.from(piece))),
  );
}

/** Text as it would be had it been saved without a BOM and with LF line ends. */
export function cleanText(text: string): string {
  const body = text.replace(/^\uFEFF/, '');
  // Among other line ends a lone CR is content: git does not count it either.
  return body.replace(body.includes('\n') ? /(?<!\r)\r+\n/g : /\r/g, '\n');
}

/** Prose in another encoding could not be read, and is refused. Code, and so a diff, is mostly ASCII in any. */
export function decodeText(bytes: Buffer, name: string, isCode = false): string {
  const text = decodeBytes(bytes);
  if (text.startsWith('%PDF-')) throw new InputError(`${name} is a PDF. Export it as text or Markdown.`);
  if (text.includes('\0')) throw new InputError(`${name} is binary, not text. Save it as UTF-8 text.`);
  if (!isCode && encodingOf(bytes) === 'utf-8' && !isUtf8(bytes) && !/^\S*@@+ -\d/m.test(text)) {
    const line = text.slice(0, text.search(SPELLED_BYTES)).split('\n').length;
    throw new InputError(`${name} is in another encoding than UTF-8 (first on line ${line}). Save it as UTF-8.`);
  }
  return cleanText(text);
}

export function readTextFile(path: string, maxBytes = MAX_TEXT_BYTES, isCode = false): string {
  let bytes: Buffer;
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size > maxBytes) throw tooLarge(path, maxBytes);
    bytes = readStart(path, maxBytes + 1);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new InputError(`${path} ${READ_FAULTS[code] ?? `cannot be read (${code}).`}`);
  }
  if (bytes.length > maxBytes) throw tooLarge(path, maxBytes);
  return decodeText(bytes, path, isCode);
}

/** Reads in pieces, since a pipe has no size and may have no end. Each is overwritten by the next. */
export function* readPieces(path: string, maxBytes = Number.POSITIVE_INFINITY): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.min(maxBytes, 1 << 16));
    for (let left = maxBytes; left > 0; ) {
      const length = readSync(descriptor, buffer, 0, Math.min(left, buffer.length), null);
      if (length === 0) break;
      yield buffer.subarray(0, length);
      left -= length;
    }
  } finally {
    closeSync(descriptor);
  }
}

export function readStart(path: string, maxBytes: number): Buffer {
  return Buffer.concat(Array.from(readPieces(path, maxBytes), (piece) => Buffer.from(piece)));
}

export function tooLarge(name: string, maxBytes: number): InputError {
  const limit = maxBytes < 1e6 ? `${maxBytes} bytes` : `${Math.round(maxBytes / 1e6)} MB`;
  const advice = maxBytes < MAX_TEXT_BYTES ? 'Send less, or use `adv-review review`, which splits it.' : 'Send less.';
  return new InputError(`${name} is too large: the limit is ${limit}. ${advice}`);
}
