import { isPlaceholderPassword } from './placeholders.ts';
import type { Hit } from './span.ts';

// The password runs to the last `@`, as URL parsers read it. A port with a query after it is no password,
// nor is an image's tag before its digest.
const USER_INFO =
  /([^\s:/\\'"`<>]{0,256}):(?!\d{1,5}[?#,;)])([^\s/\\'"`<>]{1,512})@(?!sha\d{3}:)(?=[\w[${%<])([\w.-]{0,256})/y;

export function findUrlPasswords(text: string): Hit[] {
  const hits: Hit[] = [];
  for (let at = text.indexOf('://'); at !== -1; at = text.indexOf('://', at + 3)) {
    USER_INFO.lastIndex = at + 3;
    const [, user = '', password, host = ''] = USER_INFO.exec(text) ?? [];
    if (!password || isPlaceholderPassword(password, user, host)) continue;
    const start = at + 3 + user.length + 1;
    hits.push({ start, end: start + password.length, kind: 'URL password' });
  }
  return hits;
}
