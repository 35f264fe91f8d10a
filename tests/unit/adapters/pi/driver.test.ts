import { driver } from '@adv-review/adapters/pi/driver';
import { expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const AGENT = '/home/.pi/agent';
const listing = (...ids: string[]) => ids.map((id) => `${id.replace('/', '  ')}  1M  65.5K  yes  no`).join('\n');
const said = (stopReason: string, content, more = {}) => ({
  type: 'message_end',
  message: { role: 'assistant', stopReason, content, ...more },
});
const settled = { type: 'agent_settled' };
const idsOn = async (machine) => (await driver.defaultModels(describedMachine(machine))).map(({ id }) => id);

test('with nothing set up, Pi is not even started', async () => {
  const machine = describedMachine({ env: { OPENAI_API_KEY: 'x', HF_TOKEN: 'x' } });
  expect(await driver.defaultModels(machine)).toEqual([]);
  expect(machine.probes).toEqual([]);
});

test("a login's model comes before a paid key's, and a reseller's bare key adds only the first three vendors", async () => {
  const machine = {
    stdout: listing(
      'xai/grok-4.7',
      'github-copilot/grok-4.5',
      'openrouter/openai/gpt-6',
      'openrouter/moonshotai/kimi-k3',
    ),
    env: { XAI_API_KEY: 'x', OPENROUTER_API_KEY: 'x' },
    files: { [`${AGENT}/auth.json`]: '{"github-copilot": {"type": "oauth"}}' },
  };
  expect(await idsOn(machine)).toEqual(['github-copilot/grok-4.5', 'openrouter/moonshotai/kimi-k3']);
  expect((await idsOn({ ...machine, settings: { billing: 'key' } }))[0]).toBe('xai/grok-4.7');
});

test('a bare name gets a provider, so that the right key goes with it', async () => {
  const stdout = listing('moonshotai-cn/kimi-k3', 'moonshotai/kimi-k3', 'moonshotai/kimi-k3.1-pro', 'xai/grok-4.7');
  const machine = describedMachine({ stdout, env: { MOONSHOT_API_KEY: 'x', XAI_API_KEY: 'y' } });
  const model = await driver.namedModel('kimi-k3', machine);
  expect(model).toEqual({ id: 'moonshotai/kimi-k3', vendor: 'moonshot' });
  expect((await driver.namedModel('kimi', machine)).id).toBe('moonshotai/kimi-k3.1-pro');

  const { env } = await driver.invoke(someCall({ model }), machine);
  expect(Object.keys(env).sort()).toEqual(['MOONSHOT_API_KEY', 'PI_CODING_AGENT_DIR']);
});

test("the listing's cache key follows the credentials, but not a refreshed token, and holds no secret", async () => {
  const keyOf = async (env, access) => {
    const machine = describedMachine({
      env,
      files: { [`${AGENT}/auth.json`]: JSON.stringify({ xai: { type: 'oauth', access } }) },
    });
    await driver.defaultModels(machine);
    return machine.probes[0].cacheKey;
  };
  expect(await keyOf({}, 'old')).toBe(await keyOf({}, 'new'));
  expect(await keyOf({ DEEPSEEK_API_KEY: 'x' }, 'old')).not.toBe(await keyOf({}, 'old'));
  expect(await keyOf({}, 'old')).toMatch(/^[0-9a-f]{64}$/);
});

test('only the last message of a settled run is the answer', () => {
  const submitted = said('toolUse', [{ type: 'toolCall', name: 'submit', arguments: { findings: [] } }]);
  expect(endingOf(driver, [submitted, settled]).text).toBe('{"findings":[]}');
  expect(endingOf(driver, [submitted]).outcome).toBe('empty');
  expect(endingOf(driver, [submitted, said('stop', []), settled]).outcome).toBe('empty');
  expect(endingOf(driver, [submitted, said('stop', 'in a new format'), settled]).outcome).toBe('invalid');
  expect(endingOf(driver, [said('aborted', [{ type: 'text', text: 'Fine.' }]), settled]).outcome).toBe('invalid');
});

test('a retry is trouble at once, with the time at which a limit ends', () => {
  const errorMessage = 'You have hit your ChatGPT usage limit (plus plan). Try again in ~90 min.';
  const { kind, failure } = driver.reader(someCall()).event({ type: 'auto_retry_start', errorMessage });
  expect([kind, failure.outcome]).toEqual(['trouble', 'quota']);
  expect(Math.round((failure.resetAt - Date.now()) / 600_000)).toBe(9);
});
