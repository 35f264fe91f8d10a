import { withTilde } from '@adv-review/cli/terminal/home';
import { expect, test } from 'vitest';

test.each([
  ['/home/me/a', '~/a'],
  ["the author's file `/home/me/a` (/home/me/b)", "the author's file `~/a` (~/b)"],
  ["cp 'a b' /home/me/c", "cp 'a b' ~/c"],
])('%s is shortened', (text, shown) => {
  for (const HOME of ['/home/me', '/home/me/']) expect(withTilde(text, { HOME })).toBe(shown);
});

test.each([
  '/home/meg/a',
  '/backup/home/me/a',
  "cat '/home/me/a b'",
  'sh -c "cat /home/me/a"',
  'tool --file=/home/me/a',
])('%s stays, since `~` would name something else there', (text) => {
  expect(withTilde(text, { HOME: '/home/me' })).toBe(text);
});

test('neither the root nor a Windows folder becomes `~`', () => {
  expect(withTilde('/etc/a', { HOME: '/' })).toBe('/etc/a');
  expect(withTilde('C:/me/a', { USERPROFILE: 'C:/me' })).toBe('C:/me/a');
});
