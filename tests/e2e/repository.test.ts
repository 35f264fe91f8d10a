import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, inTurn, reviewer } from '../support/index.ts';
import { quickWorld } from './quick-world.ts';

const reading = (path) => ({ repo: 'read', input: { path } });

test('a staged review reads the index, and writes nothing but its run', async () => {
  const { world, model, answerWith } = await quickWorld();
  world.git('add', 'cart.js');
  world.write({ 'cart.js': 'not staged\n' });
  const files = () => [world.path('.git'), world.tmp].map((folder) => readdirSync(folder, { recursive: true }));
  const before = files();
  const during = [];
  answerWith(
    inTurn(reading('cart.js'), (request) => {
      during.push(...files());
      return reviewer()(request);
    }),
  );
  const { json } = await world.run(['review', '--staged', '--json']);
  expect(json.attempts).toMatchObject([{ access: 'tree', read: ['cart.js'] }]);
  expect(model.calls.at(-1).toolResults.join()).toContain('items.reduce');
  expect([during, files()]).toEqual([before, before]);
});

test('a value that was masked in one turn of a conversation stays masked in the next', async () => {
  const value = ['Xq7', 'Lm2Kd9Rt4Yb8'].join('');
  const codex = ({ prompt, toolResults }) =>
    prompt.includes('And now?') && toolResults.length === 0 ? reading('a.js') : { text: 'Fine.' };
  const world = await createWorld({ scripts: { codex } });
  world.commit({ 'a.js': `login('${value}');\n` });
  for (const question of [`Is password = "${value}" safe?`, 'And now?'])
    expect((await world.run(['ask', question, '--session', 's'])).exitCode).toBe(0);
  const { text } = world.models.codex.calls.at(-1);
  expect(text).toContain("login('[masked secret value]')");
  expect(text).not.toContain(value);
});
