// Cursor cannot be installed, so these send the payloads that its documentation gives.
import { runAgentGate } from '@adv-review/core';
import { expect, test } from 'vitest';
import { gateWorld, QUOTA } from '../gates/setup.ts';

async function cursorWorld() {
  const made = await gateWorld();
  const { world } = made;
  const stop = async (more = {}, host = 'cursor') => {
    const payload = {
      conversation_id: 'one',
      cursor_version: '3.23.0',
      model: 'claude-opus-4-7-thinking',
      workspace_roots: [world.project],
      status: 'completed',
      loop_count: 0,
      ...more,
    };
    const input = Promise.resolve(`\uFEFF${JSON.stringify(payload)}`);
    const [reply] = await runAgentGate('stop', input, { host }, { env: world.env, cwd: world.home });
    return reply?.followup_message;
  };
  return { ...made, stop };
}

test("Cursor is sent back for a blocker in any folder of the workspace, and its payload's model is the author", async () => {
  const { world, stop, model } = await cursorWorld();
  world.git('clone', '.', '../second');
  world.write({ '../second/alpha.js': 'BUG alpha\n' });
  const workspace_roots = [world.project, world.path('../second')];
  expect([await stop({ workspace_roots, status: 'aborted' }), model.calls.length]).toEqual([undefined, 0]);

  // Cursor runs Claude Code's hooks too.
  expect(await stop({ workspace_roots }, 'claude')).toContain('BUG alpha');
  const { json } = await world.run(['result', '--json'], { cwd: '../second' });
  expect(json).toMatchObject({ host: 'cursor', author: ['anthropic'], independent: true });

  await world.run(['install', 'cursor', '--gate', 'stop']);
  world.write({ 'bravo.js': 'BUG bravo\n' });
  expect(await stop({}, 'claude')).toBeUndefined();
  expect(await stop()).toContain('BUG bravo');
});

test('Cursor shows no message of a hook, so its agent passes a warning on, once, and a pass costs no turn', async () => {
  const { world, stop, partner, model } = await cursorWorld();
  world.write({ 'a.js': 'fine\n' });
  expect([await stop(), model.calls.length]).toEqual([undefined, 1]);

  partner.script = QUOTA;
  world.write({ 'a.js': 'finer\n' });
  expect(await stop()).toMatch(/NOT reviewed.*Tell the user/s);
  expect(await stop({ loop_count: 1 })).toBeUndefined();
  expect(await stop({ workspace_roots: undefined })).toContain('NOT reviewed');
  expect(await stop({ workspace_roots: undefined })).toBeUndefined();
});
