import { outageOf, rememberOutage } from '@adv-review/core/reviewers/routing/health';
import { expect, test } from 'vitest';
import { createWorld } from '../../../support/index.ts';

const ready = (reviewer, model = null) => ({ reviewer, model });
const cooling = (reviewer, minutes = 60) => ({
  ...ready(reviewer),
  coolDown: { outcome: 'quota' as const, until: new Date(Date.now() + minutes * 60_000).toISOString() },
});

// The chain after a gate got no review, and the chain now.
test.for([
  ['all still cool down', [cooling('a'), cooling('b')], [cooling('a'), cooling('b')], 'paused'],
  ['one has answered since', [cooling('a'), cooling('b')], [cooling('a'), ready('b')], 'calls'],
  ['another is set up', [cooling('a')], [cooling('a'), ready('b')], 'calls'],
  ['another model is chosen', [ready('a')], [ready('a', 'new')], 'calls'],
  ['the fault gave no cool-down', [ready('a')], [ready('a')], 'paused'],
  ['the first cool-down is over', [cooling('a'), cooling('b', -1)], [cooling('a')], 'forgotten'],
  ['nobody was tried', undefined, [ready('a')], 'calls'],
] as const)('%s', async ([, tried, now, expected]) => {
  const { env } = await createWorld();
  rememberOutage('here', 'Why.', tried && [...tried], env);
  const outage = await outageOf('here', async () => [...now], env);
  expect(outage ? (outage.blocksCalls ? 'paused' : 'calls') : 'forgotten').toBe(expected);
  expect(await outageOf('elsewhere', async () => [...now], env)).toBeUndefined();
});
