// `prove` and `fix` through each real CLI, as the prover and as the fixer.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { editing, FIXED, inRounds, proving, REPRODUCES, roleOf, TEST, THE_FIX, withFiles } from '../e2e/proof/cast.ts';
import { allFixed, CART, EMPTY_CART } from '../e2e/quick-world.ts';
import { addApi, createWorld, inTurn, reviewer } from '../support/index.ts';
import { addSandbox } from '../support/sandbox.ts';

const claiming = (...runs) => proving(runs, { outcome: 'reproduced', run: 1, fixedRun: 2 });
const never = { command: 'exit 1' };
const BREAKS = editing({ path: 'cart.js', old: 'function total', content: 'function sum' });
const WRONG = editing({ path: 'cart.js', old: 'items.reduce', content: '[...items].reduce' });
const SUITE = `node -e "import('./cart.js').then(({ total }) => total([{ price: 1 }]))"`;

test.for(['codex', 'claude', 'grok', 'pi', 'opencode'])('%s proves and fixes', async (tool, { skip }) => {
  const cast = { review: reviewer(), prove: REPRODUCES, fix: WRONG };
  const world = await createWorld({ scripts: { [tool]: (request) => cast[roleOf(request)](request) } });
  addSandbox(world, skip);
  await addApi(world, inTurn(reviewer([EMPTY_CART]), allFixed), 'mistral-large');
  world.commit({ 'package.json': '{"type": "module"}\n' });
  world.write({ 'cart.js': CART });
  const run = async (...args) => (await world.run([...args, '--author', 'user', '--json'])).json;
  await run('review', '--with', 'api');

  for (const [script, outcome] of [
    [claiming(withFiles(THE_FIX), TEST), 'unproven'],
    [claiming({ ...TEST, command: 'true' }, withFiles(THE_FIX)), 'unproven'],
    [claiming(never, { ...never, files: [THE_FIX] }), 'unproven'],
    [REPRODUCES, 'reproduced'],
  ]) {
    cast.prove = script;
    const { findings, attempts } = await run('prove', '--with', tool);
    expect([attempts.at(-1).outcome, findings[0].proof.outcome]).toEqual(['ok', outcome]);
  }

  const fix = () => run('fix', '--fixer', tool, '--with', 'api', '--test', SUITE, '--apply');
  expect(await fix()).toMatchObject({ verdict: 'REVIEW_NEEDED', fixRounds: [{ outcome: 'reviewed', fixed: [] }] });
  cast.fix = inRounds(BREAKS, editing(THE_FIX));
  expect(await fix()).toMatchObject({
    verdict: 'SHIP',
    fixRounds: [{ outcome: 'rolled-back' }, { outcome: 'reviewed' }],
  });
  expect([readFileSync(world.path('cart.js'), 'utf8'), await world.leftovers()]).toEqual([FIXED, []]);
});
