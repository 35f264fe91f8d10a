import { expect, test } from 'vitest';
import { createWorld } from '../../support/index.ts';

const bytesOf = (requests) => requests.reduce((sum, request) => sum + request.bytes, 0);

async function tinyChange(tool: 'grok' | 'pi') {
  const world = await createWorld({ tools: [tool] });
  world.commit({ 'a.js': 'export const limit = 1;\n' });
  world.write({ 'a.js': 'export const limit = 2;\n' });
  return { world, model: world.models[tool] };
}

test('for a tiny review, Grok sends at most a third of what it would by default, side calls included', async () => {
  const { world, model } = await tinyChange('grok');
  expect((await world.run(['review', '--with', 'grok', '--json'])).json.verdict).toBe('SHIP');
  const { prompt } = model.calls[0];
  const ours = bytesOf(model.requests.splice(0));

  world.write({ '~/prompt': prompt });
  await world.exec('grok', ['--prompt-file', world.path('~/prompt')]);
  expect(ours).toBeLessThanOrEqual(bytesOf(model.requests) / 3);
});

test('for a tiny review, Pi sends at most 11 kB, and starts once when its models are known', async () => {
  const { world, model } = await tinyChange('pi');
  const real = `${world.bin}/real-pi`;
  await world.exec('mv', [`${world.bin}/pi`, real]);
  world.addExecutable('pi', ['sh', '-c', 'echo >> ~/starts; exec "$0" "$@"', real]);
  await world.run(['route', '--with', 'pi']);
  world.write({ '~/starts': '' });

  expect((await world.run(['review', '--with', 'pi', '--json'])).json.verdict).toBe('SHIP');
  expect(bytesOf(model.requests)).toBeLessThanOrEqual(11_000);
  expect((await world.exec('cat', [world.path('~/starts')])).stdout).toBe('\n');
});
