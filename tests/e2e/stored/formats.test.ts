import { threadKey } from '@adv-review/core/store/rounds';
import { expect, test } from 'vitest';
import { allFixed, CART, quickWorld } from '../quick-world.ts';
import stored from './format-1.json';

// These files are what a release wrote. Never regenerate them: add a new set beside them, with its migration.
const STATE = '~/.local/state/adversarial-review';
const named = (name) => Object.entries(stored).find(([path]) => path.endsWith(name))[1];

/** The same repository and work, with the files as they would be had it stood here. */
async function upgraded({ without = /^$/ } = {}) {
  const { world, answerWith } = await quickWorld();
  const key = threadKey({ root: world.project, thread: `${world.project}: branch main` });
  for (const [path, value] of Object.entries(stored).filter(([path]) => !without.test(path))) {
    const text = JSON.stringify(value).replaceAll('"/project', `"${world.project}`);
    world.write({ [`${STATE}/${path.replace(named('ledger.json').key, key)}`]: text });
  }
  return { world, answerWith };
}
const idsAndStates = ({ findings }) => findings.map(({ id, state }) => `${id} ${state}`);

test('a run of format 1 opens whole', async () => {
  const { world } = await upgraded();
  const { result } = named('run.json');
  const findings = result.findings.map((finding) =>
    finding.severity === 'P0' ? { ...finding, state: 'dismissed' } : finding,
  );
  const { json } = await world.run(['result', result.id, '--json']);
  expect(json).toMatchObject({
    ...result,
    root: world.project,
    reportPath: json.reportPath,
    findings,
    verdict: 'REVIEW_NEEDED',
  });
  const again = await world.run(['cross-validate', result.id, '--json']);
  expect(again.json.findings.map(({ id }) => id).sort()).toEqual(findings.map(({ id }) => id).sort());
});

test.for([
  ['with its run', /^$/],
  ['without its run', /^runs/],
])('a ledger of format 1, %s, keeps its ids, and states', async ([, without]) => {
  const { world, answerWith } = await upgraded({ without });
  const run = async (...args) => (await world.run([...args, '--json'])).json;
  await run('purge');
  expect(idsAndStates(await run('check'))).toContain('f24mnxgz open');
  expect(idsAndStates({ findings: await run('findings', '--all') })).toEqual(['f24mnxgz open', 'fr88tq3z dismissed']);

  answerWith(allFixed);
  expect(idsAndStates(await run('review'))).toContain('f24mnxgz open');
  world.write({ 'cart.js': CART.replace('price)', 'price, 0)') });
  expect(await run('review')).toMatchObject({ verdict: 'SHIP', findings: [{}, { id: 'f24mnxgz', state: 'fixed' }] });
});
