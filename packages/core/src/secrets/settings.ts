// In a file that exists to hold credentials, a name is reason enough to mask a value.

import { isDistinctive } from './copies.ts';
import type { SettingsFormat } from './files.ts';
import { isName, looksRandom, wordShare } from './placeholders.ts';
import type { Span } from './span.ts';

const MASKED_VALUE = '[masked secret value]';

/** These are matched against a name's words, in lower case with spaces between. */
const SURE = /secret|passw|pass ?phrase|token(?!iz)|credential|(api|access|private) ?key|mnemonic/;
const LIKELY =
  /(key|pass|pwd|auth)s?\b|\b(pw|psk|pin|otp|totp|pat|sas|sig|salt|pepper|seed|dsn|jwt|hmac|bearer|cookie|creds?|signature|licen[cs]e|webhook|authorization|conn(ection)? ?str(ing)?)\b/;
/** A last word that makes the value a fact about a secret. */
const ABOUT =
  / (ttl|timeout|length|size|days|hours|minutes|seconds|expiry|expires|enabled|required|type|algorithm|names?|arn|path|file|dir|version|rotation|count|policy|mode|provider|method|domain|host|port|region|issuer|audience|header|limit)$|^(max|min|num) |\b(o?auth|token) (ur[il]|endpoint)$/;
const IDENTIFIER = /\b(ids?|ami|arn|sha( \d+)?|tag|image|digest|commit|version|ref)$/;

const ASSIGNMENT =
  /(?<![\w.-])(?:(--[\w-]{1,80})[ \t]+(?!-)|([\w.-]{1,200})(?:\\?["'])?(?:\[\])?[ \t]*(?:=|:(?=[\s"'\\])|(?<=["']):)[ \t]*)/g;
