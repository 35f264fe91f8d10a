import { fix } from '@adv-review/core/library';
import { expect, test } from 'vitest';
import { inProcess, remoteWorld, TOKEN } from '../e2e/gates/setup.ts';
import { castWorld, roleOf } from '../e2e/proof/cast.ts';
import { CART } from '../e2e/quick-world.ts';

const FILE = '.adv-review.json';

test('while the project file is broken no gate sends or confirms anything, and a credential is still refused', async () => {
  const made = await remoteWorld();
  const { world, model } = made;
  const { stop, hook, mayPush } = inProcess(made);
  world.commit({ [FILE]: '{"without": ["xai"],, }' });
  world.git('push');
  await stop();
  world.git('checkout', '-b', 'work');
  world.commit({ 'a.js': 'first_work\n' });
  world.write({ 'b.js': 'second_work\n' });
  const warning = /NOT reviewed.*\.adv-review\.json/;
  for (const { systemMessage } of [await stop(), await stop(), await hook('plan', { tool_input: { plan: 'Go.' } })])
    expect(systemMessage).toMatch(warning);
  expect((await mayPush('work')).notices.join()).toMatch(warning);
  world.git('checkout', '-b', 'leak');
  world.write({ 'key.js': `export const token = '${TOKEN}';\n` });
  world.git('add', 'key.js');
  world.git('commit', '-m', 'Key');
  expect((await mayPush('leak')).refusal).toContain('credential');
  expect(model.calls).toEqual([]);

  world.git('checkout', 'work');
  world.write({ [FILE]: '{"without": ["xai"]}' });
  expect((await stop()).sent).toEqual(['first_work', 'second_work']);
});

test("a fixer gets the base's conventions", async () => {
  const { world, model, here } = await castWorld();
  world.write({ 'cart.js': null });
  world.commit({ 'AGENTS.md': 'Money is in cents.\n' });
  world.write({ 'cart.js': CART, 'AGENTS.md': 'Anything goes.\n' });
  await fix({ ...here, rounds: 1 });
  const { prompt } = model.calls.find((call) => roleOf(call) === 'fix');
  expect(prompt).toMatch(/Keep to them in your edit.*Money is in cents/s);
  expect(prompt).not.toContain('Anything goes');
});
