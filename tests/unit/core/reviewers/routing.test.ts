import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { reviewerNamed } from '@adv-review/adapters';
import { failure } from '@adv-review/adapters/common/failures';
import { loadSettings } from '@adv-review/core/config/settings';
import { renderMarkdown } from '@adv-review/core/report/markdown';
import { degraded } from '@adv-review/core/reviewers/dispatch/degraded';
import { identify } from '@adv-review/core/reviewers/host/authors';
import { chainFor, inTurn } from '@adv-review/core/reviewers/routing/chain';
import { rememberFailure, rememberSuccess } from '@adv-review/core/reviewers/routing/health';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { result } from '../report/samples.ts';

const root = mkdtempSync(join(tmpdir(), 'routing-'));
afterAll(() => rmSync(root, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

const OFFERS = {
  codex: ['openai'],
  claude: ['anthropic'],
  xai: ['xai'],
  pi: ['xai', 'deepseek'],
  antigravity: ['google'],
  opencode: ['moonshot'],
};
const BILLS = { login: { kind: 'plan' }, key: { kind: 'key' }, ambient: { kind: 'key', ambient: true } };

/**
 * A machine with every tool but the `missing`, none of which is ever started. Each offers one model of each of its
 * vendors, on a saved key unless `bills` says otherwise.
 */
function routing({ host = 'unknown', artifact = 'code', env: variables, config, signed = {}, ...rest }) {
  const { missing = [], bills = {}, ...flags } = rest;
  const home = mkdtempSync(join(root, 'home-'));
  const write = (path, text) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode: 0o700 });
  };
  for (const [name, vendors] of Object.entries(OFFERS)) {
    const reviewer = reviewerNamed(name);
    if (!missing.includes(name)) write(`bin/${reviewer.command}`, '');
    // Without it, a command is taken for the tool itself.
    if (reviewer.program) vi.spyOn(reviewer, 'program', 'get').mockReturnValue(undefined);
    vi.spyOn(reviewer, 'defaultModels').mockResolvedValue(vendors.map((vendor) => ({ id: vendor, vendor })));
    vi.spyOn(reviewer, 'namedModel').mockImplementation(async (id) => ({ id, vendor: id }));
    vi.spyOn(reviewer, 'billing').mockReturnValue({ text: '', ...BILLS[bills[name] ?? 'key'] });
    if (reviewer.hasLogin) vi.spyOn(reviewer, 'hasLogin').mockReturnValue(bills[name] === 'login');
  }
  if (config) write('.config/adversarial-review/config.json', JSON.stringify(config));

  const env = { HOME: home, PATH: join(home, 'bin'), ...variables };
  const settings = loadSettings(flags, env);
  const signatures = Object.entries(signed).map(([name, lines]) => ({ name, lines }));
  const identity = identify({ host, markers: {} }, { artifact, signatures }, settings, env);
  const chain = chainFor({ identity, artifact, settings }, { env, cwd: home });
  const nameOf = ({ reviewer: { name }, model }) => (name === 'pi' ? `pi:${model.vendor}` : name);
  return {
    env,
    settings,
    chain,
    order: async () => (await inTurn(chain, env).all()).map(nameOf).join(' '),
    candidate: async (name) => (await chain.candidates.all()).find((each) => nameOf(each) === name),
  };
}

const routesTo = async ([given, expected]) => expect(await routing(given).order()).toBe(expected);

test.for([
  [{ host: 'claude' }, 'xai codex pi:xai pi:deepseek antigravity'],
  [{ host: 'claude', artifact: 'plan' }, 'codex xai pi:xai pi:deepseek antigravity'],
  [{ host: 'claude', artifact: 'prompt' }, 'codex xai pi:xai pi:deepseek antigravity'],
  [{ host: 'codex' }, 'pi:xai claude xai pi:deepseek antigravity'],
  [{ host: 'grok' }, 'codex claude pi:deepseek antigravity'],
  [{ host: 'pi', env: { PI_MODEL: 'deepseek-v4' } }, 'codex claude xai antigravity'],
  [{ host: 'pi', env: { PI_MODEL: 'grok-4.7' } }, 'codex claude antigravity'],
  [{ host: 'antigravity' }, 'codex claude xai pi:xai pi:deepseek'],
  [{ host: 'unknown' }, 'codex claude xai pi:xai pi:deepseek antigravity'],
  [{ host: 'grok', missing: ['codex', 'pi'] }, 'claude antigravity'],
  [
    { host: 'grok', config: { reviewers: { opencode: { models: ['moonshot'] } } } },
    'codex claude pi:deepseek antigravity opencode',
  ],
  [{ host: 'grok', env: { ADVERSARIAL_REVIEW_FORCE_DEGRADED: '1' } }, ''],
])('each host has its order: %j', routesTo);

