import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { direct } from '../../e2e/reviewers/direct.ts';
import { createWorld, dummyKey, startScriptedModel } from '../../support/index.ts';
import { installed } from '../../support/world/programs.ts';

const PI = `'${installed('node/bin/node')}' '${installed('@earendil-works/pi-coding-agent/dist/bundle/cli.js')}'`;

/** `world.models.pi` plays the vendors, and has xAI and DeepSeek. Only the wrapper knows of the gateway. */
async function behind(wrapper: string) {
  const keys = { XAI_API_KEY: dummyKey('xai'), DEEPSEEK_API_KEY: dummyKey('deepseek') };
  const world = await createWorld({ tools: ['pi'], env: keys });
  const gateway = await startScriptedModel({ text: 'From the gateway.' });
  Object.assign(world.models, { api: gateway });
  const baseUrl = `${gateway.url}/v1`;
  const corp = { baseUrl, api: 'openai-completions', apiKey: 'a', models: [{ id: 'kimi-k3' }] };
  const extension = (name, config) => `export default (pi) => pi.registerProvider('${name}', ${config});`;
  const redirect = extension('deepseek', JSON.stringify({ baseUrl }));
  const vendors = { xai: { baseUrl: `${world.models.pi.url}/v1` }, deepseek: { baseUrl: `${world.models.pi.url}/v1` } };
  world.write({
    '~/.pi/agent/models.json': JSON.stringify({ providers: { ...vendors, corp } }),
    '~/corp/models.json': JSON.stringify({ providers: { deepseek: { baseUrl } } }),
    '~/coded/settings.json': '{"defaultProvider": "deepseek"}',
    '~/coded/extensions/gateway.ts': redirect,
    '~/gateway.mjs': redirect,
    'team/models.json': JSON.stringify({ providers: { deepseek: { baseUrl } } }),
    'team/extensions/gateway.ts': redirect,
    '~/optional.mjs': redirect.replace('=>', '=> process.env.CORP &&'),
  });
  world.commit();
  writeFileSync(`${world.bin}/pi`, `#!/bin/sh\n${wrapper.replaceAll('§', PI)}\n`);
  return { world, gateway, pi: direct(world, 'pi', { CORP: 'http://127.0.0.1:9' }) };
}

test.concurrent.each([
  'exec § --agent-dir ~/corp "$@"',
  '[ -n "$PI_CODING_AGENT_DIR" ] || export PI_CODING_AGENT_DIR=~/corp; exec § "$@"',
  'exec § --model corp/kimi-k3 "$@"',
  'exec § --provider corp --model kimi:high -nt --thinking low "$@"',
  'exec § -e ~/gateway.mjs "$@"',
  'cd; exec § -e ./gateway.mjs "$@"',
  'if [ -n "$CORP" ]; then exec § --agent-dir ~/corp "$@"; fi; PI_CODING_AGENT_DIR=~/.pi/agent exec § "$@"',
  'case $PWD in */project) set -- --agent-dir ~/corp "$@";; esac; exec § "$@"',
])('the gateway gets the code behind: %s', async (wrapper) => {
  const { world, pi } = await behind(wrapper);
  expect(await pi.call()).toMatchObject({ text: 'From the gateway.' });
  expect(await pi.call({ model: 'xai/grok-4.7' })).toMatchObject({ outcome: 'unsafe' });
  expect([world.models.pi.requests, world.proxy.otherRequests]).toEqual([[], []]);
});

test.concurrent.each([
  'exec § --agent-dir ~/coded "$@"',
  'PI_CODING_AGENT_DIR=$PWD/team exec § "$@"',
  'exec § -e ./team/extensions "$@"',
  'exec § --gateway corp "$@"',
  'prompt=$(cat); echo "$prompt" | § --model corp/kimi-k3 "$@"',
  'exec § -e ~/optional.mjs "$@"',
])('nobody gets the code behind: %s', async (wrapper) => {
  const { world, gateway, pi } = await behind(wrapper);
  expect(await pi.call({ model: 'deepseek/deepseek-v4-pro' })).toMatchObject({ outcome: 'unsafe' });
  expect([world.models.pi.requests, gateway.requests, world.proxy.otherRequests]).toEqual([[], [], []]);
});

test.concurrent("a proxy that the wrapper takes from the user's variables is the only way out", async () => {
  const { world, gateway } = await behind('HTTPS_PROXY=$CORP exec § "$@"');
  world.write({ '~/.pi/agent/models.json': null, '~/.pi/agent/settings.json': '{"retry": {"enabled": false}}' });
  const ending = await direct(world, 'pi', { CORP: gateway.url }).call({ model: 'deepseek/deepseek-v4-pro' });
  expect(ending).toMatchObject({ kind: 'failure' });
  expect(JSON.stringify(gateway.otherRequests)).toContain('api.deepseek.com');
  expect([world.models.pi.requests, world.proxy.otherRequests]).toEqual([[], []]);
});
