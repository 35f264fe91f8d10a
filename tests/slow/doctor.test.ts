import { expect, test } from 'vitest';
import { createWorld } from '../support/index.ts';

const CONFIG = '~/.config/adversarial-review/config.json';

test('with one subscription, doctor says first what that can do, and its advice works', async () => {
  const world = await createWorld({ tools: ['claude'] });
  const doctor = (...flags) => world.run(['doctor', '--host', 'claude', ...flags]);
  const { stdout } = await doctor();
  expect(stdout).toMatch(/^Not ready.*\n\n +With one subscription/);
  expect(stdout).toContain(CONFIG);
  expect((await doctor('--json')).json.config.path).toBe(world.path(CONFIG));
  expect((await doctor('--author', 'openai', '--json')).json.oneSubscription).toBeUndefined();

  world.write({ [CONFIG]: /\{.*\}/.exec(stdout)[0] });
  expect((await doctor()).stdout).toMatch(/^Ready: Claude Code .* not independent/);
});
