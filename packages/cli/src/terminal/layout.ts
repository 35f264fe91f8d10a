import { stripControls } from '@adv-review/core/system/controls';
import { eastAsianWidth } from 'get-east-asian-width';

/** Plain text and how to colour it. Text is measured and cut before it is coloured. */
export interface StyledText {
  text: string;
  style?: (text: string) => string;
}

const TAB_STOP = 4;
const ONE_CELL_EACH = /^[ -~·…–│]*$/;
const INVISIBLE = /^[\p{Mark}\p{Default_Ignorable_Code_Point}]+$/u;
const EMOJI = /\p{Emoji_Presentation}|\p{Emoji}\ufe0f/u;

let segmenter: Intl.Segmenter | undefined;

function graphemes(text: string): string[] {
  if (ONE_CELL_EACH.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  const segments = segmenter;
  // Node 20 copies the whole input for each segment, so a long line goes in word by word.
  return (text.match(/[^ ]{1,256} ?| /gu) ?? []).flatMap((word) =>
    Array.from(segments.segment(word), ({ segment }) => segment),
  );
}

function cells(grapheme: string): number {
  if (grapheme.length === 1 && grapheme < '\x7f') return 1;
  if (INVISIBLE.test(grapheme)) return 0;
  return EMOJI.test(grapheme) ? 2 : eastAsianWidth(grapheme.codePointAt(0) ?? 0);
}

/** How many columns a line takes, whatever its colours. */
export const widthOf = (text: string): number =>
  graphemes(stripControls(text)).reduce((sum, grapheme) => sum + cells(grapheme), 0);

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(width - widthOf(text), 0));

export function expandTabs(line: string): string {
  return line.replace(/([^\t]*)(\t|$)/g, (_, before: string, tab: string) =>
    tab ? before + ' '.repeat(TAB_STOP - (widthOf(before) % TAB_STOP)) : before,
  );
}

export function truncated(text: string, width: number): string {
  return widthOf(text) <= width ? text : `${wrap([{ text }], width - 1, { anywhere: true })[0]}…`;
}

/** Breaks one line at spaces and between wide characters. With `anywhere`, each line is filled and keeps its spaces. */
export function wrap(pieces: StyledText[], width: number, { anywhere = false } = {}): string[] {
  const text = pieces.map((piece) => piece.text).join('');
  const ranges: [start: number, end: number][] = [];
  let [start, offset, used] = [0, 0, 0];
  let chance = { offset: 0, used: 0 };
  for (const grapheme of graphemes(text)) {
    const size = cells(grapheme);
    const hangs = grapheme === ' ' && !anywhere;
    if (anywhere || (size === 2 && !/\p{P}/u.test(grapheme))) chance = { offset, used };
    while (!hangs && used + size > width && offset > start) {
      const at = chance.offset > start ? chance : { offset, used };
      ranges.push([start, at.offset]);
      start = at.offset;
      used -= at.used;
    }
    offset += grapheme.length;
    used += size;
    if (hangs) chance = { offset, used };
  }
  ranges.push([start, offset]);
  return ranges.map(([from, to]) =>
    painted(pieces, from, anywhere ? to : from + text.slice(from, to).trimEnd().length),
  );
}

function painted(pieces: StyledText[], from: number, to: number): string {
  let line = '';
  let offset = 0;
  for (const { text, style } of pieces) {
    if (offset >= to) break;
    const part = text.slice(Math.max(from - offset, 0), to - offset);
    if (part) line += style ? style(part) : part;
    offset += text.length;
  }
  return line;
}

/** Puts `lead` before the first line, and as much space before the others. */
export function hanging(lead: string, lines: string[]): string[] {
  const indent = ' '.repeat(widthOf(lead));
  return lines.map((line, index) => (index === 0 ? lead + line : line && indent + line));
}