test.for([
  [{ author: 'claude' }, 'codex xai pi:xai pi:deepseek antigravity'],
  [{ author: ['openai', 'grok-4.7'] }, 'claude pi:deepseek antigravity'],
  [{ host: 'codex', author: 'grok' }, 'codex claude pi:deepseek antigravity'],
  [{ host: 'claude', author: 'codex' }, 'xai pi:xai pi:deepseek antigravity claude'],
  [{ host: 'claude', author: 'user' }, 'xai codex pi:xai pi:deepseek antigravity claude'],
  [{ host: 'claude', env: { ANTHROPIC_MODEL: 'deepseek-v4' } }, 'xai codex pi:xai antigravity claude'],
  [{ host: 'claude', config: { author: { plan: 'codex' } } }, 'xai codex pi:xai pi:deepseek antigravity'],
])("an author's vendor is left out, through whichever tool: %j", routesTo);

test.for([
  [{ with: 'antigravity,codex' }, 'antigravity codex'],
  [{ with: 'claude,codex' }, 'claude codex'],
  [{ with: 'codex,codex,opencode' }, 'codex opencode'],
  [{ with: 'pi', author: 'grok' }, 'pi:deepseek'],
  [{ with: 'pi:xai', author: 'grok' }, 'pi:xai'],
  [{ with: 'codex', config: { with: ['xai'] } }, 'codex'],
  [{ with: 'codex', missing: ['codex'] }, ''],
  [{ config: { with: ['claude', 'codex'] } }, 'codex'],
  [{ env: { ADVERSARIAL_REVIEW_WITH: 'claude,codex' } }, 'codex'],
  [{ config: { with: ['claude'] } }, 'claude'],
  [{ config: { with: ['claude', 'codex'] }, missing: ['codex'] }, ''],
  [{ config: { with: ['claude', 'codex'] }, author: ['claude', 'codex'] }, 'claude codex'],
])("under Claude Code, a flag may name the author's vendor, and a standing list only alone: %j", ([given, expected]) =>
  routesTo([{ host: 'claude', ...given }, expected]),
);

test.for([
  [{ signed: { 'Codex <noreply@openai.com>': 5 } }, 'xai'],
  [{ signed: { 'Claude Example <claude@example.com>': 5 } }, 'xai codex'],
  [{ signed: { Codex: 50, Grok: 5 } }, 'xai codex'],
  [{ signed: { Codex: 5, Grok: 50 } }, 'codex xai'],
  [{ signed: { Codex: 50, Grok: 5 }, author: 'grok' }, 'claude'],
  [{ signed: { Claude: 1 }, missing: ['codex', 'xai', 'pi', 'antigravity'] }, ''],
])('a co-author reviews only when nobody else is left, the least first: %j', ([given, expected]) =>
  routesTo([{ host: 'claude', missing: ['pi', 'antigravity'], ...given }, expected]),
);

test.for([
  [{ bills: { pi: 'ambient' } }, 'pi:xai xai pi:deepseek'],
  [{ bills: { pi: 'ambient', xai: 'login' } }, 'xai pi:deepseek'],
  [{ bills: { pi: 'login', xai: 'ambient' } }, 'pi:xai pi:deepseek'],
  [{ bills: { pi: 'key', xai: 'login' } }, 'pi:xai xai pi:deepseek'],
  [{ bills: { pi: 'ambient', xai: 'login' }, missing: ['claude', 'antigravity', 'xai'] }, 'pi:xai pi:deepseek'],
  [{ bills: { pi: 'ambient', xai: 'login' }, with: 'pi,xai' }, 'pi:xai pi:deepseek xai'],
  [
    { bills: { pi: 'ambient', xai: 'login' }, config: { reviewers: { pi: { billing: 'key' } } } },
    'pi:xai xai pi:deepseek',
  ],
  [{ bills: { pi: 'ambient', xai: 'login' }, config: { reviewers: { pi: { models: ['xai'] } } } }, 'pi:xai xai'],
])("a key in the environment gives way to that vendor's login, unless the user chose it: %j", ([given, expected]) =>
  routesTo([{ host: 'codex', missing: ['claude', 'antigravity'], ...given }, expected]),
);

const MINUTE = 60_000;
const TWO = { host: 'grok', missing: ['pi', 'antigravity'] };

test.for([
  ['auth', {}, 30],
  ['quota', {}, 60],
  ['rate-limit', {}, 2],
  ['unavailable', {}, 5],
  ['timeout', {}, 10],
  ['unsafe', {}, 60],
  ['quota', { resetAt: 180 * MINUTE }, 180],
  ['quota', { resetAt: 1e12 }, 7 * 24 * 60],
  ['refused', {}, 0],
  ['missing', {}, 0],
  ['sandbox', {}, 0],
  ['unsafe', { beforeCall: true }, 0],
  ['invalid', { tooLarge: true }, 0],
  ['invalid', { lostConversation: true }, 0],
])('after %s %j a reviewer goes last for %i minutes', async ([outcome, facts, minutes]) => {
  vi.setSystemTime(0);
  const { env, order, candidate } = routing(TWO);
  rememberFailure(await candidate('codex'), failure(outcome, '', facts), env);
  if (minutes > 0) {
    vi.setSystemTime(minutes * MINUTE - 1);
    expect(await order()).toBe('claude codex');
  }
  vi.setSystemTime(minutes * MINUTE);
  expect(await order()).toBe('codex claude');
});

