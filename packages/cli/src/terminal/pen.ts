import { pathToFileURL } from 'node:url';
import type { Env } from '@adv-review/adapters/types';
import { oneLine, splitCodeSpans, splitFences, splitListMarker } from '@adv-review/core';
import { Chalk, type ChalkInstance } from 'chalk';
import type { Capabilities } from './capabilities.ts';
import { withTilde } from './home.ts';
import { expandTabs, hanging, wrap } from './layout.ts';

type Style = (text: string) => string;

/** Narrow on purpose: globs and powers keep their stars. */
const STRONG = /(?<=^| )\*\*(\p{L}[^*]*)\*\*(?=$|[ .,:;])/u;
/** iTerm2 and VTE drop a longer one. */
const LONGEST_LINK = 2083;

/** Turns outside text into clean, wrapped, coloured lines. */
export class Pen {
  readonly ink: ChalkInstance;
  readonly color: boolean;
  private readonly links: boolean;
  /** Writes the home folder as `~`. */
  readonly shorten: Style;

  constructor({ color, links }: Capabilities, env?: Env) {
    this.ink = new Chalk({ level: color ? 1 : 0 });
    this.color = color;
    this.links = color && links;
    this.shorten = (text) => (env ? withTilde(text, env) : text);
  }

  link(href: string | undefined): (text: string) => string {
    const usable = this.links && href && href.length <= LONGEST_LINK;
    return (text) => (usable ? `\x1b]8;;${href}\x1b\\${text}\x1b]8;;\x1b\\` : text);
  }

  fileLink(path: string | undefined): (text: string) => string {
    return this.link(path && pathToFileURL(path).href);
  }

  /** Code spans are coloured, or keep their backticks where there is no colour. */
  inline(text: string, style: Style = String): string {
    if (!this.color) return oneLine(text);
    const { bold, cyan } = this.ink;
    const plain = (text: string) => text.split(STRONG).map((part, index) => (index % 2 ? bold : style)(part));
    return splitCodeSpans(oneLine(text))
      .flatMap(({ code, text }) => (code ? cyan(style(text)) : plain(text)))
      .join('');
  }

  /** Our own words. A model's keep their paths as it wrote them. */
  sentence(text: string, width: number, style?: Style): string[] {
    return wrap(this.inline(this.shorten(text), style), width);
  }

  /** Paragraphs, lists and fenced code. `label` runs into the first paragraph. */
  prose(text: string, width: number, label = ''): string[] {
    const { bold } = this.ink;
    const parts = splitFences(text);
    const runsIn = !!label && !!parts[0] && !parts[0].code && !splitListMarker(parts[0].text)[0];
    const lines = parts.flatMap((part, partIndex) => {
      const gap = partIndex ? [''] : [];
      if (part.code) return gap.concat(this.code(part.text, width, part.language));
      const text = part.text.split('\n').flatMap((line, lineIndex) => {
        const lead = runsIn && partIndex + lineIndex === 0 ? `${bold(label)} ` : '';
        return wrapItem(line, width, (rest) => lead + this.inline(rest, /^#+ /.test(rest) ? bold : undefined));
      });
      return gap.concat(text);
    });
    return label && !runsIn ? [...wrap(bold(label), width), ...lines] : lines;
  }

  /** Takes clean text. */
  code(text: string, width: number, language = ''): string[] {
    const { dim, green, red, cyan } = this.ink;
    const diffStyles: Record<string, Style> = language === 'diff' ? { '+': green, '-': red, '@': cyan } : {};
    return text.split('\n').flatMap((raw) => {
      const line = (diffStyles[raw.charAt(0)] ?? String)(expandTabs(raw));
      const rows = language === 'markdown' ? wrapItem(line, width - 2) : wrap(line, width - 2, { anywhere: true });
      return rows.map((row, index) => `${dim(index ? '┆' : '│')} ${row}`.trimEnd());
    });
  }
}

/** Wraps a line under its own indentation and list marker. */
function wrapItem(line: string, width: number, style: Style = String): string[] {
  const [marker, rest] = splitListMarker(line);
  const indent = marker.slice(-Math.floor(width / 2));
  return hanging(indent, wrap(style(rest), width - indent.length));
}
