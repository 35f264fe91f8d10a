import { isPlaceholderPassword, isPlaceholderToken, looksDrawn } from './placeholders.ts';
import type { Hit, Span } from './span.ts';

// The password runs to the last `@`, as URL parsers read it. A port with a query after it is no password,
// nor is an image's tag before its digest.
const USER_INFO =
  /([^\s:/\\'"`<>]{0,256}):(?!\d{1,5}[?#,;)])([^\s/\\'"`<>]{1,512})@(?!sha\d{3}:)(?=[\w[${%<])([\w.-]{0,256})/y;
/** A token in the user's place, as git hosts and package registries take it. */
const USER_TOKEN = /[\w.~-]{20,256}(?=(?::[\w-]{0,20})?@\w)/y;
/** Addresses without a scheme, each with its user, password and host. They begin at what is rarest, for speed. */
const OTHER_FORMS = [
  // Go's MySQL driver.
  /@(?:tcp[46]?|unix|cloudsql)\((?<=(?<![^\s'"`=(])([\w.-]{1,64}):([^\s'"`]{1,200})@\w+\()([\w.-]{0,256})/dg,
  // Oracle's `user/password@host`: in JDBC and after its tools' names, or with its port and a service.
  /(?:oracle:\w{1,9}:|(?:sqlplus|expdp|impdp)(?: -\w{1,9}){0,4} )(\w{1,64})\/"?([^\s'"`/]{1,200})"?@\/{0,2}([\w.-]{0,256})/dg,
  /:15\d\d[/:]\w(?<=(?<![\w/.:-])(\w{1,64})\/([^\s'"`/]{1,200})@\/{0,2}([\w.-]{1,256}):15\d\d[/:]\w)/dg,
];
const CURL = /(?:-u ?|--user[ =])(?<=\s--?\w{1,4}.?)["']?([\w.@-]{1,100}):([^\s'"`]{1,200})/g;

/** Finds a password that stands beside its user's name in an address. */
export function findUrlPasswords(text: string): Hit[] {
  const hits: Hit[] = [];
  const add = (end: number, user: string, password: string | undefined, host: string) => {
    if (!password || isPlaceholderPassword(password, user, host)) return;
    hits.push({ start: end - password.length, end, kind: 'URL password' });
  };
  // Most text has no `@`, and that is far quicker to see than any of these.
  const hasAt = text.includes('@');
  for (const { 0: scheme, index } of hasAt ? text.matchAll(/:\\?\/\\?\//g) : []) {
    const start = index + scheme.length;
    USER_INFO.lastIndex = USER_TOKEN.lastIndex = start;
    const [, user = '', password = '', host = ''] = USER_INFO.exec(text) ?? [];
    add(start + user.length + 1 + password.length, user, password, host);
    const [token = ''] = USER_TOKEN.exec(text) ?? [];
    if (looksDrawn(token) && !isPlaceholderToken(token))
      hits.push({ start, end: start + token.length, kind: 'URL token' });
  }
  for (const form of hasAt ? OTHER_FORMS : []) {
    for (const { 1: user = '', 2: password, 3: host = '', indices } of text.matchAll(form)) {
      add(indices?.[2]?.[1] ?? 0, user, password, host);
    }
  }
  for (const { 0: whole, 1: user = '', 2: password, index } of text.includes('curl') ? text.matchAll(CURL) : []) {
    const around = text.slice(Math.max(0, index - 300), index + whole.length + 300);
    if (/\bcurl\b/.test(around)) add(index + whole.length, user, password, /:\/\/([\w.-]+)/.exec(around)?.[1] ?? '');
  }
  return hits;
}

const { raw } = String;

const SECRET_PARAMETER = raw`[\w.-]{0,30}?(?:(passw(?:or)?d|pwd)|secret|token|(?:api|access|auth|app|private|license|subscription)[_-]?key)|(pass)`;
/** Short names, which also stand for harmless things. */
const VAGUE_PARAMETER = raw`key|code|auth|authorization|appid|jwt|sig|(?:x-\w{1,9}-)?signature|session_?id`;
const PARAMETER = new RegExp(
  raw`(?:[?&#](?:amp;)?|\\u0026)(?:${SECRET_PARAMETER}|(${VAGUE_PARAMETER}))=([^\s&"'\x60\\<]{4,8000})`,
  'gi',
);
/** A cursor into a list, or a form's nonce, opens nothing. */
const OPENS_NOTHING = /(?:page|next|continuation|pagination|sync|skip|delta|idempotency|[cx]srf)[_-]?token=/i;
/** What follows a URL in prose or code. */
const TRAILING = /(?:[)\]#>].*|[.,;:])$/;
/** A password may hold any of those unescaped. */
const AFTER_PASSWORD = /(?:[)>][.,;]?|;|[;#]\w{3,30}=.*|#[a-z-]{5,30})$/;

function hostBefore(text: string, at: number): string {
  const address =
    text
      .slice(Math.max(0, at - 200), at)
      .split(/\s/)
      .at(-1) ?? '';
  return /\/\/(?:[^/@]*@)?([\w.-]+)/.exec(address)?.[1] ?? '';
}

/** Finds the secrets in a query, with or without the rest of its URL. */
export function findQuerySecrets(text: string): Hit[] {
  const hits: Hit[] = [];
  for (const { 0: whole, 1: password, 2: pass, 3: vague, 4: written = '', index } of text.matchAll(PARAMETER)) {
    const isPassword = Boolean(password ?? pass);
    const value = written.replace(isPassword ? AFTER_PASSWORD : TRAILING, '');
    const start = index + whole.length - written.length;
    const plain = value.replace(/%[\dA-F]{2}/gi, '');
    const isSecret = isPassword
      ? !isPlaceholderPassword(value, '', hostBefore(text, index))
      : plain.length >= (vague ? 16 : 10) && looksDrawn(plain) && !isPlaceholderToken(value) && !/[{$(]/.test(value);
    if (isSecret && !OPENS_NOTHING.test(whole)) {
      hits.push({ start, end: start + value.length, kind: isPassword ? 'URL password' : 'URL token' });
    }
  }
  return hits;
}

const ADDRESS = /([\w.-]{1,253})(?::\d{1,5})?((?:\\?\/[\w.~:@%+=-]{0,2000}){1,20})/y;
/** A segment after which a path gives the right to post or read. A plural, as in `/keys/ID`, lists things instead. */
const GRANTS =
  /hooks?(?:b\d)?$|^(?:triggers?|token|(?:api[_-]?)?key|secret|inputs?|heartbeat|ping|push|integration|ingest|receiver)$/i;
/** A collection's name comes before an id, so what stands right after an API's version is the caller's key. */
const AFTER_VERSION = /\/v\d\/$/;
const HOOK_HOST = /(?:^|[.-])(?:web)?hooks?[.-]/;
/** Services whose token has no such word before it: the start of the address, and how long the token is at least. */
const SERVICES: readonly (readonly [start: RegExp, shortest: number])[] = [
  [/^hooks\.zapier\.com\/hooks\/\w+\/\d+\/$/, 6],
  [/^api\.vercel\.com\/v1\/integrations\/deploy\/\w+\/$/, 8],
  [/\/rest\/\d+\/$|\/api\/push\/$/, 10],
  [
    /(?:hc-ping\.com|nosnch\.in|\.quiknode\.pro|\.core\.chainstack\.com|\.getblock\.io|\.fury\.io|api\.day\.app)\/$/,
    10,
  ],
  [
    /^(?:dl\.cloudsmith\.io|heartbeat\.uptimerobot\.com|sctapi\.ftqq\.com|cronitor\.link\/p|rpc\.ankr\.com\/\w+)\/$/,
    10,
  ],
  [/(?:anaconda\.(?:org|com|cloud)\/t|\/receiver\/v1\/\w+|api\.(?:darksky|pirateweather)\.net\/forecast)\/$/, 20],
  [/^(?:calendar\.google\.com\/calendar\/ical|api\.opsgenie\.com\/v\d\/json)\/[^/]+\/$/, 20],
];
const SHORTEST = 16;
const SHORTEST_OF_SERVICES = Math.min(...SERVICES.map(([, shortest]) => shortest));
/** Long enough for a token, and more than a number. Few paths have one, and the rest need no closer look. */
const LONG_SEGMENT = new RegExp(raw`/(?!\d+(?:/|$))[^/]{${SHORTEST_OF_SERVICES}}`);
/** A number, an address on a blockchain, or a file. */
const NO_TOKEN = /^(?:\d+|0x[\da-f]+)$|\.\w{2,5}$/i;
const TELEGRAM = /^bot\d{5,}(?::|%3A)(?=[\w-]{30})/i;
/** Block explorers have pages at `/token/ADDRESS`. */
const EXPLORER = /scan\.|explorer/;

/** Where the token stands in this segment, if it holds one. `address` is all that comes before it. */
function tokenIn(segment: string, address: string, isGranted: boolean): Span | undefined {
  if (segment.length < SHORTEST_OF_SERVICES) return undefined;
  const start = TELEGRAM.exec(segment)?.[0].length ?? 0;
  const [, shortest] = SERVICES.find(([pattern]) => pattern.test(address)) ?? [];
  if (!shortest && !start && !isGranted && !AFTER_VERSION.test(address)) return undefined;
  // A name with an ending is a file, except where the token is known to stand.
  const token = segment.slice(start).replace(shortest ? /\.\w{0,4}$/ : /[.:]$/, '');
  if (token.length < (shortest ?? SHORTEST) || NO_TOKEN.test(token) || isPlaceholderToken(token)) return undefined;
  return looksDrawn(token) || (shortest && /\d/.test(token)) ? { start, end: start + token.length } : undefined;
}

function findInPath(host: string, path: string, offset: number): Hit[] {
  const hits: Hit[] = [];
  const isHookHost = HOOK_HOST.test(host);
  let isGranted = false;
  let address = `${host}/`;
  for (const { 0: segment, index } of path.matchAll(/[^\\/]+/g)) {
    const span = tokenIn(segment, address, isHookHost || isGranted);
    if (span) hits.push({ start: offset + index + span.start, end: offset + index + span.end, kind: 'URL token' });
    // Ids may stand between that segment and the token, but no other word.
    if (/^[A-Za-z_-]{1,30}(?:b\d)?$/.test(segment)) isGranted = GRANTS.test(segment) && !EXPLORER.test(host);
    address += `${segment}/`;
  }
  return hits;
}

/** Finds a token that is a part of a URL's path, as a webhook's is. */
export function findPathTokens(text: string): Hit[] {
  const hits: Hit[] = [];
  for (const { 0: scheme, index } of text.matchAll(/:\\?\/\\?\//g)) {
    ADDRESS.lastIndex = index + scheme.length;
    const [, host = '', path] = ADDRESS.exec(text) ?? [];
    if (path && /\d|[a-z][A-Z]/.test(path) && LONG_SEGMENT.test(path))
      hits.push(...findInPath(host.toLowerCase(), path, ADDRESS.lastIndex - path.length));
  }
  return hits;
}
