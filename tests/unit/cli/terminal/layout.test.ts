import { stripVTControlCharacters } from 'node:util';
import { alignColumns, expandTabs, truncated, widthOf, wrap } from '@adv-review/cli/terminal/layout';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test.each([
  ['abc', 3],
  ['漢字かな한글，', 14],
  ['cafe\u0301', 4],
  ['👩‍👩‍👧', 2],
  ['⚠️', 2],
  ['\x1b[31mred\x1b[39m', 3],
])('%j takes %i columns', (text, width) => expect(widthOf(text)).toBe(width));

test('lines break at spaces, between wide characters, and inside a word only when it is too long', () => {
  expect(wrap('one two three', 7)).toEqual(['one two', 'three']);
  expect(wrap('a 漢字漢字。', 5)).toEqual(['a', '漢字', '漢字', '。']);
  expect(wrap('a bcdefgh', 4)).toEqual(['a', 'bcde', 'fgh']);
});

test('a style is closed at the end of each line', () => {
  const style = (text) => `\x1b[1m${text}\x1b[22m`;
  expect(wrap(`a ${style('b c')}`, 3)).toEqual([`a ${style('b')}`, style('c')]);
});

test('tabs and cuts count columns, not characters', () => {
  expect(expandTabs('\t漢\tb')).toBe('    漢  b');
  expect(truncated('漢字漢字', 6)).toBe('漢字…');
});

test('columns line up across wide and coloured cells', () => {
  const rows = [
    ['漢字', 'a'],
    ['\x1b[1mb\x1b[22m', 'c'],
    ['d', ''],
  ];
  expect(alignColumns(rows)).toEqual(['漢字  a', '\x1b[1mb\x1b[22m     c', 'd']);
});

test('a path that is too long breaks only after a slash, also inside a link', () => {
  const path = 'src/billing/refunds/partial.ts:2';
  const rows = ['see', 'src/billing/', 'refunds/', 'partial.ts:2', 'now'];
  expect(wrap(`see ${path} now`, 14)).toEqual(rows);
  const linked = wrap(`see \x1b]8;;file:///a/${path}\x1b\\${path}\x1b]8;;\x1b\\ now`, 14);
  expect(linked.map(stripVTControlCharacters)).toEqual(rows);
  expect(linked[1]).toContain(`file:///a/${path}`);
});

test('no path gains a space, loses a letter or overflows', () => {
  const names = fc.array(fc.stringMatching(/^[a-z.]{0,12}$/), { minLength: 1, maxLength: 8 });
  const property = fc.property(names, fc.integer({ min: 13, max: 40 }), (parts, width) => {
    const rows = wrap(`${parts.join('/')}`, width);
    expect(rows.join('')).toBe(parts.join('/'));
    expect(rows.filter((row, at) => row.length > width || (at < rows.length - 1 && !row.endsWith('/')))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
