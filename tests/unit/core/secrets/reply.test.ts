import { cleanReply } from '@adv-review/core/secrets/mask';
import { stripControls } from '@adv-review/core/system/controls';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noise } from './dummies.ts';

test.each([
  ['colours', 'a\x1b[1;31mb\x1b[0m', 'ab'],
  ['a link', '\x1b]8;;https://a.test\x1b\\a\x1b]8;;\x07b', 'ab'],
  ['a device control string', 'a\x1bP$q"p\x1b\\b', 'ab'],
  ['one-character introducers', 'a\x9b2J\x9d0;title\x9cb', 'ab'],
  ['a reset and a change of character set', 'a\x1bc\x1b(0b', 'ab'],
  ['a string that is never ended, up to its line end', 'a\x1b]52;c;AAAA\nb', 'a\nb'],
  ['a sequence that is cut off', 'ab\x1b[38;5', 'ab'],
  ['carriage returns and backspaces', 'a\r\b\0b\r\n', 'ab\n'],
  ['bidirectional overrides and tag characters', 'a\u202e\u2066\u{e0041}b', 'ab'],
  ['a tag character that a control had split', 'a\udb40\0\udc41', 'a\udc41'],
  ['a stray C1 character, but not the text after it', 'a\x9d b', 'a b'],
])('stripControls removes %s', (_, text, expected) => {
  expect(stripControls(text)).toBe(expected);
});

test('ordinary text in any script is unchanged', async () => {
  const text = '\tcafé שלום 漢字 👩‍👩‍👧 [31m \\x1b[0m\n';
  expect(await cleanReply(text)).toBe(text);
});

test('the word joiner goes only after a sigil', async () => {
  expect(await cleanReply('@\u2060file $\u2060name a\u2060b')).toBe('@file $name a\u2060b');
});

test('a token that an escape had split is masked', async () => {
  expect(await cleanReply(`gh\x1b[0mp_${noise(36)}`)).toBe('[masked GitHub token]');
});

test('no escape is left in any reply, and no line is lost', async () => {
  const unit = fc.constantFrom(...'\x1b\x1b[]P\\\x07\x9b\x9c\x9d\x90;1mé\n\r\u202e@\u2060');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, maxLength: 40, size: 'max' }), async (text) => {
      const clean = await cleanReply(text);
      expect(clean.replaceAll('\n', ' ')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]|@\u2060/u);
      expect(clean.split('\n')).toHaveLength(text.split('\n').length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
