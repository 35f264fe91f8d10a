import { isPlaceholderToken, looksRandom } from './placeholders.ts';
import type { Hit, Span } from './span.ts';

const MARKER_OR_BASE64 =
  /-{4,5} ?(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|[A-Za-z\d+/=]{16}[A-Za-z\d+/=]*/g;
/** What could be taken for base64 between a key's lines: escapes, a diff's marks, the armour's headers. */
const BETWEEN_LINES =
  /\\{1,4}[nrt]|^[ +-]?\+|\b(?:Proc-Type|DEK-Info): [\w,-]{1,60}|\b(?:Version|Comment): [^\n\\]{0,100}/gm;
/** How much may stand between two lines of a key: indentation, quotes, line numbers, `key.append(`. */
const MAX_GAP = 200;
const FULL_LINE = 40;
/** How DER and OpenSSH keys begin. */
const FIRST_LINE = /^(?:MI[IG]|MH[cQ]C|MC4C|b3BlbnNzaC1r)(?=.{20}|.*[a-z])/;
/** A key's last line can be short, and PGP adds a checksum. */
const LAST_LINE = /[^A-Za-z\d]{1,200}?(?<![A-Za-z\d+/=])(=?[A-Za-z\d+/]{1,39}={0,2})(?![A-Za-z\d+/=])/y;
const BEFORE_END = /[^A-Za-z\d]{0,200}(?:=[A-Za-z\d+/]{4}[^A-Za-z\d]{0,200})?END /y;

/** Finds the lines of PEM private keys, however they are quoted, and with either marker cut off. */
export function findPrivateKeys(text: string): Hit[] {
  if (!text.includes('PRIVATE KEY')) return [];
  // Of the same length, so that its offsets are those of the text.
  const plain = text.replace(BETWEEN_LINES, (noise) => ' '.repeat(noise.length)).replaceAll('\\/', '//');
  const hits: Hit[] = [];
  let lines: Span[] = [];
  let begun = false;
  let position = 0;

  const close = (ended: boolean) => {
    const markers = Number(begun) + Number(ended);
    if (markers > 0 && lines.some(({ start, end }) => isKeyLine(plain.slice(start, end), markers === 2))) {
      addKey(hits, text, [...lines, ...lastLines(plain, position)]);
    }
    lines = [];
    begun = false;
  };

  for (const { 0: token, 1: marker, index } of plain.matchAll(MARKER_OR_BASE64)) {
    if (index - position > MAX_GAP) close(false);
    if (marker) {
      close(marker === 'END');
      begun = marker === 'BEGIN';
    } else if (token.length >= FULL_LINE || token.endsWith('=') || FIRST_LINE.test(token) || looksRandom(token)) {
      // In a diff, the last line of the removed key stands before the first of the added one.
      if (lines.length > 0) lines.push(...lastLines(plain, position).filter(({ end }) => end < index));
      lines.push({ start: index, end: index + token.length });
    } else continue;
    position = index + token.length;
  }
  close(false);
  return hits;
}

/** Beside one marker only, as in code that parses keys, a line has to look the part. */
function isKeyLine(line: string, isEnclosed: boolean): boolean {
  if (FIRST_LINE.test(line)) return true;
  if (isEnclosed) return line.length >= FULL_LINE ? !isPlaceholderToken(line) : /\d.*\d/.test(line);
  return line.length >= FULL_LINE && /[G-Z]/.test(line) && looksRandom(line);
}

function lastLines(plain: string, from: number): Span[] {
  const lines: Span[] = [];
  LAST_LINE.lastIndex = from;
  while (lines.length < 2) {
    const line = LAST_LINE.exec(plain)?.[1];
    const end = LAST_LINE.lastIndex;
    BEFORE_END.lastIndex = end;
    if (!line || line === 'END' || !((line.endsWith('=') && line.length % 4 === 0) || BEFORE_END.test(plain))) break;
    lines.push({ start: end - line.length, end });
  }
  return lines;
}

/** In a diff, the removed and the added lines of one key are separate finds. */
function addKey(hits: Hit[], text: string, lines: Span[]): void {
  const signs = lines.map(({ start }, index) => {
    const gap = text.slice(lines[index - 1]?.end ?? Math.max(0, start - MAX_GAP), start);
    return index > 0 && !gap.includes('\n') ? undefined : gap.charAt(gap.lastIndexOf('\n') + 1);
  });
  // Beside a line that has no prefix at all, a leading `+` is base64.
  const isDiff = !signs.includes('');
  const seen = new Set<string>();
  lines.forEach((line, index) => {
    const sign = signs[index];
    const side = isDiff && (sign === '+' || sign === '-') ? sign : ' ';
    hits.push({ ...line, kind: 'private key', continues: sign === undefined || seen.has(side) });
    if (sign !== undefined) seen.add(side);
  });
}