const NAME_FIELD = /\b(?:name|key)"?\s*[=:]\s*"([^"\n]*)"/gi;
const URL_LOGIN = /(?<=:\/\/[^\s:/@"']{0,200}:)[^\s"']{1,500}(?=@)|(?<=:\/\/)[^\s:/@"']{16,500}(?=@)/g;
/** A value of one word, too short to be told by its randomness, that is no path or variable. */
const SHORT_VALUE = /(?<==[ \t]{0,40}["']?)(?![$/~.[{(<]|\w+:\/\/)[^\s"']{8,40}(?=["']?[ \t]*(?:#.*)?$)/gm;
const PLAIN_WORDS = /^\d*(?:[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*|[A-Z]*)\d*$/;
const RESOURCE_ID = /^[a-z]+-(?:[\da-f]{8}|[\da-f]{17})$/;
const COMMENT = /(?<=^|\s)(?:[#;]|\/\/\s|\/\*).*/gm;
const QUOTED = /"(?:\\[\s\S]|[^"\\])*"|'[^']*'|`[^`]*`/y;
const NO_SECRET = /^(true|false|null|""|''|["']?\$\{\w+\??\}["']?|),?\s*$/;

const UNDERSTOOD =
  /^\s*((export +)?[^\s=]{1,200}\s*=(?!=?\s*$)|(export +)?[\w.-]{1,31}\s*=$|[#;]|\/\/\s|\/\*.*\*\/$|\[[\w .:-]+\]$|([{}[\](),:]\s*)*$|([{[]\s*)*("|(true|false|-?[\d.]+),?$|[\w-]+\s*=)|[A-Z_][A-Z\d_]*=$)/;
const DIRENV = /^\s*(use|layout|dotenv\w*|source\w*|PATH_add|path_add|watch_\w+|strict_env|unset|if|then|else|fi)\b/;

const wordsOf = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+|(?<=[A-Za-z])(?=\d)/g, ' ').toLowerCase();
/** Random letters can fall into the pattern of words, but seldom into ones that could be said. */
const isPlainPiece = (piece: string) =>
  piece.length < 6 || (PLAIN_WORDS.test(piece) && (piece.length < 8 || /^\d+$/.test(piece) || isSpoken(piece)));
const isSpoken = (piece: string) => wordShare(piece.replace(/\d/g, '')) > 0.75;
const isSecretName = (words: string) => (SURE.test(words) || LIKELY.test(words)) && !ABOUT.test(words);

interface MaskedSettings {
  /** Line for line. One that is no setting, and so could be anything, is undefined. */
  lines: (string | undefined)[];
  /** The credentials that are worth masking in other files too. Never print or store these. */
  values: string[];
}

/** A value's parts that must go. `isUnclear` when its end cannot be told, or when it would hide a command. */
interface Value extends Span {
  parts?: Span[];
  isUnclear?: boolean;
}

export function maskSettings(text: string, format: SettingsFormat): MaskedSettings {
  const MASKED = 1;
  const UNCLEAR = 2;
  const marks = new Uint8Array(text.length);
  const values: string[] = [];
  const mask = ({ start, end }: Span) => {
    for (let at = start; at < end; at++) marks[at] ||= MASKED;
  };
  let covered = 0;
  for (const { 0: lead, 1: flag, 2: name = flag ?? '', index } of text.matchAll(ASSIGNMENT)) {
    const words = /^value$/i.test(name) ? nameBeside(text, index) : wordsOf(name);
    if (index < covered || !isSecretName(words)) continue;
    const value = readValue(text, index + lead.length, format, isCommentedOut(text, index));
    if (NO_SECRET.test(text.slice(value.start, value.end))) continue;
    covered = value.end;
    if (value.isUnclear) marks.fill(UNCLEAR, value.start, value.end);
    for (const part of value.parts ?? [value]) {
      mask(part);
      const [, bare = ''] = /^["']?([^\s"'()]+)["']?(\s+#.*|\s*)$/.exec(text.slice(part.start, part.end)) ?? [];
      if (SURE.test(words) && isDistinctive(bare)) values.push(bare);
    }
  }
  for (const span of findUnnamed(text, format)) mask(span);

  let start = 0;
  const lines = text.split('\n').map((line) => {
    const own = marks.subarray(start, start + line.length);
    start += line.length + 1;
    let shown = '';
    for (const [at, mark] of own.entries()) shown += !mark ? line[at] : own[at - 1] ? '' : MASKED_VALUE;
    const rest = shown.replace(MASKED_VALUE, '""').trimEnd();
    const isUnderstood = UNDERSTOOD.test(rest) || (format === 'shell' && DIRENV.test(rest));
    return isUnderstood && !own.includes(UNCLEAR) ? shown : undefined;
  });
  return { lines, values };
}

const lineStart = (text: string, at: number) => text.slice(Math.max(0, at - 300), at).replace(/^[\s\S]*\n/, '');
const isCommentedOut = (text: string, at: number) => /^\s*([#;]|\/\/\s)/.test(lineStart(text, at));

/** For `{ name = "DB_PASSWORD", value = "…" }`. */
function nameBeside(text: string, at: number): string {
  const object =
    (/[^{}]*$/.exec(text.slice(Math.max(0, at - 300), at))?.[0] ?? '') +
    text.slice(at, at + 1000).split(/\}\s*[,\]\n]/)[0];
  return [...object.matchAll(NAME_FIELD)].map(([, name = '']) => wordsOf(name)).find(isSecretName) ?? '';
}

function readValue(text: string, from: number, format: SettingsFormat, isComment: boolean): Value {
  const endOf = (pattern: RegExp, at: number) => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : undefined;
  };
  const lineEnd = (at: number) => endOf(/(?:.*\\\n)*.*/y, at) ?? at;
  if (format === 'ini' || isComment) return { start: from, end: endOf(/.*/y, from) ?? from };
  const start = format === 'terraform' ? (endOf(/\s*/y, from) ?? from) : from;
  const unended = { start, end: text.length, isUnclear: true };
  const afterQuote = /["'`]/.test(text.charAt(start)) ? endOf(QUOTED, start) : start;
  if (afterQuote === undefined) return unended;
  if (format !== 'terraform') {
    const end = lineEnd(afterQuote);
    const value = text.slice(start, end).replace(/'[^']*'/g, '');
    const runsCommand = /\$\(|`/.test(value) || /[;|&]|\s[^\s#]/.test(value.replace(/"[^"]*"|\s#.*/g, ''));
    return { start, end, isUnclear: format === 'shell' && runsCommand };
  }
  if (afterQuote > start) return { start, end: endOf(/[ \t]*(#|\/\/).*/y, afterQuote) ?? afterQuote };
  if (text.startsWith('<<', start)) {
    const end = endOf(/<<-?(\w+)\n(?:.*\n)*?[ \t]*\1[ \t]*$/my, start);
    return end ? { start, end } : unended;
  }
  if (/[[{]/.test(text.charAt(start))) return readCollection(text, start) ?? unended;
  return { start, end: endOf(/(?:\\.|[^"\n])*/y, start) ?? start };
}

/** A list or a map keeps its keys and switches. */
function readCollection(text: string, start: number): Value | undefined {
  const token = /<<-?(\w+)\n(?:.*\n)*?[ \t]*\1$|"(?:\\.|[^"\\\n])*"|(?:#|\/\/).*|[[\]{}]|[^\s[\]{}",=:]+/gm;
  const parts: Span[] = [];
  let depth = 0;
  token.lastIndex = start;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const end = token.lastIndex;
    if (/^[[{]/.test(match[0])) depth++;
    else if (/^[\]}]/.test(match[0])) depth--;
    else if (!/^[ \t]*[=:]/.test(text.slice(end, end + 80)) && !NO_SECRET.test(match[0]))
      parts.push({ start: match.index, end });
    if (depth === 0) return { start, end, parts };
  }
  return undefined;
}

/** Logins in URLs, what a comment says of a secret, and anything random that is not named as an identifier. */
function* findUnnamed(text: string, format: SettingsFormat): Generator<Span> {
  for (const { 0: login, index } of text.matchAll(URL_LOGIN))
    if (!NO_SECRET.test(login)) yield { start: index, end: index + login.length };
  for (const { 0: comment, index } of text.matchAll(COMMENT)) {
    const word = [...comment.matchAll(/\w+/g)].find(([name]) => isSecretName(wordsOf(name)));
    const rest = word ? comment.slice(word.index + word[0].length).replace(/^["']?\s*[=:]?\s*/, '') : '';
    if (!NO_SECRET.test(rest)) yield { start: index + comment.length - rest.length, end: index + comment.length };
  }
  const namesIdentifier = (at: number) =>
    IDENTIFIER.test(wordsOf(/^\s*(?:export +)?"?([\w.-]+)/.exec(lineStart(text, at))?.[1] ?? ''));
  for (const { 0: word, index } of text.matchAll(/[\w+/-]{20,}/g)) {
    if (!looksRandom(word) || isName(word) || RESOURCE_ID.test(word) || namesIdentifier(index)) continue;
    yield { start: index, end: index + word.length };
  }
  for (const { 0: value, index } of text.matchAll(SHORT_VALUE)) {
    const isPlain = value.split(/[\s._:/,@=+-]/).every(isPlainPiece);
    const mayRun = format === 'shell' && /[;|&`(]/.test(value);
    if (!isPlain && !mayRun && !RESOURCE_ID.test(value) && !namesIdentifier(index))
      yield { start: index, end: index + value.length };
  }
}
