import { expect, test } from 'vitest';
import { createWorld } from '../../support/index.ts';

const library = await import('@adv-review/core/library');
const world = await createWorld();
const here = { env: world.env, cwd: world.project };

test('the package exports the functions of its manual, and nothing else', () => {
  const documented = `InputError apply ask callExternal cancel check crossValidate detectHost dismiss findings fix getResult matchFindings prove
    renderMarkdown requestCopilot review route stats`;
  expect(Object.keys(library).sort()).toEqual(documented.split(/\s+/));
});

test.for([
  ['review', { stance: 'kind' }, /^--stance: expected one of adversarial, standard/],
  ['review', { dryRun: true }, /^There is no option "dryRun"/],
  ['review', { whithout: 'xai' }, /Did you mean without/],
  ['review', { panel: 1.5 }, /^--panel: /],
  ['review', { path: 'src' }, /^--path: expected a list/],
  ['review', { staged: 'no' }, /^--staged: expected true or false/],
  ['review', { timeout: 'soon' }, /^--timeout: expected a duration/],
  ['callExternal', { text: 'Plan', artifact: 'cod' }, /^--artifact: .*Did you mean code/],
  ['ask', {}, /^--text: expected text/],
  ['ask', { text: 'Q', bestOf: 9 }, /^--best-of: .*1 to 8/],
  ['ask', { text: 'Q', session: '../s' }, /^--session: expected a name/],
  ['ask', { text: 'Q', write: true, search: 'web' }, /^--write cannot go with --search/],
  ['ask', { text: 'Q', research: true, depth: 'quick' }, /^--research is always deep/],
  ['ask', { text: 'Q', restart: true }, /--session/],
  ['crossValidate', { id: 'r', same: [['a']] }, /^--same: expected pairs/],
  ['requestCopilot', { pr: 7, failOn: 'P9' }, /^--fail-on: /],
])('%s(%j) is a failed result', async ([name, options, error]) => {
  const result = await library[name]({ ...options, ...here });
  expect(result).toMatchObject({ status: 'failed', verdict: null, error: expect.stringMatching(error) });
});

test.for([
  ['getResult', { id: 'r00000000-0000' }, { code: 'no-such-run' }],
  ['getResult', { wait: true }, { message: expect.stringContaining('--wait') }],
  ['cancel', {}, { message: expect.stringContaining('id') }],
  ['dismiss', { id: 'f0' }, { message: expect.stringContaining('--reason') }],
  ['route', { with: 5 }, { message: expect.stringContaining('--with') }],
])('%s(%j) rejects', async ([name, options, error]) => {
  await expect(library[name]({ ...options, ...here })).rejects.toMatchObject({ name: 'InputError', ...error });
});

test('a background review with a bad option is what getResult finds next', async () => {
  await library.review({ background: true, maxCalls: 0, ...here });
  expect(await library.getResult(here)).toMatchObject({ status: 'failed', error: '--max-calls: expected 1 or more.' });
});
