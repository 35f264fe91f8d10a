import { existsSync, mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';

const listeners = () => ['SIGINT', 'SIGTERM', 'SIGHUP'].map((name) => process.listenerCount(name));
const before = listeners();
const { exclusively } = await import('@adv-review/core/system/lock');

const folder = mkdtempSync(join(tmpdir(), 'lock-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('work that waits holds the lock until it ends, and the others wait for it', async () => {
  const path = join(folder, 'new', 'count');
  let count = 0;
  const add = async () => {
    const read = count;
    await sleep(3);
    count = read + 1;
    return count;
  };
  const counts = await Promise.all(Array.from({ length: 5 }, () => exclusively(path, add)));
  expect(counts.sort()).toEqual([1, 2, 3, 4, 5]);
  expect(existsSync(`${path}.lock`)).toBe(false);
});

test('work that throws runs once, and frees the lock', async () => {
  const path = join(folder, 'throws');
  let runs = 0;
  await expect(exclusively(path, () => Promise.reject(new Error(`run ${++runs}`)))).rejects.toThrow('run 1');
  expect(await exclusively(path, () => 'free')).toBe('free');
});

test('the lock of a killed process lapses', async () => {
  const path = join(folder, 'killed');
  mkdirSync(`${path}.lock`);
  utimesSync(`${path}.lock`, new Date(0), new Date(Date.now() - 11_000));
  expect(await exclusively(path, () => 'ran')).toBe('ran');
});

test('a wait can be cancelled, and leaves the lock to its holder', async () => {
  const path = join(folder, 'busy');
  await exclusively(path, async () => {
    await expect(exclusively(path, () => 'ran', AbortSignal.timeout(20))).rejects.toThrow();
    expect(existsSync(`${path}.lock`)).toBe(true);
  });
});

test('the work runs where no lock can be written, and when its lock is removed', async () => {
  writeFileSync(join(folder, 'file'), '');
  expect(await exclusively(join(folder, 'file', 'below'), () => 'ran')).toBe('ran');
  const purge = () => rmSync(join(folder, 'purged'), { recursive: true }) ?? 'ran';
  expect(await exclusively(join(folder, 'purged', 'ledger'), purge)).toBe('ran');
});

test("the host's signals are left alone", () => {
  expect(listeners()).toEqual(before);
});
