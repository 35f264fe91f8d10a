import { pathToFileURL } from 'node:url';
import { splitCodeSpans, splitFences, splitListMarker } from '@adv-review/core/report/markup';
import { oneLine } from '@adv-review/core/system/controls';
import { Chalk, type ChalkInstance } from 'chalk';
import type { Capabilities } from './capabilities.ts';
import { expandTabs, hanging, type StyledText, wrap } from './layout.ts';

type Style = StyledText['style'];

/** Narrow on purpose: globs and powers keep their stars. */
const STRONG = /(?<=^| )\*\*(\p{L}[^*]*)\*\*(?=$|[ .,:;])/u;
/** iTerm2 and VTE drop a longer one. */
const LONGEST_LINK = 2083;

/** Turns outside text into clean, wrapped, coloured lines. */
export class Pen {
  readonly ink: ChalkInstance;
  readonly color: boolean;
  private readonly links: boolean;

  constructor({ color, links }: Capabilities) {
    this.ink = new Chalk({ level: color ? 1 : 0 });
    this.color = color;
    this.links = color && links;
  }

  link(href: string | undefined): (text: string) => string {
    const usable = this.links && href && href.length <= LONGEST_LINK;
    return (text) => (usable ? `\x1b]8;;${href}\x1b\\${text}\x1b]8;;\x1b\\` : text);
  }

  fileLink(path: string | undefined): (text: string) => string {
    return this.link(path && pathToFileURL(path).href);
  }

  /** Code spans are coloured, or keep their backticks where there is no colour. */
  pieces(text: string, style?: Style): StyledText[] {
    const line = oneLine(text);
    if (!this.color) return [{ text: line }];
    const code = (text: string) => this.ink.cyan(style ? style(text) : text);
    return splitCodeSpans(line).flatMap((segment): StyledText[] =>
      segment.code
        ? [{ text: segment.text, style: code }]
        : segment.text.split(STRONG).map((text, index) => ({ text, style: index % 2 ? this.ink.bold : style })),
    );
  }

  sentence(text: string, width: number, style?: Style): string[] {
    return wrap(this.pieces(text, style), width);
  }

  /** Paragraphs, lists and fenced code. `lead` runs into the first paragraph. */
  prose(text: string, width: number, lead?: StyledText): string[] {
    const parts = splitFences(text);
    const runsIn = !!lead && !!parts[0] && !parts[0].code && !splitListMarker(parts[0].text)[0];
    const lines = parts.flatMap((part, partIndex) => {
      const gap = partIndex ? [''] : [];
      if (part.code) return gap.concat(this.code(part.text, width, part.language));
      const text = part.text.split('\n').flatMap((line, lineIndex) => {
        const [marker, rest] = splitListMarker(line);
        const indent = marker.slice(-Math.floor(width / 2));
        const first = runsIn && partIndex + lineIndex === 0 ? [lead, { text: ' ' }] : [];
        const style = /^#+ /.test(rest) ? this.ink.bold : undefined;
        return hanging(indent, wrap([...first, ...this.pieces(rest, style)], width - indent.length));
      });
      return gap.concat(text);
    });
    return lead && !runsIn ? [...wrap([lead], width), ...lines] : lines;
  }

  /** Takes clean text. */
  code(text: string, width: number, language = ''): string[] {
    const { dim, green, red, cyan } = this.ink;
    const diffStyles: Record<string, Style> = { '+': green, '-': red, '@': cyan };
    return text.split('\n').flatMap((line) => {
      const style = language === 'diff' ? diffStyles[line.charAt(0)] : undefined;
      const rows = wrap([{ text: expandTabs(line), style }], width - 2, { anywhere: language !== 'markdown' });
      return rows.map((row, index) => `${dim(index ? '┆' : '│')} ${row}`.trimEnd());
    });
  }
}