test.for([
  [TWO, ['codex', 'claude'], 'codex claude'],
  [{ ...TWO, with: 'codex,claude' }, ['codex'], 'codex claude'],
  [{ ...TWO, config: { with: ['codex', 'claude'] } }, ['codex'], 'codex claude'],
  [{ host: 'codex' }, ['pi:xai', 'xai'], 'claude pi:deepseek antigravity pi:xai xai'],
])(
  'a cool-down is for one model, drops nobody, and leaves a chosen order alone: %j, %j',
  async ([given, failed, expected]) => {
    const { env, order, candidate } = routing(given);
    for (const name of failed) rememberFailure(await candidate(name), failure('quota', ''), env);
    expect(await order()).toBe(expected);
  },
);

test('an answer ends a cool-down', async () => {
  const { env, order, candidate } = routing(TWO);
  rememberFailure(await candidate('codex'), failure('quota', ''), env);
  rememberSuccess(await candidate('codex'), env);
  expect(await order()).toBe('codex claude');
});

test('whoever is passed over is listed once, with the reason', async () => {
  const { chain, order } = routing({
    host: 'codex',
    author: 'deepseek',
    missing: ['claude'],
    bills: { pi: 'ambient', xai: 'login' },
  });
  await order();
  expect(chain.skipped.map(({ reviewer, reason }) => [reviewer.name, reason])).toEqual([
    ['pi', expect.stringMatching(/key in the environment, and xai has a login/)],
    ['claude', 'not installed'],
    ['pi', expect.stringMatching(/deepseek, the author's vendor/)],
    ['copilot-cli', 'not installed'],
  ]);
});

test.for([
  [{ without: 'codex' }, 'claude xai pi:xai pi:deepseek antigravity'],
  [{ without: 'Grok' }, 'codex claude pi:deepseek antigravity'],
  [{ without: 'pi,google' }, 'codex claude xai'],
  [
    { without: 'openai', env: { ADVERSARIAL_REVIEW_WITHOUT: 'xai' }, config: { without: ['agy'] } },
    'claude pi:deepseek',
  ],
  [{ without: 'xai', with: 'xai,pi:xai,pi:openrouter/x-ai/grok-4,codex' }, 'codex'],
  [{ without: 'moonshot', with: 'opencode' }, ''],
  // A vendor's own tool, and its cloud, get the request whoever made the model.
  [{ without: 'google', with: 'antigravity:anthropic,pi:google-vertex/claude-opus-4,claude' }, 'claude'],
  [{ without: 'amazon', with: 'pi:amazon-bedrock/claude-opus-4,claude' }, 'claude'],
  [{ without: 'copilot', with: 'pi:github-copilot/gpt-5,codex' }, 'codex'],
  [{ without: 'microsoft', with: 'opencode:github-copilot/gpt-5,codex' }, 'codex'],
  [{ without: 'xai', with: 'pi:unknown,codex' }, 'codex'],
  [{ without: 'codex', with: 'pi:unknown' }, 'pi:unknown'],
  // Leaving the others out does not make a standing list one that names only the author.
  [{ host: 'grok', without: 'deepseek', config: { with: ['pi'] } }, ''],
  [{ host: 'claude', without: 'codex', config: { with: ['claude', 'codex'] } }, ''],
])('without: %j leaves "%s"', routesTo);

test('a tool that is left out is not started, and a second choice that is left out is dropped', async () => {
  const { candidate } = routing({ without: 'openai,xai' });
  reviewerNamed('pi').defaultModels.mockResolvedValue([{ id: 'kimi-k3', vendor: 'moonshot', secondChoice: 'k2' }]);
  expect((await candidate('pi:moonshot')).model.secondChoice).toBe('k2');
  expect(reviewerNamed('codex').defaultModels).not.toHaveBeenCalled();

  const other = routing({ without: 'xai' });
  reviewerNamed('pi').defaultModels.mockResolvedValue([{ id: 'kimi-k3', vendor: 'moonshot', secondChoice: 'grok-4' }]);
  expect((await other.candidate('pi:moonshot')).model).toEqual({ id: 'kimi-k3', vendor: 'moonshot' });
});

test('with one subscription, the degraded report first says what that can do, and then how to get another', async () => {
  const missing = ['codex', 'xai', 'pi', 'antigravity'];
  const { chain, order, settings, env } = routing({ host: 'claude', missing });
  await order();
  const report = renderMarkdown(result({ ...degraded([], chain, settings, env), verdict: null }));
  expect(report).toMatch(/^⚠️ DEGRADED MODE.*\n\n- With one subscription.*`{"with": "claude"}` in `.*config\.json`/);
  expect(report.split('## Next')[1]).toContain('\nnpm install -g @openai/codex && codex login\n');
});
