import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { reviewer } from '../model/scripts.ts';
import { startScriptedModel } from '../model/server.ts';
import type { Script } from '../model/types.ts';
import type { World } from '../world/world.ts';

/**
 * Puts a stand-in for `agy` on the PATH, with a scripted model behind it, which is also `world.models.agy`.
 * `launches()` gives the `{args, env}` of each start. With `ignoresAgents` it runs its default agent, and with
 * `echoesAgent` it still names the one that was asked for.
 */
export async function addFakeAgy(
  world: World,
  script: Script = reviewer(),
  faults: { loggedOut?: boolean; ignoresAgents?: boolean; echoesAgent?: boolean } = {},
) {
  const model = await startScriptedModel(script);
  Object.assign(world.models, { agy: model });
  world.write({ '~/.fake-agy.json': JSON.stringify({ url: model.url, ...faults }), '~/.fake-agy.jsonl': '' });
  world.addExecutable('agy', [fileURLToPath(new URL('agy.mjs', import.meta.url))]);
  const lines = () => readFileSync(world.path('~/.fake-agy.jsonl'), 'utf8').split('\n').filter(Boolean);
  return { model, launches: () => lines().map((line) => JSON.parse(line)) };
}
