const FILLER = /x{6}|X{6}|0{12}|\.{3}|(?:^|[_-])(?:your|YOUR)[_-]|[_-](?:here|HERE)$|REDACTED|placeholder|PLACEHOLDER/;

/** Whether something in the shape of a token is only a stand-in for one: `sk-xxxx`, `xoxb-your-bot-token`. */
export function isPlaceholderToken(value: string): boolean {
  const isProse = /^[a-z]+(?:[_.-]+[a-z]{1,15}\d{0,3})+$/.test(value.slice(0, 200));
  return isProse || FILLER.test(value) || new Set(value.slice(-16)).size < 3;
}

/** Different ones, in anything random. */
const FEWEST_CHARACTERS = 8;

/** Whether a value with no telling prefix looks drawn at random, unlike a name, a path or a sentence. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 200);
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  if (new Set(sample).size < FEWEST_CHARACTERS) return false;
  const inWords = sample.match(/[A-Z]?[a-z]{4,}|(?<![A-Za-z\d])[A-Z]{3,}(?![A-Za-z\d])/g)?.join('').length ?? 0;
  // Names seldom have digits in their middle, and change case once a word.
  const innerNumbers = count(/\d[A-Za-z]/g);
  const turns = innerNumbers + count(/[a-z](?=[A-Z\d])|[A-Z](?=\d)/g);
  if (innerNumbers >= 3 && innerNumbers >= sample.length / 16) return true;
  return turns >= sample.length / 8 && inWords < sample.length * (/\d/.test(sample) ? 0.5 : 0.3);
}

const MADE_UP = /123[4a-z_-]|123$|abc[d\d]|xyz|qwert|asdf|p[a@4][s$5]{2}w|s[e3]cr[e3]t|t[e3]st[^a-z]/i;

const UNSPEAKABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvz][^aeiouy]|[^aeiouy]{2}[jxz]/i;

/** The share of a value that could be read out as words. */
export function wordShare(value: string): number {
  const words = (value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).filter(
    (word) => word.length > 2 && !UNSPEAKABLE.test(word),
  );
  return words.join('').length / value.length;
}

/** The same, less strictly, for a value whose place already speaks for a secret. It may be short, and hold punctuation. */
export function looksDrawn(value: string): boolean {
  if (value.length < FEWEST_CHARACTERS) return false;
  const sample = value.slice(0, 200);
  // By chance, a long value can hold anything.
  if (sample.length < 24 && MADE_UP.test(sample)) return false;
  const letters = sample.replace(/[^A-Za-z\d]/g, '');
  const isGibberish =
    new Set(letters).size >= FEWEST_CHARACTERS &&
    /[a-z]/.test(letters) &&
    wordShare(sample.replace(/[^A-Za-z\d]+/g, '-')) < 0.4;
  return letters.length >= sample.length / 2 && (looksRandom(letters) || isGibberish) && !isName(sample);
}

const PROPERTY = /^[a-z_]\w{0,15}\.[\w.]*(?:secret|key|token|password)(?:_?id)?$/i;

/** Whether a value is a name in parts, each short or made of words: `k8s-e2e-s3-secret`, `cfg.s3.r2AccessKeyId`. */
export function isName(value: string): boolean {
  if (PROPERTY.test(value.slice(0, 200))) return true;
  const parts = value.slice(0, 200).split(/[._/-]/);
  const inWords = (part: string) =>
    (part.match(/[A-Z]?[a-z]{2,}|^[A-Z]+$/g) ?? []).filter((word) => /[aeiouy]/i.test(word)).join('').length;
  const isWordy = (part: string) => /[g-z]/i.test(part) && inWords(part) >= part.length * 0.7;
  return (
    parts.length > 2 &&
    parts.some((part) => part.length > 2 && isWordy(part)) &&
    parts.every((part) => part.length <= 4 || isWordy(part) || /^[a-z]*\d+$/.test(part))
  );
}

/** `$db.password`, `$env:TOKEN`, `$ci_token2x`. */
const VARIABLE = /^\$[a-z]+\d?(?:(?:[._]|::?)[a-z]+\d{0,2}[a-z]?)+$/i;
const TEMPLATE =
  /^(?:\[.*\]|\{.*\}|<.*>)$|^\{[\w.]+[[(]?$|[$#%{]\{(?:[\w.:{ -]*$|.*\})|\{(?:\d|[\w.]{3,60})\}|^\{\w{0,2}\}|\{\w{0,2}\}$|\[masked\b|^[$%:]\(?[A-Za-z_]+\d?[)%]?s?$|^\$[A-Z_\d]+$|^\$\(|^[A-Z]+(?:_[A-Z]+)+$|\.{3}|…|^(.)\1*$/u;
const STOCK_WORD =
  /^(?:(?:my|your|the|some|a|db|user|test|dev|example|fake|dummy|wrong|root|admin|proxy)[_-]?)*(?:p|pw|pwd|pass|passwd|passw[o0]rd|secret|token|key|api[_-]?key|test|testing|example|change[_-]?(?:me|it|this)|redacted|masked|foo|bar|baz|abc|xyz|root|admin|guest|dev|postgres|mysql|x-oauth-basic|x-oauth-token)[_-]?(?:here|1|2|123|1234)?$|^123\d{0,3}$/i;
const SAYS_SO = /pass|pwd|secret|test|dev|local|demo|example|sample|dummy|change/i;
const WORDS = /^[A-Z]?[a-z]{2,30}(?:(?:[_-][A-Za-z]|[A-Z])[a-z]{1,20}){0,5}[_-]?\d{0,4}!?$/;
const NOWHERE =
  /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal|(?:[\w-]+\.)*(?:example(?:\.(?:com|org|net))?|test|invalid)|[\w-]*)$/i;

export const isNowhere = (host: string) => NOWHERE.test(host);

/** Whether a URL's password is a variable, a stock word, or plain words for a host that is no real place. */
export function isPlaceholderPassword(password: string, user: string, host: string): boolean {
  if (password.length < 4 || password === user || TEMPLATE.test(password) || STOCK_WORD.test(password)) return true;
  if (VARIABLE.test(password)) return true;
  if (!isNowhere(host)) return false;
  const saysSo = SAYS_SO.test(password) || (user.length > 2 && password.startsWith(user));
  return /^[a-z_-]{1,12}$/.test(password) || (saysSo && WORDS.test(password.replace('w0rd', 'word')));
}
