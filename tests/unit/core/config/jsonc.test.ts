import { parseJsonc, setInJsonc } from '@adv-review/core/config/jsonc';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const PATH = ['reviewers', 'codex', 'models'];
const read = (text) => JSON.parse(JSON.stringify(parseJsonc(text, 'config.json')));

test('an edit changes one value and keeps every comment, wherever they stand', () => {
  const tokens = ([codex, comma]) => {
    const members = codex.flatMap((key, index) => [...(index ? [','] : []), `"${key}": ["a // b"]`]);
    return [
      '{',
      '"reviewers"',
      ':',
      '{',
      '"codex"',
      ':',
      '{',
      ...members,
      codex.length && comma ? ',' : '',
      '}',
      '}',
      '}',
    ];
  };
  const files = fc.tuple(fc.shuffledSubarray(['effort', 'models', 'vendor']), fc.boolean()).map(tokens);
  const gaps = fc.array(fc.constantFrom('', '\n', '/* #, */', ' // #,\n'), { minLength: 24, maxLength: 24 });
  const property = fc.property(files, gaps, fc.constantFrom(['new'], undefined), (file, between, models) => {
    const before = file.map((token, index) => between[index].replace('#', `note ${index}.`) + token).join('');
    const after = setInJsonc(before, PATH, models);
    expect(read(after)).toEqual({ reviewers: { codex: { ...read(before).reviewers.codex, models } } });
    expect(after.match(/note \d+/g)).toEqual(before.match(/note \d+/g));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.for([
  ['{"reviewers": {"codex": {"effort": "max", "models": ["a"]}}}', undefined, { effort: 'max' }],
  ['{"reviewers": {"codex": {"models": ["a"], "effort": "max"}}}', undefined, { effort: 'max' }],
  ['{}', ['a'], { models: ['a'] }],
])('plain JSON stays plain: %s', ([text, models, codex]) => {
  expect(JSON.parse(setInJsonc(text, PATH, models))).toEqual({ reviewers: { codex } });
});

test('a file of comments alone takes a first value', () => {
  const after = setInJsonc('// Mine\n', PATH, ['a']);
  expect([read(after), after]).toEqual([{ reviewers: { codex: { models: ['a'] } } }, expect.stringContaining('Mine')]);
});

test('nesting that would overflow the stack is an error that names the file', () => {
  expect(() => parseJsonc('[}'.repeat(9000), 'a.json')).toThrow('a.json is nested more than 100 levels deep.');
});
