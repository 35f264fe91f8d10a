import { once } from 'node:events';
import { inLine, passTicket, waitForTurn } from '@adv-review/core/jobs/queue';
import { InputError } from '@adv-review/core/model/context';
import { expect, test } from 'vitest';
import { createWorld } from '../../../support/index.ts';

async function lineOf(length) {
  const world = await createWorld();
  const context = { env: world.env, cwd: world.project };
  const take = (pid = process.pid) =>
    inLine(context, async ({ ticket }) => {
      if (ticket) passTicket(world.env, ticket, pid, 'r00000000-0000');
      return ticket;
    });
  const tickets = [];
  while (tickets.length < length) tickets.push(await take());
  return { world, context, take, tickets };
}

test('a call that starts no run gives its place back, even when it throws', async () => {
  const { context, take } = await lineOf(29);
  await expect(inLine(context, () => Promise.reject(new Error('Bad input')))).rejects.toThrow('Bad input');
  expect([await take(), await take()]).toEqual([expect.any(String), null]);
});

test('the eleventh run starts when a worker ahead of it is killed', async () => {
  const { world, context, take } = await lineOf(9);
  const worker = world.exec('sleep', ['60']);
  await take(worker.pid);
  const events = [];
  const waiting = { ...context, ticket: await take(), onProgress: ({ kind }) => events.push(kind) };
  const run = waitForTurn(waiting, async () => events.push('ran'));
  expect(events).toEqual(['note']);
  worker.kill('SIGKILL');
  await Promise.all([once(worker, 'exit'), run]);
  expect(events).toEqual(['note', 'ran']);
});

test('a run that is cancelled while it waits never starts, and frees its place', async () => {
  const { context, take, tickets } = await lineOf(30);
  const cancelled = { ...context, ticket: tickets[15], signal: AbortSignal.abort() };
  await expect(waitForTurn(cancelled, async () => 'ran')).rejects.toThrow('aborted');
  expect(await take()).toEqual(expect.any(String));
});

test('a state folder that cannot be written is an error, not a full queue', async () => {
  const { world, take } = await lineOf(0);
  world.write({ '~/.local': 'a file' });
  await expect(take()).rejects.toThrow(InputError);
});
