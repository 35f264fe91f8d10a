import { looksRandom } from './placeholders.ts';
import type { Hit, Span } from './span.ts';

const MARKER_OR_BASE64 = /-{4,5} ?(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|[A-Za-z\d+/=]{16,}/g;
/** What may stand between a key's lines, besides punctuation: escapes, a diff's marks, the armour's headers. */
const BETWEEN_LINES =
  /\\{1,4}[nrt]|&#(?:10|13|xA|xD);|^@@ [-+\d, ]{1,60} @@|^[ +-]?\+|\bb(?=["'])|\b(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}/gm;
/** A key's last line is short, and PGP adds a checksum. */
const LAST_LINE = /[^A-Za-z\d]{1,200}?(?<![A-Za-z\d+/=])(=?[A-Za-z\d+/]{1,15}={0,2})(?![A-Za-z\d+/=])/y;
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
    if ((begun || ended) && lines.some((line) => isKeyLine(plain.slice(line.start, line.end)))) {
      addKey(hits, text, lines);
    }
    lines = [];
    begun = false;
  };
  const adjoins = (index: number) => !/[A-Za-z\d]/.test(plain.slice(position, index));
  const takeLastLines = () => {
    for (let taken = 0; taken < 2 && lines.length > 0; taken++) {
      LAST_LINE.lastIndex = position;
      const last = LAST_LINE.exec(plain)?.[1];
      const end = LAST_LINE.lastIndex;
      BEFORE_END.lastIndex = end;
      if (!last || last === 'END' || !(last.endsWith('=') || BEFORE_END.test(plain))) return;
      lines.push({ start: end - last.length, end });
      position = end;
    }
  };

  for (const { 0: token, 1: marker, index } of plain.matchAll(MARKER_OR_BASE64)) {
    if (!adjoins(index)) takeLastLines();
    if (!adjoins(index)) close(false);
    if (marker) {
      close(marker === 'END');
      begun = marker === 'BEGIN';
    } else {
      lines.push({ start: index, end: index + token.length });
    }
    position = index + token.length;
  }
  takeLastLines();
  close(false);
  return hits;
}

/** A full line of random base64, or the way that DER and OpenSSH keys begin. */
const isKeyLine = (line: string) =>
  /^(?:M[IHC]|b3BlbnNzaC1r)/.test(line) ? new Set(line).size > 9 : line.length >= 40 && looksRandom(line);

/** In a diff, the removed and the added lines of one key are two finds. */
function addKey(hits: Hit[], text: string, lines: Span[]): void {
  let previous: string | undefined;
  for (const line of lines) {
    const sign = /\n([+-])[^\n]*$/.exec(text.slice(Math.max(0, line.start - 80), line.start))?.[1] ?? '';
    const sameLine = previous !== undefined && !text.slice(hits.at(-1)?.end, line.start).includes('\n');
    hits.push({ ...line, kind: 'private key', continues: sameLine || sign === previous });
    if (!sameLine) previous = sign;
  }
}
