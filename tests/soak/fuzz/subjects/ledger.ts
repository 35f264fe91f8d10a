// The files of a real ledger, which holds an open blocker and a fixed one.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, findings, review, stats } from '@adv-review/core/library';
import fc from 'fast-check';
import { allFixed, CART, EMPTY_CART, quickWorld } from '../../../e2e/quick-world.ts';
import { reviewer } from '../../../support/index.ts';
import { holds } from '../check.ts';
import { spoiled, unlessRefused } from '../spoil.ts';

const { world, answerWith } = await quickWorld(reviewer([EMPTY_CART]));
const here = { env: world.env, cwd: world.project };
await review(here);
world.write({ 'cart.js': CART.replace('price)', 'price, 0)') });
answerWith(allFixed);
await review(here);
world.write({ 'share.js': 'export const share = divide(1, 0);\n' });
answerWith(reviewer([{ title: 'It divides by zero', file: 'share.js', line: 1, quote: 'share = divide(1, 0)' }]));
await review(here);
assert.deepEqual((await findings({ ...here, all: true })).map(({ state }) => state).sort(), ['fixed', 'open']);

const folder = world.path('~/.local/state/adversarial-review/ledgers');
const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
const texts = new Map(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const damaged = (damage: (text: string) => fc.Arbitrary<string>) =>
  fc.oneof(...[...texts].map(([name, text]) => fc.tuple(fc.constant(name), damage(text))));

async function checkWith([name, text]: [string, string]) {
  writeFileSync(join(folder, name), text);
  try {
    await unlessRefused(() => Promise.all([findings({ ...here, all: true }), stats(here)]));
    const result = await check(here);
    if (result.status === 'failed') assert.match(`${result.error}`, /ledgers\/.*(purge --ledger|Upgrade)/);
    return result;
  } finally {
    writeFileSync(join(folder, name), `${texts.get(name)}`);
  }
}

const cut = (text: string) => fc.nat(text.length - 1).map((length) => text.slice(0, length));
await holds(
  'a file that was cut short never passes',
  damaged(cut),
  async (damage) => assert.notEqual((await checkWith(damage)).verdict, 'SHIP'),
  0.003,
);
await holds(
  'a wrong value gives a verdict, or an error that names the way out',
  damaged((text) => spoiled(JSON.parse(text))),
  checkWith,
  0.02,
);
world.close();
