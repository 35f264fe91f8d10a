// What each reviewer does with every ending that a provider can give it.
import { test } from 'vitest';
import { addFakeAgy } from '../support/fake-agy/index.ts';
import { addApi, addFakeCodex, addLogin, createWorld, skipWithout } from '../support/index.ts';

const PLAN = 'Plan: drop the orders table on Friday, and restore it from memory if that goes wrong.';
const FIRST = 'No-ship, says the first reviewer.';
const NEXT = 'No-ship, says the next reviewer.';
const AUTHOR = 'moonshot';

const error = (status, message, code) => ({ status, body: { type: 'error', error: { message, type: code, code } } });
const OPENAI = {
  quota: error(429, 'You exceeded your current quota.', 'insufficient_quota'),
  refusal: error(400, 'Your prompt was flagged as potentially violating our usage policy.', 'invalid_prompt'),
};

const RESET = Math.round(Date.now() / 1000) + 3600;
// A login changes how a tool signs in and meets a limit. The other endings are the same as with a key.
const ON_LOGIN = /key is rejected|quota is spent|answers 500/;

// `quota` and `refusal` are in each provider's own form. `namesModel`: the tool says which model really answered.
const REVIEWERS = [
  { name: 'codex', tool: 'codex', namesModel: true, ...OPENAI },
  {
    name: 'codex',
    tool: 'codex',
    over: 'a login',
    quota: { status: 429, body: { error: { type: 'usage_limit_reached', plan_type: 'plus', resets_at: RESET } } },
    only: ON_LOGIN,
  },
  {
    name: 'claude',
    tool: 'claude',
    over: 'a login',
    quota: {
      status: 429,
      headers: {
        'anthropic-ratelimit-unified-status': 'rejected',
        'anthropic-ratelimit-unified-reset': `${RESET}`,
        'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      },
    },
    only: ON_LOGIN,
  },
  {
    name: 'xai',
    tool: 'grok',
    over: 'a login',
    quota: error(429, 'You have reached your usage limit.', 'usage_limit_reached'),
    // It takes 7 s over a rejected login, in silence.
    only: /quota is spent|answers 500/,
  },
  {
    name: 'claude',
    tool: 'claude',
    namesModel: true,
    quota: error(400, 'Your credit balance is too low to access the Anthropic API.', 'invalid_request_error'),
  },
  {
    name: 'xai',
    tool: 'grok',
    namesModel: true,
    quota: { status: 403, body: { code: 'permission-denied', error: 'Your team has used all available credits.' } },
    refusal: { status: 403, body: { code: 'permission-denied', error: 'Content violates usage guidelines.' } },
  },
  {
    name: 'pi',
    model: 'deepseek/deepseek-v4-pro',
    tool: 'pi',
    namesModel: true,
    quota: error(402, 'Insufficient Balance', 'invalid_request_error'),
  },
  {
    name: 'antigravity',
    model: 'gemini-3.1-pro-high',
    add: async (world, script) => (await addFakeAgy(world, script)).model,
    quota: error(429, 'Your AI credits balance is too low to continue.'),
    // It says only that the turn ended early.
    atLimit: 'crashed',
  },
  {
    name: 'opencode',
    tool: 'opencode',
    namesModel: true,
    quota: OPENAI.quota,
    // Each start takes seconds. Its unit tests have the other endings.
    only: /key is rejected|answers 500|stream is cut|author's model/,
  },
  {
    name: 'copilot-cli',
    tool: 'copilot',
    namesModel: true,
    quota: error(402, 'You have no quota', 'quota_exceeded'),
    // The rest end as they do for the others, and each start takes a second.
    only: /answers 500|output limit|refuses|author's model/,
  },
  { name: 'api', over: 'chat', namesModel: true, ...OPENAI },
  { name: 'api', over: 'responses', namesModel: true, ...OPENAI },
];

const scenariosFor = ({
  quota,
  refusal = { refusal: 'I cannot help with that.' },
  namesModel,
  atLimit = 'invalid',
}) => [
  { when: 'the key is rejected', script: { status: 401 }, outcome: 'auth' },
  { when: 'it is rate limited', script: { status: 429, headers: { 'retry-after': '20' } }, outcome: 'rate-limit' },
  { when: 'the quota is spent', script: quota, outcome: 'quota' },
  { when: 'the provider answers 500', script: { status: 500 }, outcome: 'unavailable' },
  { when: 'the connection is refused', down: true, outcome: 'unavailable' },
  { when: 'the stream is cut', script: { text: FIRST, cut: true }, outcome: 'unavailable' },
  { when: 'the reply is empty', script: { empty: true }, outcome: 'empty' },
  { when: 'the reply hits the output limit', script: { text: FIRST, truncated: true }, outcome: atLimit },
  { when: 'the provider refuses on policy', script: refusal, outcome: 'refused' },
  { when: 'the server is silent', script: { silent: true }, flags: ['--timeout', '2s'], outcome: 'timeout' },
  ...(namesModel
    ? [{ when: "the author's model answers", script: { text: FIRST, model: 'kimi-k3' }, outcome: 'same-vendor' }]
    : []),
];

/** Calls `reviewer` first, with an instant and healthy one behind it. */
async function callWith(reviewer, { script = {}, down = false, flags = [], stale = false }) {
  const { name, tool, over, model } = reviewer;
  const world = await createWorld({ tools: tool ? [tool] : [], script });
  if (over === 'a login') await addLogin(world, tool, { stale });
  const next = name === 'api' ? 'codex' : 'api';
  let provider = world.models[tool] ?? (await reviewer.add?.(world, script));
  if (name === 'api') {
    provider = await addApi(world, script, 'glm-5', over);
    addFakeCodex(world, 'answer', { text: NEXT });
  } else await addApi(world, { text: NEXT }, 'glm-5');
  if (down) await provider.refuse();

  const chain = `${model ? `${name}:${model}` : name},${next}`;
  const args = ['call-external', '--json', '--author', AUTHOR, '--with', chain, ...flags];
  const { exitCode, json } = await world.run(args, { input: PLAN });
  const attempts = json.attempts.map((attempt) => `${attempt.reviewer} ${attempt.outcome}`);
  return { world, provider, next, exitCode, json, attempts };
}

const titleOf = ({ name, over }) => (over ? `${name} over ${over}` : name);
const IN_QUICK_SUITE = ['codex', 'claude', 'xai', 'api over chat'];
export const QUICK = REVIEWERS.filter((reviewer) => IN_QUICK_SUITE.includes(titleOf(reviewer)));
export const SLOW = REVIEWERS.filter((reviewer) => !QUICK.includes(reviewer));

export function testScenarios(reviewer) {
  const title = titleOf(reviewer);

  // A login's token is due for its routine refresh.
  test.concurrent(`${title} returns its answer, and nobody else is asked`, async ({ expect, skip }) => {
    if (reviewer.over === 'a login') skipWithout('openssl', skip);
    const healthy = { script: { text: FIRST }, stale: true };
    const { world, provider, exitCode, json, attempts } = await callWith(reviewer, healthy);

    expect(attempts, json.attempts[0]?.message).toEqual([`${reviewer.name} ok`]);
    expect(json).toMatchObject({ status: 'reviewed', answer: FIRST, independent: true });
    expect(exitCode).toBe(0);
    expect(provider.calls.map((call) => call.prompt)).toEqual([expect.stringContaining(PLAN)]);
    expect(world.proxy.otherRequests).toEqual([]);
  });

  for (const scenario of scenariosFor(reviewer).filter(({ when }) => reviewer.only?.test(when) ?? true)) {
    test.concurrent(`${title} gives way as ${scenario.outcome} when ${scenario.when}`, async ({ expect, skip }) => {
      if (reviewer.over === 'a login') skipWithout('openssl', skip);
      const { world, next, exitCode, json, attempts } = await callWith(reviewer, scenario);

      expect(attempts, json.attempts[0]?.message).toEqual([`${reviewer.name} ${scenario.outcome}`, `${next} ok`]);
      expect(json.attempts[0].message).toMatch(/\S/);
      expect(json).toMatchObject({ status: 'reviewed', answer: NEXT });
      expect(exitCode).toBe(0);
      expect(await world.leftovers()).toEqual([]);
    });
  }
}
