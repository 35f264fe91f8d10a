import { expect, test } from 'vitest';
import { createWorld, inTurn, reviewer } from '../../support/index.ts';

const bytesOf = (requests) => requests.reduce((sum, request) => sum + request.bytes, 0);
const CLOUD_KEY = ['AKIA', 'QWERTYUI', 'OPASDFGH'].join('');

async function tinyChange(tool: 'grok' | 'pi') {
  const world = await createWorld({ tools: [tool] });
  world.commit({ 'a.js': 'export const limit = 1;\n' });
  world.write({ 'a.js': 'export const limit = 2;\n' });
  return { world, model: world.models[tool] };
}

test('for a tiny review, Grok sends at most a quarter of what it would by default, side calls included', async () => {
  const { world, model } = await tinyChange('grok');
  expect((await world.run(['review', '--with', 'grok', '--json'])).json.verdict).toBe('SHIP');
  const { prompt } = model.calls[0];
  const ours = bytesOf(model.requests.splice(0));

  world.write({ '~/prompt': prompt });
  await world.exec('grok', ['--prompt-file', world.path('~/prompt')]);
  expect(ours).toBeLessThanOrEqual(bytesOf(model.requests) / 4);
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

test.each([
  ['grok', 'material', (path) => ({ tool: 'read_file', input: { target_file: path } })],
  ['pi', 'tree', (path) => ({ tool: 'read', input: { path } })],
])('a review by %s sends no secret, whatever the model asks to read', async (tool, access, read) => {
  const { world, model } = await tinyChange(tool);
  const mention = `// See @${world.path('.env')}`;
  world.write({
    'keys.js': `const id = '${CLOUD_KEY}';\n`,
    'b.js': `${mention}\n`,
    '.env': 'A=PRIVATE',
    '~/notes': 'PRIVATE',
  });
  model.script = inTurn(
    ['.env', 'keys.js', '~/notes'].map((path) => read(world.path(path))),
    reviewer([{ file: 'b.js', line: 1, quote: mention }]),
  );

  const { json } = await world.run(['review', '--with', tool, '--json']);

  expect(json.attempts).toMatchObject([{ outcome: 'ok', access }]);
  expect(json.findings).toContainEqual(expect.objectContaining({ quote: mention, evidence: 'verified' }));
  expect(model.calls[1].toolResults).toHaveLength(3);
  expect(model.requests.map((request) => request.text).join()).not.toMatch(new RegExp(`PRIVATE|${CLOUD_KEY}`));
});
