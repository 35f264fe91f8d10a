import { existsSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EMPTY_CART, held, quickWorld, until } from '../e2e/quick-world.ts';
import { reviewer } from '../support/index.ts';

const STATE = '~/.local/state/adversarial-review';
const start = async (world, ...flags) => (await world.run(['review', '--background', '--json', ...flags])).json;

test('a background run outlives its caller, and is found from any folder', async () => {
  const { script, release } = held(reviewer([{ ...EMPTY_CART, severity: 'P2' }]));
  const { world } = await quickWorld(script);
  const { id, status } = await start(world, '--host', 'claude', '--fail-on', 'P2');
  expect(status).toBe('running');
  expect((await world.run(['result', id, '--wait', '0.1'], { cwd: '~/' })).exitCode).toBe(4);
  expect((await world.run(['purge', '--json'])).json).toEqual({ removed: [], running: [id] });

  release();
  const { exitCode, json } = await world.run(['result', '--wait', '30s', '--json']);
  expect(json).toMatchObject({ id, status: 'reviewed', host: 'claude', independent: true });
  expect(exitCode).toBe(3);
  expect((await world.run(['result', id, '--fail-on', 'P1'])).exitCode).toBe(0);
  expect(statSync(world.path(STATE)).mode & 0o777).toBe(0o700);
  expect(await world.leftovers()).toEqual([]);
});

test('a cancelled run says so, and one whose worker is killed reads as failed', async () => {
  const { world, model } = await quickWorld({ silent: true });
  const [cancelled, killed] = [await start(world), await start(world)];
  await until(() => model.calls.length === 2);
  expect((await world.run(['cancel', cancelled.id, '--json'])).json.status).toBe('cancelled');

  const { owner } = JSON.parse(readFileSync(world.path(`${STATE}/runs/${killed.id}/run.json`), 'utf8'));
  process.kill(owner.pid, 'SIGKILL');
  expect(await world.leftovers()).toEqual([]);
  expect((await world.run(['status', '--json'])).json.map(({ status }) => status)).toEqual(['failed', 'cancelled']);
  expect((await world.run(['result', killed.id])).exitCode).toBe(1);
});

test('twenty runs at once in one repository give twenty results', async () => {
  const { world } = await quickWorld(reviewer([EMPTY_CART]));
  const runs = await Promise.all(Array.from({ length: 20 }, () => world.run(['review', '--json', '--fresh'])));
  const { json } = await world.run(['status', '--json'], { cwd: '~/' });
  expect(json.map(({ id }) => id).sort()).toEqual(runs.map((run) => run.json.id).sort());
  expect(new Set(json.map(({ verdict, findings }) => `${verdict} ${findings.length}`))).toEqual(
    new Set(['REVIEW_NEEDED 1']),
  );
});

test('an unwritable state folder stops a background review, but never one in the foreground', async () => {
  const { world } = await quickWorld(reviewer(), { files: { '~/.local/state': 'a file' } });
  const { exitCode, json } = await world.run(['review', '--json']);
  expect([exitCode, json.verdict]).toEqual([0, 'SHIP']);
  expect(await start(world)).toMatchObject({ status: 'failed', error: expect.stringMatching(/cannot be written/) });
  expect(await world.leftovers()).toEqual([]);
});

test('purge keeps what is young, and state past 30 days goes by itself', async () => {
  const { world, model } = await quickWorld();
  const old = `${STATE}/runs/r${(Date.now() - 31 * 86_400_000).toString(36)}-abcd`;
  world.write({ [`${old}/run.json`]: '{}', [`${STATE}/answers/old/a.json`]: '{}' });
  utimesSync(world.path(`${STATE}/answers/old`), 0, 0);
  const { id } = (await world.run(['review', '--json'])).json;
  expect([old, `${STATE}/answers/old`].filter((path) => existsSync(world.path(path)))).toEqual([]);

  expect((await world.run(['purge', '--older-than', '1h', '--json'])).json.removed).toEqual([]);
  expect((await world.run(['purge', '--json'])).json.removed).toEqual([id]);
  await world.run(['review']);
  expect(model.calls).toHaveLength(2);
});

test('an unknown, damaged or newer run is an error that names it', async () => {
  const { world } = await quickWorld();
  const { id } = (await world.run(['review', '--json'])).json;
  const errorFor = async (asked) => (await world.run(['result', asked, '--json'])).json.error;
  expect(await errorFor('../../etc')).toMatch(/no run/);
  world.write({ [`${STATE}/runs/${id}/run.json`]: '{"format":3}' });
  expect(await errorFor(id)).toMatch(/newer/);
  world.write({ [`${STATE}/runs/${id}/run.json`]: '{"format":1,"res' });
  expect(await errorFor(id)).toMatch(/damaged/);
});
