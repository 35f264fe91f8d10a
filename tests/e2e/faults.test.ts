import { expect, test } from 'vitest';
import { addFakeCodex, COLLECT_GARBAGE } from '../support/index.ts';
import { noise } from '../unit/core/secrets/dummies.ts';
import { quickWorld } from './quick-world.ts';

test('a key without a known shape is masked when an endpoint or a tool repeats it', async () => {
  const key = noise(32);
  const env = {
    ADVERSARIAL_REVIEW_API_KEY_VARIABLE: 'GATE_KEY',
    ADVERSARIAL_REVIEW_PASS_ENV: 'GATE_KEY',
    GATE_KEY: key,
  };
  const { world } = await quickWorld({ status: 401, body: { error: { message: `Rejected ${key}` } } }, { env });
  addFakeCodex(world, 'answer', { text: `Error: rejected ${key}` });
  const { json, stdout, stderr } = await world.run(['review', '--with', 'api,codex', '--json']);
  expect(json.attempts.map(({ message }) => message.includes('[masked key]'))).toEqual([true, true]);
  expect(stdout + stderr).not.toContain(key);
});

test('a TMPDIR that cannot be used is named, and does not stop a reviewer over HTTP', async () => {
  const { world } = await quickWorld();
  const env = { TMPDIR: world.path('README.md') };
  expect((await world.run(['call-external', 'README.md'], { env })).exitCode).toBe(0);
  const { exitCode, stderr } = await world.run(['review', 'README.md', '--blind'], { env });
  expect(exitCode).toBe(1);
  expect(stderr).toContain('TMPDIR');
});

test('the deadline ends a stalled stream, also after a garbage collection', async () => {
  const { world } = await quickWorld({ text: 'So far', stall: true }, { env: COLLECT_GARBAGE });
  const { json } = await world.run(['call-external', 'README.md', '--with', 'api', '--timeout', '1s', '--json']);
  expect(json.attempts).toMatchObject([{ outcome: 'timeout' }]);
});

test('a redirect is not followed, and is named', async () => {
  const { world, model } = await quickWorld({ status: 307, headers: { location: '/v2/chat/completions' } });
  const { json } = await world.run(['call-external', 'README.md', '--with', 'api', '--json']);
  expect(json.attempts).toMatchObject([{ message: expect.stringContaining('redirect') }]);
  expect(model.calls).toHaveLength(1);
});
