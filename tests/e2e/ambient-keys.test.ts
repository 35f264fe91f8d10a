import { expect, test } from 'vitest';
import { createWorld, dummyKey } from '../support/index.ts';

const CONFIG = '~/.config/adversarial-review/config.json';

async function routeIn(world, ...args: string[]) {
  const { json } = await world.run(['route', '--json', '--host', 'codex', ...args]);
  return { chain: json.chain.map(({ reviewer }) => reviewer), skipped: json.skipped.map(({ reviewer }) => reviewer) };
}

test("a key in the environment gives way to another tool's login for that vendor, unless the user chose it", async () => {
  const world = await createWorld({ tools: ['grok', 'pi'], piProviders: [] });
  expect((await routeIn(world)).chain).toEqual(['pi', 'xai']);

  world.write({ '~/.grok/auth.json': JSON.stringify({ issuer: { key: dummyKey('login') } }) });
  expect(await routeIn(world)).toEqual({ chain: ['xai'], skipped: expect.arrayContaining(['pi']) });
  expect((await routeIn(world, '--with', 'pi,xai')).chain).toEqual(['pi', 'xai']);
  for (const pi of [{ billing: 'key' }, { models: ['xai/grok-4.7'] }]) {
    world.write({ [CONFIG]: JSON.stringify({ reviewers: { pi } }) });
    expect((await routeIn(world)).chain).toEqual(['pi', 'xai']);
  }

  const login = { type: 'oauth', access: dummyKey('login'), refresh: 'x', expires: 4e12 };
  world.write({ [CONFIG]: null, '~/.grok/auth.json': null, '~/.pi/agent/auth.json': JSON.stringify({ xai: login }) });
  expect(await routeIn(world)).toEqual({ chain: ['pi'], skipped: expect.arrayContaining(['xai']) });
});
