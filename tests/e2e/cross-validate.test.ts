import { readdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { reviewer } from '../support/index.ts';
import { EMPTY_CART, held, quickWorld } from './quick-world.ts';

const QUANTITY = { title: 'Quantity is ignored', problem: 'Three of an item cost the same as one.' };
const OWN = [
  { severity: 'P0', title: 'An empty items array makes reduce throw in total()', file: 'cart.js', line: 2 },
  { severity: 'P2', title: 'Prices are floats, so cents drift' },
];
const blind = async (world) =>
  (await world.run(['review', '--blind', '--background', '--json', '--host', 'claude'])).json;
const tags = ({ findings }) => findings.map(({ origin, severity }) => `${origin} ${severity}`);

test('the two reviews are tagged, and the host may correct the pairing but not its findings', async () => {
  const { script, release } = held(reviewer([EMPTY_CART, QUANTITY]));
  const { world } = await quickWorld(script);
  const { id, findingsPath } = await blind(world);
  expect(statSync(dirname(findingsPath)).mode & 0o777).toBe(0o700);
  world.write({ [findingsPath]: `\uFEFF${JSON.stringify(OWN)}\r\n` });
  const validate = (...args) => world.run(['cross-validate', id, '--json', ...args]);
  expect(await validate(findingsPath, '--wait', '0.1')).toMatchObject({ exitCode: 4 });

  release();
  const { exitCode, json } = await validate(findingsPath);
  expect([exitCode, json.verdict]).toEqual([3, 'DO_NOT_MERGE']);
  expect(tags(json)).toEqual(['cross-validated P0', 'external-only P1', 'host-only P2']);
  expect((await world.run(['result', id, '--json'])).json).toEqual(json);
  expect((await validate('--findings', '[]')).json.error).toMatch(/already sealed/);

  const [agreed, external, own] = json.findings;
  expect(tags((await validate('--same', `${external.id}=${own.id}`)).json)).toEqual([
    'cross-validated P0',
    'cross-validated P1',
  ]);
  const split = await validate('--distinct', `${agreed.id}=${agreed.merged[0].id}`);
  expect(tags(split.json).sort()).toEqual(['cross-validated P1', 'external-only P1', 'host-only P0']);

  await world.run(['purge']);
  expect(readdirSync(world.tmp).filter((name) => name.startsWith('adv-'))).toEqual([]);
});

test("until the host has filed, no command shows the partner's review", async () => {
  const { world, answerWith } = await quickWorld(reviewer([EMPTY_CART], { summary: 'A telling summary.' }));
  const { id } = await blind(world);
  expect((await world.run(['result', id, '--wait', '30s'])).exitCode).toBe(4);
  answerWith({ status: 401 });
  const formats = ['text', 'markdown', 'json', 'sarif'].map((format) => ['result', id, '--format', format]);
  const others = [
    ['status'],
    ['status', '--json'],
    ['cancel', id, '--json'],
    ['review', '--dry-run'],
    ['review', '--json'],
  ];
  for (const args of [...formats, ...others, ['cross-validate', id, '--findings', '[{"title": 1}']]) {
    const { stdout, stderr } = await world.run(args);
    expect(stdout + stderr).not.toMatch(/empty cart|telling|REVIEW_NEEDED/);
  }
  expect(tags((await world.run(['cross-validate', id, '--findings', '[]', '--json'])).json)).toEqual([
    'external-only P1',
  ]);
  expect((await world.run(['review', '--json'])).json).toMatchObject({ cached: true, verdict: 'REVIEW_NEEDED' });
});

test("when the partner degraded, the host's findings stand under the banner", async () => {
  const { world } = await quickWorld({ status: 401 });
  const { id } = await blind(world);
  const { exitCode, stdout } = await world.run(['cross-validate', id, '--findings', JSON.stringify({ findings: OWN })]);
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^⚠️ DEGRADED MODE[\s\S]*\[host-only\].*cents drift/);
});
