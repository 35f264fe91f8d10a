import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fields, reviewerFields } from '@adv-review/core/config/file';
import { projectSchema, readProjectFile } from '@adv-review/core/config/project';
import { loadSettings, withProject } from '@adv-review/core/config/settings';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const z = createRequire(new URL('../../../../packages/core/package.json', import.meta.url))('zod/mini');
const read = (file) => readProjectFile(typeof file === 'string' ? file : JSON.stringify(file), 'the file');
const WHOLE = { base: 'release/2.1', failOn: 'P2', stance: 'standard', author: ['claude'], without: ['xai', 'pi'] };

test('the five keys are read, beside a schema, comments and other spellings of a list', () => {
  expect(read({ $schema: 'https://example.invalid/schema.json', ...WHOLE })).toEqual({ keys: WHOLE });
  expect(read('// Ours\n{"without": "Grok, AGY", "author": {"code": "gpt-5.5"},}')).toEqual({
    keys: { without: ['xai', 'antigravity'], author: { code: ['gpt-5.5'] } },
  });
  expect(read({ without: [] })).toEqual({ keys: { without: [] } });
});

test("no key of the user's file can name a command, an endpoint or a variable here", () => {
  const others = [
    ...Object.keys({ ...fields, ...reviewerFields }),
    'reviewers',
    'prove',
    'test',
    'extends',
    '__proto__',
  ];
  for (const key of others.filter((each) => !Object.hasOwn(WHOLE, each)))
    expect(read(`{"${key}": {"command": "x"}}`).fault, key).toContain(`unknown key "${key}"`);
  for (const value of ['$(touch x)', '--upload-pack=x', 'https://example.invalid/', '$HOME', 'a b'])
    for (const key of Object.keys(WHOLE)) expect(read({ [key]: value }).fault, `${key}: ${value}`).toContain(key);
});

test.for([
  ...['HEAD', 'origin/HEAD', 'ORIG_HEAD', '@', '@{u}', 'main~2', 'a..b', ':/fix', ''].map((base) => [
    { base },
    /base: expected the name of a branch/,
  ]),
  [{ failOn: 'never' }, /failOn: expected one of P0, P1, P2, P3/],
  [{ failon: 'P2' }, /Did you mean failOn/],
  [{ without: ['opnai'] }, /without: there is no reviewer or vendor "opnai". Did you mean openai/],
  [{ without: ['gemini'] }, /For its maker, write google/],
  [{ without: ['codex:gpt-5.5'] }, /there is no reviewer or vendor/],
  [{ author: ['pi'] }, /author: cannot tell the vendor of "pi"/],
  ['{"without": ["xai"],\n"without": []}', /has "without" twice \(line 2\)/],
  ['[]', /expected an object/],
])('%j is an error that names the cause', ([file, message]) => expect(read(file).fault).toMatch(message));

test.for([
  '{"without": ["xai", "deepseek"] "author": "claude"}',
  "{without: ['xai', 'deepseek'], author: 'claude'}",
  '{“without”: [“xai”, “deepseek”], “author”: “claude”}',
  '{"withuot": ["grok", "deepsek"], "with": ["codex"]}',
  '{"without": ["xai"], "without": ["deepseek"]} // not codex',
  '{\n<<<<<<< HEAD\n"without": ["xai"]\n=======\n"without": ["deepseek"]\n>>>>>>> theirs\n}',
  'without:\n  - xai\n  - deepseek\nauthor: claude\n',
])('the broken file %j still says who is left out', (text) => {
  expect(read(text)).toMatchObject({ fault: expect.any(String), keys: { without: ['xai', 'deepseek'] } });
});

test('no slip of one character in the punctuation drops a name from without', () => {
  const text = JSON.stringify(WHOLE, null, 2);
  const places = [...text.matchAll(/[{}[\]",:]/g)].map(({ index }) => index);
  const slip = fc.constantFrom('', ',', '"', "'", ']', '}', '[', '{', ';', ' ');
  fc.assert(
    fc.property(fc.constantFrom(...places), slip, (at, other) => {
      expect(read(text.slice(0, at) + other + text.slice(at + 1)).keys.without).toEqual(
        expect.arrayContaining(WHOLE.without),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("it beats the user's file, a flag or a variable beats it, and the lists add up", () => {
  const project = {
    keys: { failOn: 'P2', stance: 'standard' },
    source: 'ours',
    without: [{ name: 'pi', source: 'ours' }],
  };
  const config = { failOn: 'P0', stance: 'adversarial', without: ['codex'] };
  const settings = (flags, env) => withProject(loadSettings(flags, { HOME: '/none', ...env }, config), project);
  expect(settings({})).toMatchObject({ failOn: 'P2', stance: 'standard' });
  const overruled = settings({ failOn: 'P3', without: 'grok' }, { ADVERSARIAL_REVIEW_STANCE: 'adversarial' });
  expect(overruled).toMatchObject({ failOn: 'P3', stance: 'adversarial' });
  expect(overruled.without.map(({ name }) => name)).toEqual(['xai', 'codex', 'pi']);
  expect(() => settings({ without: 'codx' })).toThrow(
    '--without: there is no reviewer or vendor "codx". Did you mean codex?',
  );
  expect(() => settings({}, { ADVERSARIAL_REVIEW_WITHOUT: 'unknown' })).toThrow(/^ADVERSARIAL_REVIEW_WITHOUT: /);
});

test("the manual's example is valid", () => {
  const manual = readFileSync(new URL('../../../../references/team.md', import.meta.url), 'utf8');
  expect(read(/```json\n([^`]+)```/.exec(manual)[1])).toEqual({ keys: expect.objectContaining({ failOn: 'P2' }) });
});

test('the published JSON Schema is up to date (rewrite it with vitest -u)', async () => {
  const schema = { title: "A project's .adv-review.json", ...z.toJSONSchema(projectSchema(), { io: 'input' }) };
  expect(schema.additionalProperties).toBe(false);
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../../schemas/project.schema.json');
});
