import { isPlaceholderPassword, isPlaceholderToken, looksDrawn } from './placeholders.ts';
import type { Hit } from './span.ts';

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
  for (const { 0: scheme, index } of text.matchAll(/:\\?\/\\?\//g)) {
    const start = index + scheme.length;
    USER_INFO.lastIndex = USER_TOKEN.lastIndex = start;
    const [, user = '', password = '', host = ''] = USER_INFO.exec(text) ?? [];
    add(start + user.length + 1 + password.length, user, password, host);
    const [token = ''] = USER_TOKEN.exec(text) ?? [];
    if (looksDrawn(token) && !isPlaceholderToken(token))
      hits.push({ start, end: start + token.length, kind: 'URL token' });
  }
  for (const form of OTHER_FORMS) {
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
