import type { Hit } from './span.ts';

/** How far around a key its setting's name and its neighbours may stand. */
const REACH = 500;
export const PUBLISHED_KIND = 'publishable key';

/** Keys that say by their prefix that they are meant for a web page. */
export const PUBLIC_PREFIX = String.raw`pk_(?:live|test)_|pk\.eyJ|phc_|sb_publishable_|pubkey-`;
const SAYS_SO = new RegExp(`^(?:${PUBLIC_PREFIX}|pub[\\da-f]{32}$)`);
/** Names under which a build puts a value into the page. */
const PUBLIC_NAME = /(?:^|_)(?:PUBLIC|PUBLISHABLE|ANON)_|publishable|anonKey/;
const PRIVATE_NAME = /secret|passw|private|server|admin|service|fcm|gemini|genai|vertex|(?<![a-z])ai(?![a-z])/i;
const FIREBASE_FIELD =
  /auth_?Domain|messaging_?Sender_?Id|storage_?Bucket|measurement_?Id|firebase(?:app|io)\.com|firebase_?(?:Config|Options)|\b1:\d+:(?:web|ios|android):/i;
/** Addresses that are made to be put on a page: error reports, badges, maps, and meetings and files shared by link. */
const PUBLIC_ADDRESS = [
  /\/\/@(?:[\w-]+\.)*(?:sentry|glitchtip)[\w.-]*(?::\d+)?\/\d/,
  /(?:codecov\.io|shields\.io|badge|\.svg)[^\s"'()]*[?&](?:amp;)?[\w-]*token=(?![^\s"'&)])/,
  /(?:maps\.googleapis\.com\/maps\/api\/(?:js|staticmap)|google\.com\/maps\/embed|firebasestorage\.googleapis\.com|zoom\.us\/j\/|pan\.baidu\.com)[^\s"'()]*=(?![^\s"'&)])/,
];

function isAnonymousToken(value: string): boolean {
  const claims = Buffer.from(value.split('.')[1] ?? '', 'base64url').toString();
  return /"role": ?"anon"/.test(claims);
}

/** `before` and `after` are the text on either side of the key. */
function isFirebaseKey(name: string, before: string, after: string): boolean {
  if (/firebase|maps|current_key|geo\.API_KEY/i.test(name)) return true;
  if (/<key>API_KEY<\/key>[-+\s]*<string>$/.test(before)) return /GCM_SENDER_ID|GOOGLE_APP_ID/.test(before + after);
  if (/(?:google_(?:crash_reporting_)?api_key|geo\.API_KEY)"[^<>]*[>"]$/.test(before)) return true;
  // A server's key has the same shape, and may stand in the next object.
  const object = `${/[^{}()]*[{(]?[^{}()]*$/.exec(before)?.[0]} ${/^[^{}()]*/.exec(after)?.[0]}`;
  return /^(?:(?:VITE|REACT_APP|VUE_APP|\w+_PUBLIC)_)?api_?key$/i.test(name) && FIREBASE_FIELD.test(object);
}

function isPublished({ start, end, kind }: Hit, text: string): boolean {
  const value = text.slice(start, end);
  if (SAYS_SO.test(value)) return true;
  if (kind === 'JSON web token') return isAnonymousToken(value);
  if (!['Google API key', 'secret value', 'URL token', 'URL password', 'connection key'].includes(kind)) return false;
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(end, end + REACH);
  const address = before.slice(before.search(/[^\s"'(]*$/)) + after.slice(0, 100).split(/[\s"')]/, 1)[0];
  if (PUBLIC_ADDRESS.some((pattern) => pattern.test(address))) return true;
  const name = /([\w.]+)[^\w.]{1,40}$/.exec(before.slice(-120))?.[1] ?? '';
  if (kind === 'URL password' || PRIVATE_NAME.test(name)) return false;
  if (kind === 'Google API key') return isFirebaseKey(name, before, after);
  return PUBLIC_NAME.test(name) || (name === 'apiKey' && /(?:docsearch\(|algolia: ?)\{[^{}]*$/.test(before));
}

/** The values among these that are published by design. They are masked like any other, but are no leak. */
export function publishedValues(hits: readonly Hit[], text: string): Set<string> {
  return new Set(hits.filter((hit) => isPublished(hit, text)).map(({ start, end }) => text.slice(start, end)));
}

/** What the finding about a masked value says instead, when it is of that kind. */
export function asPublished(kind: string) {
  if (kind !== PUBLISHED_KIND) return undefined;
  return {
    severity: 'P3',
    title: 'A key that is published by design',
    problem: 'This line holds a key of a kind that is meant for a web page or an app. It was masked before the review.',
    impact: 'Anyone can use it, as far as the rules and restrictions at its provider allow.',
    recommendation: 'Check that those allow no more than a visitor should have.',
  } as const;
}
