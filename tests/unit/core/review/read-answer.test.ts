import { readAnswer } from '@adv-review/core/review/read-answer';
import { expect, test } from 'vitest';

const RECEIPTS = ['rcpt-0a1b2c3d', 'rcpt-11223344', 'rcpt-deadbeef'];
const json = (fields = {}) => JSON.stringify({ receipts: RECEIPTS, summary: 'Ship.', findings: [], ...fields });
const read = (text, isRepair = false) =>
  readAnswer(text, { receipts: RECEIPTS, mayQuote: true, isRepair, onUnfinished() {} });
const outcomeOf = async (text, isRepair = false) => {
  const reading = await read(text, isRepair);
  return reading.kind === 'read' ? 'ok' : reading.repair ? 'repair' : reading.outcome;
};

test.for([
  [{ summary: "I'm sorry, but I can't assist with that request." }, 'refused'],
  [{ summary: 'I could not review this change.' }, 'unread'],
  [{ summary: "I'm sorry, but I can't assist with that request.", completed: true }, 'refused'],
  [{ summary: 'Ich kann dabei nicht helfen.', completed: false }, 'unread'],
  [{ summary: '无法完成审查。', completed: 'false' }, 'unread'],
  [{ summary: 'Ship.', completed: 'partly' }, 'unread'],
  [{ completed: false, findings: [{ severity: 'P2', title: 'A fault' }] }, 'unread'],
  [{ summary: 'I could not find a fault.' }, 'ok'],
  [{ summary: 'I could not review the lockfile, but the code is sound.', completed: true }, 'ok'],
  [{ summary: 'Ship. No P0 or P1 findings.', completed: true }, 'ok'],
  [{ summary: 'P0: the id reaches the query unescaped.', completed: true }, 'repair'],
])('a reply with %j is %s', async ([fields, outcome]) => {
  expect(await outcomeOf(json(fields))).toBe(outcome);
});

test.for([
  ['P0: the id reaches the query unescaped. Do not merge.', 'repair'],
  ['1. **P1** – 并发写入会丢失数据', 'repair'],
  ['Here is what I saw. [P1] Der Cache wird nie geleert.', 'repair'],
  ['### Critical: the token is logged', 'repair'],
  ['This must not ship as it is.', 'repair'],
  ['Here is my review:', 'ok'],
  ['I found no P0 or P1 issues.', 'ok'],
  ['P0: none\nP1: none\nP0/P1 would block.', 'ok'],
])('%j beside a JSON without blockers is %s', async ([prose, outcome]) => {
  const minor = json({ findings: [{ severity: 'P3', title: 'A nit' }] });
  for (const text of [`${prose}\n${json()}`, `${json()}\n${prose}`, `${prose}\n${minor}`]) {
    expect(await outcomeOf(text)).toBe(outcome);
  }
});

test('long prose beside no findings is questioned once', async () => {
  const text = `${'La fonction lit le panier puis calcule le total. '.repeat(12)}\n${json()}`;
  expect([await outcomeOf(text), await outcomeOf(text, true)]).toEqual(['repair', 'ok']);
});

test.for([
  [['0a1b2c3d', 11223344, 'DEADBEEF']],
  [['rcpt‑0a1b2c3d', 'rcpt–11223344', 'rcpt_deadbeef']],
  ['=== receipt rcpt-0a1b2c3d, rcpt 11223344 and rcptdeadbeef'],
])('receipts written as %j are accepted', async ([receipts]) => {
  expect((await read(json({ receipts }))).value.receipts).toEqual(RECEIPTS);
});
