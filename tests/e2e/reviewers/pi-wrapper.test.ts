import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, dummyKey, startScriptedModel } from '../../support/index.ts';
import { installed } from '../../support/world/programs.ts';
import { direct } from './direct.ts';

const PI = `'${installed('node/bin/node')}' '${installed('@earendil-works/pi-coding-agent/dist/bundle/cli.js')}'`;

/** `world.models.pi` plays the vendors, and has xAI and DeepSeek. Only the wrapper knows of the gateway. */
async function behind(wrapper: string, variables = {}) {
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
    '~/optional.mjs': redirect.replace('=>', '=> process.env.CORP &&'),
  });
  writeFileSync(`${world.bin}/pi`, `#!/bin/sh\n${wrapper.replaceAll('§', PI)}\n`);
  return { world, gateway, pi: direct(world, 'pi', variables) };
}

test.concurrent.each([
  'exec § --agent-dir ~/corp "$@"',
  '[ -n "$PI_CODING_AGENT_DIR" ] || export PI_CODING_AGENT_DIR=~/corp; exec § "$@"',
  'exec § --model corp/kimi-k3 "$@"',
  'exec § -e ~/gateway.mjs "$@"',
])('the gateway gets the code behind: %s', async (wrapper) => {
  const { world, pi } = await behind(wrapper);
  expect(await pi.call()).toMatchObject({ text: 'From the gateway.' });
  expect(await pi.call({ model: 'xai/grok-4.7' })).toMatchObject({ outcome: 'unsafe' });
  expect([world.models.pi.requests, world.proxy.otherRequests]).toEqual([[], []]);
});

test.concurrent.each([
  'exec § --agent-dir ~/coded "$@"',
  'if [ -n "$CORP" ]; then exec § --agent-dir ~/corp "$@"; fi; PI_CODING_AGENT_DIR=~/.pi/agent exec § "$@"',
  'HTTPS_PROXY=$CORP exec § "$@"',
  'exec § -e ~/optional.mjs "$@"',
])('nobody gets the code behind: %s', async (wrapper) => {
  const { world, gateway, pi } = await behind(wrapper, { CORP: 'http://127.0.0.1:9' });
  expect(await pi.call({ model: 'deepseek/deepseek-v4-pro' })).toMatchObject({ outcome: 'unsafe' });
  expect([world.models.pi.requests, gateway.requests, world.proxy.otherRequests]).toEqual([[], [], []]);
});
