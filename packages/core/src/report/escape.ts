import { clean, oneLine } from '../system/controls.ts';
import { type Segment, splitCodeSpans, splitFences, splitListMarker } from './markup.ts';

/** Each is escaped only where it could start something, since models read the report raw. */
const INLINE_MARKUP = new RegExp(
  [
    /\\(?![\p{L}\p{N} ])/u,
    /`/,
    /<(?!=? )/,
    /&(?=#?\w+;)/,
    /(?<=\])\(/,
    /(?<! )\*|\*(?! )/,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    /(?<! )~|~(?=~)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gu',
);
const MARKUP_OR_TILDE = new RegExp(`${INLINE_MARKUP.source}|~`, 'gu');
const BLOCK_MARKER = /^(?:[#>[=|:]|[-+](?![-+]?[\p{L}\p{N}]))|(?<=^\d+)[.)](?= |$)|(?<= )#(?=#*$)/gu;
/** What GitHub links by itself: addresses, mentions and references to issues. No backslash stops that. */
const SELF_LINKING = /:\/\/|www\.|@[\w.+-]|#\d|\bGH-\d/i;
/** As in `HEAD~1`, which a model would otherwise read with a backslash in it. */
const REVISION = /\w~\d/;
const HTML_OR_IMAGE = /<(?!=? |https?:\/\/)|(?<=!)\[/g;
/** A link that is not plainly closed, a definition or a bare address can each swallow a code span's backtick. */
const CUTS_SPANS = /\]\((?![^\s()`\\\]]*\))|\]:|(?:\/\/|www\.)(?:(?!\/\/|www\.)[^ \n`])*`/i;
const TABLE_RULE = /^[ \t>|:]*-[ \t|:-]*$/m;

/** Text for one line of Markdown. Its code spans survive; nothing else in it is markup. */
export function inlineText(text: string): string {
  const segments: Segment[] = [];
  for (const segment of splitCodeSpans(oneLine(text)).flatMap(quoteWords)) {
    const last = segments.at(-1);
    // The delimiters of two spans that touch would run together.
    if (last?.code === segment.code) last.text += segment.text;
    else if (segment.text) segments.push(segment);
  }
  // Some parsers let a tilde inside a code span close a strike-through that began before it.
  const markup = segments.some(({ code, text }) => code && text.includes('~')) ? MARKUP_OR_TILDE : INLINE_MARKUP;
  return segments
    .map((segment) => (segment.code ? codeSpan(segment.text) : segment.text.replace(markup, '\\$&')))
    .join('')
    .replace(BLOCK_MARKER, '\\$&');
}

/** Text of several lines. Paragraphs, lists and code survive. It may end in a fence, so give it lines of its own. */
export const blockText = (text: string): string =>
  escapeLines(text, (line) => {
    const [marker, rest] = splitListMarker(line);
    return (marker + inlineText(rest)).trimEnd();
  });

/** The same, set apart as somebody else's words. */
export const blockQuote = (text: string): string =>
  blockText(text)
    .replace(/^(?=.)/gm, ' ')
    .replace(/^/gm, '>');

/** An answer that is meant as Markdown. It keeps its layout and links, but loads no image and opens no HTML. */
export function answerText(text: string): string {
  // Entities, since a bare address would swallow a backslash.
  const defused = (part: string) => part.replace(HTML_OR_IMAGE, (found) => (found === '<' ? '&lt;' : '&#91;'));
  const prose = splitFences(text).flatMap((part) => (part.code ? [] : part.text.split('\n')));
  const outsideSpans = prose.map((line) => splitCodeSpans(line).map((part) => (part.code ? '`' : part.text)));
  const mayCut = CUTS_SPANS.test(outsideSpans.map((parts) => parts.join('')).join('\n'));
  const hasTable = prose.some((line) => TABLE_RULE.test(line));
  return escapeLines(text, (line) => {
    const segments = splitCodeSpans(line);
    const spansHold = !mayCut && !(hasTable && segments.some((part) => part.code && part.text.includes('|')));
    return segments
      .map((part) =>
        part.code
          ? codeSpan(spansHold ? part.text : defused(part.text))
          : defused(part.text).replace(/\\[^`]|[\\`]|~(?=~~)/g, (found) => (found[1] ? found : `\\${found}`)),
      )
      .join('');
  });
}

/** Parsers disagree on an escaped bar inside a code span, so a broken bar stands in for it. */
export const tableCell = (text: string): string => inlineText(text.replaceAll('|', '¦'));

export function codeSpan(text: string): string {
  const code = clean(text).replaceAll('\n', '\\n') || ' ';
  const taken = new Set(code.match(/`+/g));
  let delimiter = '`';
  while (taken.has(delimiter)) delimiter += '`';
  const pad = /^[` ]|[` ]$/.test(code) && code.trim() ? ' ' : '';
  return delimiter + pad + code + pad + delimiter;
}

/** GitHub draws these, or offers to commit them, instead of showing their text. */
const ACTIVE_LANGUAGE = /^(?:suggestion|mermaid|math|geojson|topojson|stl)/i;

export function fenced(text: string, language = ''): string {
  const code = clean(text).replace(/\n$/, '');
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  const info = /^[\w+#-]+$/.test(language) && !ACTIVE_LANGUAGE.test(language) ? language : '';
  return `${fence}${info}\n${code}\n${fence}`;
}

/** A link to a web page. Any other kind of address is shown as code. */
export function webLink(url: string, title = ''): string {
  const href = webAddress(url);
  if (!href) return codeSpan(url);
  const label = inlineText(title.replaceAll('[', '(').replaceAll(']', ')'));
  const destination = href.replace(/[()`\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return label ? `[${label}](${destination})` : `<${destination}>`;
}

export const webAddress = (url: string): string | undefined =>
  /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;

function escapeLines(text: string, escapeLine: (line: string) => string): string {
  return splitFences(text)
    .map((part) => (part.code ? fenced(part.text, part.language) : part.text.split('\n').map(escapeLine).join('\n')))
    .join('\n\n');
}

const needsQuoting = (text: string) => SELF_LINKING.test(text) || REVISION.test(text);

function quoteWords(segment: Segment): Segment[] {
  if (segment.code || !needsQuoting(segment.text)) return [segment];
  return segment.text.split(/( )/).flatMap((word) => {
    if (!needsQuoting(word)) return { text: word, code: false };
    const [, before = '', body = '', after = ''] = /^([("']*)(.*?)([)"'.,;:!?]{0,3})$/.exec(word) ?? [];
    return [
      { text: before, code: false },
      { text: body, code: true },
      { text: after, code: false },
    ];
  });
}
