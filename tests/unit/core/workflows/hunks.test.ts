import { parseDiff } from '@adv-review/core/material/target/diff';
import { decodeBytes, encodeLike, splitLines } from '@adv-review/core/system/text';
import { applyHunks } from '@adv-review/core/workflows/apply/hunks';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const patched = (text, hunks) => applyHunks(text, parseDiff(splitLines(`--- a/f\n+++ b/f\n${hunks}`))[0].file);

test.each([
  ['a wrong line and count', 'a\nb\nc\n', '@@ -40,9 +40,1 @@\n a\n-b\n+B\n', 'a\nB\nc\n'],
  ['no numbers', 'a\nb\n', '@@\n-b\n+B\n', 'a\nB\n'],
  ['the nearest of two places', 'x\ny\nx\n', '@@ -3 +3 @@\n-x\n+X\n', 'x\ny\nX\n'],
  ['hunks out of order that share context', 'a\nb\nc\n', '@@\n b\n-c\n+C\n@@\n-a\n+A\n b\n', 'A\nb\nC\n'],
  ['a blank line without its space', 'a\n\nb\n', '@@ -1,9 +1,9 @@\n a\n\n-b\n+B\n\n\n', 'a\n\nB\n'],
  ['a file with no last line end', 'a\nb', '@@\n b\n+c\n', 'a\nb\nc'],
  ['a last line end that is added', 'a', '@@\n-a\n\\ No newline at end of file\n+a\n', 'a\n'],
  ['mixed line ends', 'a\nb\r\nc\n', '@@\n-b\n+B\n', 'a\nB\r\nc\n'],
  ['a masked line that stays', 'k = "s3"\nb\n', '@@\n k = "[masked key]"\n-b\n+B\n', 'k = "s3"\nB\n'],
  ['a masked line that goes', 'k = "s3"\n', '@@\n-k = "[masked key]"\n+k = env.K\n', 'k = env.K\n'],
  ['a line that is not there', 'a\n', '@@\n-b\n+B\n', undefined],
  ['other indentation', '  a\n', '@@\n-a\n+b\n', undefined],
  ['two hunks for one line', 'a\n', '@@\n-a\n+b\n@@\n-a\n+c\n', undefined],
])('%s', (_, text, hunks, result) => expect(patched(text, hunks)).toBe(result));

const SAVED = {
  plain: (text) => Buffer.from(text),
  'CRLF and a BOM': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16, big end first': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
};

test('a miscounted hunk changes its own lines and no other byte, however the file is saved', () => {
  const edit = fc.record({
    at: fc.nat(19),
    gone: fc.nat(3),
    context: fc.integer({ min: 1, max: 3 }),
    stated: fc.nat(99),
  });
  const added = fc.array(fc.constantFrom('', '}', '+x', ' y', '@@'), { minLength: 1, maxLength: 3 });
  const property = fc.property(edit, added, fc.constantFrom(...Object.values(SAVED)), (edit, added, save) => {
    const { at, gone, context, stated } = edit;
    const lines = Array.from({ length: 20 }, (_, index) => `line ${index}`);
    const file = (body) => save(`${[...body, 'café'].join('\n')}\n`);
    const rows = [
      ...lines.slice(Math.max(0, at - context), at).map((line) => ` ${line}`),
      ...lines.slice(at, at + gone).map((line) => `-${line}`),
      ...added.map((line) => `+${line}`),
      ...lines.slice(at + gone, at + gone + context).map((line) => ` ${line}`),
    ];
    const text = patched(decodeBytes(file(lines)), `@@ -${stated},${stated} +1,2 @@\n${rows.join('\n')}\n`);
    expect(encodeLike(text, file(lines))).toEqual(file(lines.toSpliced(at, Math.min(gone, 20 - at), ...added)));
  });
  fc.assert(property, { seed: 14, numRuns: 400 });
});
