import { parseSettings, valueAt, withEntry } from '@adv-review/core/workflows/install/settings-file';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const KEY = ['servers', 'adv-review'];
const options = { seed: 1, numRuns: 200 };
const entry = fc.record(
  { command: fc.string({ unit: 'grapheme' }), tools: fc.constant({ ask: { mode: 'prompt' } }) },
  { noNullPrototype: true },
);
const eol = fc.constantFrom('\n', '\r\n');

const TOML_LINES = [
  '# [servers.adv-review]',
  '',
  'big = 12345678901234567890',
  'when = 2020-01-01T00:00:00Z',
  'list = [\n  ["a"],\n]',
  '[servers.other] # theirs',
  '[servers.adv-review-2]',
  '[[hooks]]',
];

test('adding, replacing and removing a TOML table gives back the very same text', () => {
  const property = fc.property(fc.shuffledSubarray(TOML_LINES), eol, entry, entry, (lines, eol, first, second) => {
    const text = lines.map((line) => `${line}\n`.replaceAll('\n', eol)).join('');
    const edited = withEntry('a.toml', withEntry('a.toml', text, KEY, first), KEY, second);
    expect(valueAt(parseSettings('a.toml', edited), KEY)).toEqual(second);
    expect(withEntry('a.toml', edited, KEY, undefined)).toBe(text);
  });
  fc.assert(property, options);
});

test('adding, replacing and removing a JSON key gives back the very same text', () => {
  const table = fc.dictionary(fc.stringMatching(/^[a-c ]{1,3}$/), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(table, table, fc.constantFrom(0, 2, '\t'), entry, (top, servers, indent, value) => {
    const text = JSON.stringify({ ...top, servers }, null, indent);
    const edited = withEntry('a.json', withEntry('a.json', text, KEY, { command: 'old' }), KEY, value);
    expect(JSON.parse(edited).servers['adv-review']).toEqual(value);
    expect(withEntry('a.json', edited, KEY, undefined)).toBe(text);
  });
  fc.assert(property, options);
});

test('what the user has put after our table stays when it goes', () => {
  const theirs = '\n# Trusted\n[projects."/a"]\ntrust = true\n';
  const text = withEntry('a.toml', 'model = "x"\n', KEY, { command: 'a' }) + theirs;
  expect(withEntry('a.toml', text, KEY, undefined)).toBe(`model = "x"\n${theirs}`);
});

test('an edit that would reach into a string is refused', () => {
  const text = 'note = """\n[servers.adv-review]\nsecret\n[x]\n"""\n';
  expect(() => withEntry('a.toml', text, KEY, { command: 'a' })).toThrow();
});

test.for([
  '// Mine\n{\n  "servers": {\n    "other": {} // theirs\n  }\n}\n',
  '{\n\t"servers": {\n\t\t/* first */\n\t\t"other": {},\n\t},\n}\n',
  '{\r\n  "servers": {\r\n    // none yet\r\n  }\r\n}\r\n',
  '{\n  "servers": { // all of them\n    "other": {},\n  }\n}\n',
  '{\n  "servers": {\n    "other": {},\n  },\n}\n',
])('comments and trailing commas outlast our entry in %j', (text) => {
  const edited = withEntry('a.json', text, KEY, { command: 'a' });
  expect(valueAt(parseSettings('a.json', edited), KEY)).toEqual({ command: 'a' });
  expect(edited.includes('"other": {} // theirs')).toBe(text.includes('theirs'));
  expect(withEntry('a.json', edited, KEY, undefined)).toBe(text);
});

test.for(['[]', '[{"a":1},{"b":  2}]', '[\n  // mine\n  {}, // too\n]', '[ /* none */ ]'])(
  'our item comes, changes and goes in the list %j',
  (list) => {
    const text = `{"Stop": ${list}}`;
    const theirs = parseSettings('a.json', text).Stop;
    const withList = (before, ...ours) => withEntry('a.json', before, ['Stop'], [...theirs, ...ours]);
    expect(withList(withList(withList(text, { ours: 1 }), { ours: 2 }))).toBe(text);
  },
);

test('our entry goes from under a comment, which swallows nothing', () => {
  const text = '{"Stop": [\n  1,\n  // adv-review\n  {"ours": 1},\n  2\n]}';
  const after = withEntry('a.json', text, ['Stop'], [1, 2]);
  expect([parseSettings('a.json', after).Stop, after]).toEqual([[1, 2], expect.stringContaining('// adv-review\n')]);
});

test("our entry is not replaced at the cost of the user's comment in it", () => {
  expect(() => withEntry('a.json', '{"ours": {\n  // mine\n  "a": 1\n}}', ['ours'], { a: 2 })).toThrow(/safely/);
});
