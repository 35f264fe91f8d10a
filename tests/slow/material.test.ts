import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, readlinkSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CART, quickWorld } from '../e2e/quick-world.ts';
import { skipWithout } from '../support/index.ts';
import { AWS_KEY } from '../unit/core/material/target/setup.ts';

const bytesBelow = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + statSync(join(folder, `${name}`)).size, 0);
const stop = (world, options = {}) => world.run(['hook', 'stop'], { input: '{"session_id":"s"}', ...options });

test('a sparse, blobless clone fetches nothing for a review of what it has checked out', async () => {
  const { world } = await quickWorld();
  world.commit(Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`far/${i}/a.js`, `${i}\n`])));
  world.git('config', 'uploadpack.allowFilter', 'true');
  world.git('clone', '--filter=blob:none', '--sparse', `file://${world.project}`, '../clone');
  const missing = () => world.git('-C', '../clone', 'rev-list', '--objects', '--missing=print', '--quiet', 'HEAD');
  const before = missing();
  expect(before.split('\n')).toHaveLength(20);
  world.write({ '../clone/cart.js': `${CART}use('${AWS_KEY}');\n` });
  world.git('-C', '../clone', 'add', 'cart.js');
  const { json } = await world.run(['review', '--staged', '--json'], { cwd: '../clone' });
  expect(json.coverage.reviewed).toEqual(['cart.js']);
  expect((await stop(world, { cwd: '../clone' })).stdout).toContain('Credential');
  expect(missing()).toBe(before);
});

test('with a masked key, memory does not grow with ignored data', async ({ skip }) => {
  skipWithout('/proc', skip);
  const { world } = await quickWorld();
  world.commit({ '.gitignore': 'data/\n' });
  world.write({ 'key.js': `use('${AWS_KEY}');\n`, 'data/rows.csv': 'a,b\n' });
  truncateSync(world.path('data/rows.csv'), 700e6);
  // Git gets too little room to load the file, and Node reports the most that it held.
  world.addExecutable('real-git', [readlinkSync(join(world.bin, 'git'))]);
  world.addExecutable('git', ['/bin/sh', '-c', 'ulimit -v 600000; exec real-git "$@"', 'git']);
  const peak = world.path('~/peak');
  world.write({
    '~/peak.cjs': `process.on('exit', () => require('fs').writeFileSync('${peak}', '' + process.resourceUsage().maxRSS));`,
  });
  const env = { NODE_OPTIONS: `--require ${world.path('~/peak.cjs')}` };
  const { json } = await world.run(['review', '--json'], { env });
  expect(json).toMatchObject({ status: 'reviewed', findings: [{ file: 'key.js' }] });
  expect(Number(readFileSync(peak, 'utf8'))).toBeLessThan(350_000);
});

test('the stop gate reviews the code beside changing binaries and data, and keeps no copy of them', async () => {
  const { world, model } = await quickWorld();
  for (const turn of [1, 2]) {
    const noise = randomBytes(1_500_000);
    world.write({
      'app.db': noise,
      'rows.csv': noise.toString('hex').replace(/.{9}/g, '$&\n'),
      'cart.js': `turn(${turn});\n`,
    });
    await stop(world);
    expect(model.calls.at(-1).prompt).toContain(`turn(${turn})`);
  }
  expect(bytesBelow(world.home)).toBeLessThan(500_000);
});

test('what cannot be shown whole is no SHIP, and the stop gate says so once', async () => {
  const { world } = await quickWorld();
  await stop(world);
  const warns = async () => (await stop(world)).stdout.includes('site.key');
  for (const beside of [{}, { 'a.js': 'a\n' }]) {
    world.commit({ 'site.key': JSON.stringify(beside), ...beside });
    expect([await warns(), await warns()]).toEqual([true, false]);
  }
  const cut = `--- a/a.js\n+++ b/a.js\n@@ -0,0 +1,200 @@\n${'+line\n'.repeat(30)}`;
  for (const [target, input, path] of [
    ['--commit=HEAD', undefined, 'site.key'],
    ['-', cut, 'a.js'],
  ]) {
    const { json } = await world.run(['review', target, '--json'], { input });
    expect(json).toMatchObject({ status: 'partial', coverage: { unconfirmed: [path] } });
    expect(json.verdict).not.toBe('SHIP');
    expect(json.notes.join()).toContain(path);
  }
});
