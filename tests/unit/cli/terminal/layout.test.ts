import { alignColumns, expandTabs, truncated, widthOf, wrap } from '@adv-review/cli/terminal/layout';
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
