import { isNowhere, isPlaceholderPassword, isPlaceholderToken, looksDrawn } from './placeholders.ts';
import type { Hit, Span } from './span.ts';

const { raw } = String;

/** How far from a password the other settings of its connection may stand. */
const REACH = 300;
const KEY = '(?:account|access|api|app|application|shared|secret|auth|license|subscription)[ _-]?key';
// After a semicolon the value may itself begin with `=`, `>` or `:`.
const SETTING = new RegExp(
  raw`(?:(passw(?:or)?d|pwd|passphrase|(?<![a-z])pass)|secret|token|signature|${KEY})(?:\\?["'])?(=(?<=;[\w ]{1,40}=)(?! )| {0,40}(?:=>|[=:](?![=:])) {0,40})`,
  'gi',
);
const ASSIGNED = raw`(?:\\?["'])? {0,40}(?:=>|[=:]) {0,40}`;
const HOST_NAME = raw`(?:host(?:name|addr)?|server|data ?source|addr(?:ess)?|endpoint)`;
const HOST = new RegExp(
  raw`(?:${HOST_NAME}${ASSIGNED}(\\?["'])?(?:tcp:|\w{1,9}:\/\/)?|jdbc:[\w:]{1,30}\/\/)([\w.-]{1,100})|(?<![\w.-])([\w.-]{1,100}):\d{2,5},\w{1,20}=`,
  'gi',
);
const USER = new RegExp(raw`(?:user(?: ?id|name)?|uid)${ASSIGNED}(?:\\?["'])?([\w.@-]{1,60})`, 'i');
/** The settings that only a connection string has, and Redis's `host:port,`. */
const NEIGHBOUR = new RegExp(
  raw`(?<![\w.$-])(?:${HOST_NAME}|user(?: ?id|name)?|uid|database|dbname|initial catalog|driver|dsn|provider|port|ssl(?:mode)?|account(?:name|endpoint)?|\w{1,20}endpoint|url|client ?id|appid) ?=|jdbc:|:\d{2,5},\w{1,20}=`,
  'i',
);
/** Without quotes, `config.host` has a dot too. */
const REAL_HOST =
  /\.(?:com|net|org|io|co|dev|app|cloud|tech|internal|local|corp|lan|ai|au|br|ca|ch|cn|de|es|eu|fr|in|it|jp|nl|pl|ru|se|uk|us)$|^\d+(?:\.\d+){3}$/i;

const EXPRESSION = /^[-!&*@$]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[\w$]+)*(?:[[(<].*|[)\]};,.:!?|]*)$/;
const SPEAKS_OF_ONE = /pass|pwd|secret|token|key|credential|^(?:true|false|null|none|nil|undefined|string|required)\b/i;

/** The start of a setting's name, and the character before that. */
const LEAD = /(?<=([^\w ]?[\w ]{0,40}))/y;
const PATH = /^[/~]\w*\/|^\.{1,2}\//;
const TEST_PASSWORD = /p[a@][s$]+.{0,3}w[o0]rd/i;

const hostsIn = (around: string) =>
  [...around.matchAll(HOST)].map(([, quote, named, withPort]) => ({
    host: named ?? withPort ?? '',
    isQuoted: Boolean(quote),
  }));

/** In code and configuration, a name without quotes has to look like a host's. */
function realHostIn(around: string, isText: boolean): string | undefined {
  return hostsIn(around).find(({ host, isQuoted }) => (isQuoted || isText || REAL_HOST.test(host)) && !isNowhere(host))
    ?.host;
}

/** `isText` inside a connection string, where a word is seldom a variable. */
function isVariable(value: string, isText: boolean): boolean {
  if (!EXPRESSION.test(value)) return PATH.test(value);
  return isText ? SPEAKS_OF_ONE.test(value) && !/\d/.test(value) : !/\d.*\d/.test(value) || /[.([]/.test(value);
}

function secretAt(
  text: string,
  { 0: setting, 1: isPassword, 2: separator = '', index }: RegExpExecArray,
): Hit | undefined {
  // Any other secret counts only inside a connection string.
  if (!isPassword && separator.trim() !== '=') return undefined;
  const before = text.slice(Math.max(0, index - REACH), index);
  const lineBefore = before.slice(before.lastIndexOf('\n') + 1);
  LEAD.lastIndex = lineBefore.length;
  const lead = LEAD.exec(lineBefore)?.[1] ?? '';
  // A query's parameters have rules of their own.
  if (/^[?&]\w*$/.test(lead) || lineBefore.endsWith('&amp;')) return undefined;
  const afterSemicolon = separator.includes('=') && lead[0] === ';';
  const span = settingValueAt(text, index + setting.length, afterSemicolon);
  if (!span) return undefined;
  const value = text.slice(span.start, span.end);
  const isDrawn = looksDrawn(value);
  if (!isPassword && (!isDrawn || isPlaceholderToken(value))) return undefined;

  const after = text.slice(span.end, span.end + REACH);
  const line = `${lineBefore}${setting}; ${after.split('\n', 1)[0]}`;
  const isOnLine = separator.trim() === '=' && NEIGHBOUR.test(line);
  // A long string is joined from several lines.
  const isPiece = separator === '=' && /^["']/.test(lead) && after[0] === ';' && NEIGHBOUR.test(before + after);
  const isInString = isOnLine || isPiece;
  // Arguments and properties look much the same, but for their punctuation.
  const isCode = separator !== '=' || /^[,)]/.test(after) || /^[,(.] ?\w*$/.test(lead);
  const isText =
    isInString && (!isCode || hostsIn(line).some(({ host, isQuoted }) => !isQuoted && REAL_HOST.test(host)));
  const host = realHostIn(isOnLine ? line : `${before} ${after}`, isText);
  if (!isInString && !(host && isPassword)) return undefined;
  if (!span.isQuoted && !isDrawn && isVariable(value, isText)) return undefined;
  if (isPassword && isPlaceholderPassword(value, USER.exec(line)?.[1] ?? '', host ?? '')) return undefined;
  // With no real host to open, a password has to be more than one that a test would make up.
  const isMadeUp = !isText || (span.isQuoted && !afterSemicolon) || TEST_PASSWORD.test(value);
  if (!host && !isDrawn && isMadeUp) return undefined;
  return { start: span.start, end: span.end, kind: isPassword ? 'connection password' : 'connection key' };
}

/**
 * Finds a secret by the settings around it: in a connection string of any dialect (`Server=a;Password=b`,
 * `host=a password=b`, `a:6379,password=b`), or beside a real host's name in code or configuration.
 */
export function findConnectionSecrets(text: string): Hit[] {
  return [...text.matchAll(SETTING)].flatMap((match) => secretAt(text, match) ?? []);
}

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
function settingValueAt(text: string, at: number, afterSemicolon: boolean): (Span & { isQuoted: boolean }) | undefined {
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
