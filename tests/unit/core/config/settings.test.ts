import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseDuration } from '@adv-review/core/config/duration';
import { loadSettings } from '@adv-review/core/config/settings';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'réglages '));
mkdirSync(join(folder, 'adversarial-review'));
afterAll(() => rmSync(folder, { recursive: true }));

function settings(config, variables = {}, flags = {}) {
  const content = typeof config === 'string' || Buffer.isBuffer(config) ? config : JSON.stringify(config);
  writeFileSync(join(folder, 'adversarial-review', 'config.json'), content);
  const env = Object.entries(variables).map(([name, value]) => [`ADVERSARIAL_REVIEW_${name}`, value]);
  return loadSettings(flags, { XDG_CONFIG_HOME: folder, ...Object.fromEntries(env) });
}

test('a flag beats a variable, which beats the config file', () => {
  expect(settings('').timeoutMs).toBe(900_000);
  expect(settings({ timeout: '2m' }).timeoutMs).toBe(120_000);
  expect(settings({ timeout: '2m' }, { TIMEOUT: '90' }).timeoutMs).toBe(90_000);
  expect(settings({ timeout: '2m' }, { TIMEOUT: '90' }, { timeout: '0' }).timeoutMs).toBe(0);
  expect(settings({ maxCalls: 3, allowWrite: true }, { MAX_CALLS: '5', ALLOW_WRITE: '0' })).toMatchObject({
    maxCalls: 5,
    allowWrite: false,
  });
});

test("a reviewer's own effort beats the general one of the same rank", () => {
  const config = { effort: 'low', reviewers: { codex: { effort: 'max' } } };
  const efforts = ({ reviewers }) => [reviewers.codex.effort, reviewers.pi.effort, reviewers.claude.effort];
  expect(efforts(settings(config))).toEqual(['max', 'low', 'low']);
  expect(efforts(settings(config, { EFFORT: 'medium', PI_THINKING: 'xhigh' }))).toEqual(['medium', 'xhigh', 'medium']);
  expect(efforts(settings(config, { PI_THINKING: 'xhigh' }, { effort: 'high' }))).toEqual(['high', 'high', 'high']);
});

test('a chain takes aliases, spaces and model ids with colons', () => {
  expect(settings({}, { WITH: 'grok, agy,api:qwen3:32b' }).with).toEqual([
    { reviewer: 'xai' },
    { reviewer: 'antigravity' },
    { reviewer: 'api', model: 'qwen3:32b' },
  ]);
});

test.for([
  [{ efort: 'high' }, /"efort".*Did you mean effort/],
  [{ effort: 'hgh' }, /config\.json: effort: expected one of/],
  [{ reviewers: { codex: { models: 5 } } }, /reviewers\.codex\.models/],
  [{ effort: {} }, /config\.json: effort: expected one of/],
  [{ reviewers: { codex: { billing: 'a-key-that-was-pasted-here' } } }, /billing: expected one of login, key\.$/],
  [{ reviewers: { codx: {} } }, /reviewers: .*"codx".*codex/],
  [{ timeout: 'soon' }, /config\.json: timeout: /],
  [{ with: [] }, /with: /],
  ['{\n"effort": "low"\n"timeout": 5}', /config\.json is not valid JSON: comma expected on line 3/],
  ['{"effort": "low"} {"effort": "max"}', /config\.json is not valid JSON/],
  ['{"effort": "low"', /config\.json is not valid JSON/],

  ['[]', /expected an object/],
])('the config %j is an error that names the key', ([config, message]) => {
  expect(() => settings(config)).toThrow(message);
});

test('a config file gives the same settings however it was saved', () => {
  const text = JSON.stringify({ with: ['claude:opus'], timeout: 60 }, null, 2);
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  expect(settings('// Mine\n{"with": ["claude:opus",], /* a minute */ "timeout": 60,}')).toEqual(settings(text));
  expect(settings('// Nothing yet\n')).toEqual(settings(''));
  expect(settings(windows)).toEqual(settings(text));
  expect(settings(Buffer.from(windows, 'utf16le'))).toEqual(settings(text));
});

test("the manual's examples are valid", () => {
  const manual = readFileSync(new URL('../../../../references/configuration.md', import.meta.url), 'utf8');
  const examples = [...manual.matchAll(/```json\n([^`]+)```/g)].map(([, json]) => settings(json));
  expect(examples.map(({ reviewers }) => reviewers.codex.effort)).toContain('max');
});

test('a duration is read exactly, or refused', () => {
  const unit = fc.constantFrom(['', 1000], ['s', 1000], ['m', 60_000], ['h', 3_600_000], ['d', 86_400_000]);
  fc.assert(
    fc.property(fc.nat(1e5), unit, (amount, [name, ms]) => parseDuration(amount + name, 'x') === amount * ms),
    { seed: 1 },
  );
  for (const wrong of ['', '1,5s', '-1', '5 minutes', '1e3', 'm'])
    expect(() => parseDuration(wrong, '--wait')).toThrow(/^--wait/);
});
