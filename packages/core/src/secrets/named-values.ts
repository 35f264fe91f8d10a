import { isName, looksDrawn, looksRandom } from './placeholders.ts';
import type { Hit, Span } from './span.ts';

const { raw } = String;

const KEY = '(?:secret|access|api|account|private|signing|encryption|master|auth|app)[_-]?key';
const STRONG = `(?:secret|passw(?:or)?d|passphrase|${KEY})`;
/** A cursor into a list, or a form's nonce, opens nothing. */
const TOKEN = '(?<!(?:page|next|continuation|pagination|sync|change|cancel|idempotency|[cx]srf|key)[_-]?)token';
const PASS = '(?:(?<![a-z])|db|smtp|mail|admin|user)(?:pass|pwd)';
const STAGE = raw`[_-]?(?:prod|production|live|staging|stage|dev|test|old|new|value|base|v?\d{1,2})`;
/** After a secret's name these say that the value is about the secret, and is not it. */
const ABOUT =
  'id|uu?id|name|ref|arn|ur[il]|path|file|dir|hash|sha|md5|digest|checksum|fingerprint|salt|version|' +
  'prefix|pattern|regex|char|alphabet|pub|encrypted|cipher|label|field|header|type|address';
const NAME =
  '(?<!(?:hashed|existing|encrypted)[_-]?)' +
  raw`(?:${STRONG}(?:_(?!${ABOUT})[a-z\d]{1,15})?|${TOKEN}|${PASS})(?:${STAGE}){0,2}`;

const QUOTE = raw`\\?["'\x60]`;
const SPACE = raw`[ \t]{0,40}`;
/** In a diff, the old value stands between a name and its new one. */
const NEXT_LINE = raw`\r?\n(?:-[^\n]{0,300}\n\+|[-+])?[ \t]{1,40}`;
const GAP = `${SPACE}(?:${NEXT_LINE})?`;
const CLOSING = raw`(?:${QUOTE})?[\])]?`;
const TYPE = raw`(?:\??: ?[&\w][\w&'.<>[\]|? ]{0,40}| (?:string|\[\]byte)|\[\d{0,4}\])`;
const OPENING = raw`(?:(?:[bru@]|\[\]byte\(|Buffer\.from\(|SecretStr\()?${QUOTE})`;

/** What can stand between a name and its value. */
const FORMS = [
  raw`${CLOSING}${SPACE}(?:[:=]|[:?]=|=>|:-|: [>|]-?)`,
  `${TYPE}${SPACE}=`,
  // A default for a variable of the environment.
  raw`${CLOSING}${GAP}(?:\|\|=?|\?\?=?|\?:|or)`,
  raw`(?<=\([-+\s]{0,40}["'][\w.-]{1,80})["'],(?: default ?= ?)?`,
  // A name and a value as two fields, as in Kubernetes and in .NET's settings.
  `${CLOSING},?${GAP}(?:${QUOTE})?value(?:${QUOTE})?${SPACE}[:=]`,
  raw`(?<=<[\w:.-]{1,80})>`,
  raw`(?<=(?:\bENV |--)[\w-]{1,80}) (?=\S)`,
];
// Each large part stands once, or compiling this would cost more than most texts take to mask.
const AFTER_NAME = new RegExp(
  `(?<=${NAME}(?:${FORMS.join('|')})${GAP}${OPENING}?|authorization.{1,6}(?:bearer|basic|token) )`,
  'iy',
);

function followsName(text: string, at: number): boolean {
  AFTER_NAME.lastIndex = at;
  return AFTER_NAME.test(text);
}

const ETHEREUM_ADDRESS = /^0x[\da-f]{40}$/i;

/** A word of token characters, if it is random and is given a secret's name. */
export function namedWord(text: string, { start, end }: Span): Hit | undefined {
  const word = text.slice(start, end);
  if (text[end] === '(' || !hasVariety(word) || !followsName(text, start)) return undefined;
  if (!looksRandom(word) || isName(word) || ETHEREUM_ADDRESS.test(word)) return undefined;
  // A full stop after it belongs to the sentence.
  return { start, end: end - Number(/[^.]\.$/.test(word.slice(-2))), kind: 'secret value' };
}

/** Cheap, and turns away most names in code: nothing random lacks both digits and frequent capitals. */
const hasVariety = (value: string) => /\d|[A-Z][a-z]{0,2}[A-Z]/.test(value);

const SHORTEST = 20;
const LONGEST = 200;
const LEAD_IN = /^[-+]?(?:[\w.-]{1,60}=|<[\w:.-]{1,60}>)/;
/** Templates, references, hashes and sealed values. */
const NOT_LITERAL =
  /\$\{\w|\{\{|\{[\w.]+\}|[$%]\(\w+\)|:\/\/|\[[^\]]*\w-\w[^\]]*\]|^(?:ENC[[(]|arn:|vault:|(?:sha|md)\d+[:$]|pbkdf2|\$\w+\$|<.*>$)/;
/** Without quotes, punctuation is mostly code's, or parts one setting from the next. */
const CODE = /[;,:.!?(){}[\]*]$|[;&,][\w-]{2,}=|;[A-Z][a-z]{3,}$|<\/|^[A-Za-z_$]+(?:[[(]|\??\.[\w$]+[^\w~-])/;

/** The same for a value with punctuation, which fills a run of characters between quotes or spaces. */
export function namedRun(text: string, run: Span): Hit | undefined {
  if (run.end - run.start > LONGEST) return undefined;
  const whole = text.slice(run.start, run.end);
  if (!/\d/.test(whole)) return undefined;
  const after = text.charAt(text[run.end] === '\\' ? run.end + 1 : run.end);
  const isQuoted = /["'`]/.test(after) && after === text[run.start - 1];
  const lead = (!isQuoted && LEAD_IN.exec(whole)?.[0]) || '';
  const isElement = lead.endsWith('>');
  const value = whole.slice(lead.length, isElement ? whole.lastIndexOf('</') : undefined);
  const start = run.start + lead.length;
  if (value.length < SHORTEST || !/[^\w+/.=-]/.test(value) || !followsName(text, start)) return undefined;
  if (!isQuoted && !isElement && (/\S/.test(text.charAt(run.end)) || CODE.test(value))) return undefined;
  const letters = value.replace(/[^A-Za-z\d]/g, '');
  if (NOT_LITERAL.test(value) || letters.length < value.length / 2 || !looksRandom(letters)) return undefined;
  return { start, end: start + value.length, kind: 'secret value' };
}

const NAME_END = /passw(?:or)?d|passphrase|pwd|secret|api[_-]?key/gi;
const SHORT_VALUE =
  /(?<=(["'`]))[^\s"'`\\]{10,19}(?=\\?\1)|(?<=>)[^\s<>]{10,19}(?=<\/)|(?<=[=:\s])[^\s"'`\\=:]{10,19}(?!\S)/g;
/** How far after its name a value may begin. */
const NEAR = 100;

/** The same for a value as short as a generated password. So many words are that long that only those near a name are read. */
export function findShortValues(text: string): Hit[] {
  const hits: Hit[] = [];
  for (const { index: from } of text.matchAll(NAME_END)) {
    for (const { 0: value, 1: quote, index } of text.slice(from, from + NEAR + SHORTEST).matchAll(SHORT_VALUE)) {
      const start = from + index;
      if (index > NEAR || NOT_LITERAL.test(value) || (!quote && (!/\d/.test(value) || CODE.test(value)))) continue;
      if (looksDrawn(value) && followsName(text, start))
        hits.push({ start, end: start + value.length, kind: 'secret value' });
    }
  }
  return hits;
}
