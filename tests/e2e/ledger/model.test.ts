import { expect, test } from 'vitest';
import { runHistory } from '../../soak/ledger/history.ts';

// `npm run soak -- --ledger` plays many more, and longer ones.
test('random histories keep the promises of the ledger', async () => {
  const seen = [];
  for (const seed of [1, 3]) {
    const { violation, log, events } = await runHistory(`suite/${seed}`, 5);
    expect(violation, log.join('\n')).toBeUndefined();
    seen.push(...events);
  }
  expect(seen).toEqual(expect.arrayContaining(['check: must block', 'check: must pass']));
}, 180_000);
