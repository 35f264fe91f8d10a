import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { overStdio, PATIENT, worldWithChange } from '../../e2e/mcp/clients.ts';
import { reviewer } from '../../support/index.ts';

test('of forty calls at once thirty finish, ten at a time and across a killed server, and ten are told to retry', async () => {
  const { world, model, hold } = await worldWithChange(async (request) => {
    peak = Math.max(peak, ++answering);
    await sleep(100);
    answering--;
    return reviewer([{ title: /Plan \d+/.exec(request.prompt)[0] }])(request);
  });
  let [answering, peak] = [0, 0];
  const plan = (number) => ({ cwd: world.tmp, text: `Plan ${number}: migrate the table.`, wait_seconds: 0 });
  const first = await overStdio(world);
  await first.call('review', { ...plan(99), wait_seconds: 25 });

  const release = hold();
  const replies = await Promise.all(Array.from({ length: 40 }, (_, number) => first.call('review', plan(number))));
  const [accepted, refused] = [replies.slice(0, 30), replies.slice(30)];
  expect(accepted.map(({ status }) => status)).toEqual(Array(30).fill('running'));
  expect(refused).toMatchObject(Array(10).fill({ status: 'failed', verdict: null, isError: true, retryable: true }));
  await expect.poll(() => model.calls.length, PATIENT).toBe(1 + 10);

  process.kill(first.pid, 'SIGKILL');
  const second = await overStdio(world);
  expect(await second.call('ask', plan(40))).toMatchObject({ retryable: true });
  expect(await second.call('review', plan(99))).toMatchObject({ status: 'reviewed', cached: true });
  expect(await second.call('review', { file: 'missing.md' })).not.toHaveProperty('retryable');
  expect(model.calls).toHaveLength(1 + 10);

  release();
  const results = await Promise.all(accepted.map(({ id }) => second.call('job_status', { id, wait_seconds: 50 })));
  expect(results.map(({ findings }) => findings[0]?.title)).toEqual(accepted.map((_, number) => `Plan ${number}`));
  expect(model.calls).toHaveLength(1 + 30);
  expect(peak).toBe(10);
  expect(await second.call('review', { ...plan(39), wait_seconds: 25 })).toMatchObject({ status: 'reviewed' });
  await second.client.close();
  expect(await world.leftovers()).toEqual([]);
}, 120_000);
