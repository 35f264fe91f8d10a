import { defuseMentions, undefuse } from '@adv-review/adapters/common/defuse';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const pieces = fc.constantFrom('@', '@', ' ', '\n', '\u0085', '/', '\\', '.', '..', '~', 'C:', 'a', '+', '$');
const texts = fc.array(pieces, { maxLength: 12 }).map((parts) => parts.join(''));

test('no mention can lead out of the working folder, and the text comes back whole', () => {
  const property = fc.property(texts, (text) => {
    const defused = defuseMentions(text);
    for (const [, word] of defused.matchAll(/(?<!\w)@(?=\p{White_Space}*(\P{White_Space}+))/gu)) {
      expect(word).not.toMatch(/^([/\\~]|C:)|(^|[/\\])\.\.($|[/\\])/);
    }
    expect(undefuse(defused)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each(['@@ -1,2 +1,3 @@ main()', 'a@b.c', 'git@host:/repo', '@Override', '@scope/name', 'cd ../..', '@...rest'])(
  '%s is left alone',
  (text) => expect(defuseMentions(text)).toBe(text),
);

test('the joiner is removed where JSON escapes it, and kept where we never put one', () => {
  expect(undefuse('"@\\u2060/a $\\u2060b .\\u2060./c" d\u2060e')).toBe('"@/a $b ../c" d\u2060e');
});
