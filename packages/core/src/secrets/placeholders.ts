const FILLER = /x{6}|X{6}|0{12}|\.{3}|(?:^|[_-])(?:your|YOUR)[_-]|[_-](?:here|HERE)$|REDACTED|placeholder|PLACEHOLDER/;

/** Whether something in the shape of a token is only a stand-in for one: `sk-xxxx`, `xoxb-your-bot-token`. */
export function isPlaceholderToken(value: string): boolean {
  const isProse = /^[a-z]+(?:[_.-]+[a-z]{1,15}\d{0,3})+$/.test(value.slice(0, 200));
  return isProse || FILLER.test(value) || new Set(value.slice(-16)).size < 3;
}

/** Whether a value with no telling prefix looks drawn at random, unlike a name, a path or a sentence. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 200);
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  if (new Set(sample).size < 8) return false;
  const inWords = sample.match(/[A-Z]?[a-z]{4,}|(?<![A-Za-z\d])[A-Z]{3,}(?![A-Za-z\d])/g)?.join('').length ?? 0;
  // Names seldom have digits in their middle, and change case once a word.
  const innerNumbers = count(/\d[A-Za-z]/g);
  const turns = innerNumbers + count(/[a-z](?=[A-Z\d])|[A-Z](?=\d)/g);
  if (innerNumbers >= 3 && innerNumbers >= sample.length / 16) return true;
  return turns >= sample.length / 8 && inWords < sample.length * (/\d/.test(sample) ? 0.5 : 0.3);
}

const TEMPLATE = /[{}[\]]|^[$%:]\(?[A-Za-z_]+\d?[)%]?s?$|^\$[A-Z_\d]+$|^\$\(|^[A-Z]+(?:_[A-Z]+)+$|\.{3}|…|^(.)\1*$/u;
const STOCK_WORD =
  /^(?:(?:my|your|the|some|a|db|user|test|dev|example|fake|dummy|wrong|root|admin|proxy)[_-]?)*(?:p|pw|pwd|pass|passwd|passw[o0]rd|secret|token|key|api[_-]?key|test|testing|example|change[_-]?(?:me|it|this)|redacted|masked|foo|bar|baz|abc|xyz|root|admin|guest|dev|postgres|mysql|x-oauth-basic|x-oauth-token)[_-]?(?:here|1|2|123|1234)?$|^123\d{0,3}$/i;
const NOWHERE = /^(?:localhost|127\.0\.0\.1|(?:[\w-]+\.)*(?:example(?:\.(?:com|org|net))?|test|invalid)|[\w-]*)$/i;

/** Whether a URL's password is a variable, a stock word, or a plain word for a host that is no real place. */
export function isPlaceholderPassword(password: string, user: string, host: string): boolean {
  if (password.length < 4 || password === user || TEMPLATE.test(password) || STOCK_WORD.test(password)) return true;
  return /^[a-z_-]{1,12}$/.test(password) && NOWHERE.test(host);
}
