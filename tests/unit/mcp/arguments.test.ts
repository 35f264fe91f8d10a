import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TOOLS } from '../../../packages/mcp/src/tools.ts';

const { ask, cross_validate: crossValidate, review } = TOOLS;

/** What the tool gets, in a project that has these names; undefined when its schema refuses. */
async function read(tool, given, existing = []) {
  const names = { exists: async (_, name) => existing.includes(name), expand: (path) => path.replace(/^~/, '/home') };
  return (await tool.inputFor(names)['~standard'].validate(given)).value;
}

const MARKS = [null, '', ' ', [], {}, [''], [null], false, 0, -1, '0', '[]', '[""]', '""', 'null', 'None', 'N/A'];
const WORDS = ['undefined', 'false', '<none>', 'not set', 'default', 'auto', ['none']];
const OPTIONS = ['cwd', 'file', 'text', 'base', 'commit', 'pr', 'path', 'against', 'focus', 'stance', 'panel', 'with'];

test('every mark leaves every option out', async () => {
  for (const mark of [...MARKS, ...WORDS]) {
    const given = Object.fromEntries([...OPTIONS, 'max_calls', 'followup', 'effort'].map((key) => [key, mark]));
    expect(await read(review, given), JSON.stringify(mark)).toEqual({});
    expect((await read(review, { staged: mark })).staged ?? false).toBe(false);
  }
  expect(await read(ask, { text: 'Why?', search: 'off', best_of: '1', result: 'digest' })).toEqual({ text: 'Why?' });
});

test.for([
  [review, { staged: 'True', fresh: 1, blind: 'no' }, { staged: true, fresh: true, blind: false }],
  [review, { max_calls: ' 3', panel: 'ALL', pr: '42' }, { max_calls: 3, panel: 'all', pr: 42 }],
  [review, { wait_seconds: '0', timeout: 0, effort: 'off' }, { wait_seconds: 0, timeout: 0, effort: 'off' }],
  [review, { with: '["api", ""]', author: ['user', 'none'] }, { with: ['api'], author: ['user'] }],
  [review, { path: '[id]', commit: 1234567 }, { path: ['[id]'], commit: '1234567' }],
  [review, { path: ['~/src', null, 'default'], cwd: '~/a' }, { path: ['/home/src', 'default'], cwd: '/home/a' }],
  [review, { base: '0123456', text: '["~"]', focus: '~' }, { base: '0123456', text: '["~"]', focus: '~' }],
  [ask, { text: 'None', session: 'default' }, { text: 'None', session: 'default' }],
  [crossValidate, { id: 'r', findings: '[]', same: '[["a","b"]]' }, { id: 'r', findings: [], same: [['a', 'b']] }],
  [
    crossValidate,
    { id: 'r', findings: 'none', same: [['', '']], distinct: ['a', 'b'] },
    { id: 'r', distinct: [['a', 'b']] },
  ],
])('%# is read as it was meant', async ([tool, given, meant]) => {
  expect(await read(tool, given)).toEqual(meant);
});

test.for([
  [review, { dry_run: 'maybe' }],
  [review, { base: 1.1 }],
  [review, { base: true }],
  [review, { pr: true }],
  [review, { comit: null }],
  [ask, { text: null }],
  [crossValidate, { id: 'r', findings: [{}] }],
  [crossValidate, { id: 'r', findings: '[{"severity": "P0", "title": "Cut' }],
])('%# is refused, not guessed', async ([tool, given]) => {
  expect(await read(tool, given)).toBeUndefined();
});

test('whatever names something in the project reaches the tool as it was sent', async () => {
  const word = fc.constantFrom('none', 'null', 'N/A', 'default', '0', 'false', 'true', '1.10', '1e3', '[1]', '{}');
  const name = fc.oneof(word, fc.stringMatching(/^[\w./[\]-]{1,8}$/)).filter((text) => text !== '[]');
  const property = fc.asyncProperty(fc.constantFrom('file', 'base', 'commit', 'against'), name, async (key, text) => {
    expect(await read(review, { [key]: text, pr: 0, focus: 'none' }, [text])).toEqual({ [key]: text });
    expect(await read(review, { path: [text] }, [text])).toEqual({ path: [text] });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
