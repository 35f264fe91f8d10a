import { looksDrawn } from './placeholders.ts';
import type { Span } from './span.ts';

const QUOTED = /(\\?["'`]|&quot;)(?!\1)([^\r\n]{1,200}?)(?<!\1)\1(?!\1\w)/y;
/** ODBC's quotes. */
const BRACED = /(\{)((?:[^\r\n}]|\}\}){1,200})\}(?=[;"'\s]|$)/y;
const BARE = /[^\s"'`]{1,200}/y;
/** Between semicolons a value may hold spaces. */
const UP_TO_SEMICOLON = /[^;\r\n"'`=]{1,200}(?=;)|[^;\s"'`]{1,200}(?=;)/y;
/** Where a value without quotes ends: at the next setting, a tag or an escape. */
const BARE_END =
  /;(?![^\s"'`\\;<)])|;(?=[\w ]{1,30}=)|,(?=\w{1,30}=|\s|$)|<\/\w|\\[nr]?(?=["'`\s]|$)|\\[nr](?=\w{1,30}=)/;
/** Between two quotes that belong to different strings. */
const JOINING = /^[\s+,;).&|%"'`]|[\s+.&]["'`]?$/;
const INTERPOLATED = /^[\w$.[\]()'" :?{}]+$/;

/** The value of the setting whose name ends at `at`, by the quoting of whichever dialect it is in. */
export function settingValueAt(
  text: string,
  at: number,
  afterSemicolon: boolean,
): (Span & { isQuoted: boolean }) | undefined {
  const match = (pattern: RegExp) => {
    pattern.lastIndex = at;
    return pattern.exec(text) ?? [];
  };
  const [, quote, inside] = match(text[at] === '{' ? BRACED : QUOTED);
  if (quote && inside) {
    const isCode = (quote === '{' ? INTERPOLATED : JOINING).test(inside) && (/\s/.test(inside) || !looksDrawn(inside));
    const start = at + quote.length;
    return isCode ? undefined : { start, end: start + inside.length, isQuoted: true };
  }
  const [word = ''] = match(BARE);
  const cut = text.slice(at, at + word.length + 32).search(BARE_END);
  const delimited = afterSemicolon ? match(UP_TO_SEMICOLON)[0]?.trimEnd() : undefined;
  const length = delimited?.length ?? (cut === -1 ? word.length : Math.min(cut, word.length));
  return length > 0 ? { start: at, end: at + length, isQuoted: false } : undefined;
}
