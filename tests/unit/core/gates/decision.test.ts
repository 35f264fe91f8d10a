import { decideGate, decidePush, limitBlocks } from '@adv-review/core/workflows/gates/decision';
import { expect, test } from 'vitest';
import { createWorld } from '../../../support/index.ts';
import { finding, result } from '../report/samples.ts';

const BLOCKER = finding({ title: 'Paid twice' });
const LOCKFILE = { path: 'yarn.lock', reason: 'lockfile' };
const coverage = (fields) => ({ reviewed: ['a.js'], unconfirmed: [], skipped: [], ...fields });
const known = (fields) => result({ targetArguments: [], coverage: coverage({}), ...fields });
const answered = (fields = {}) => ({ kind: 'answered', result: known(fields) });
const covered = (fields = {}) => ({ kind: 'covered', result: known({ kind: 'check', id: '', ...fields }) });
const unconfirmed = { status: 'partial', coverage: coverage({ unconfirmed: ['b.js'] }) };
const partial = (findings) => answered({ ...unconfirmed, findings });
const standing = covered({ ...unconfirmed, findings: [BLOCKER] }).result;
const outage = { kind: 'unreviewed', why: 'Out of quota.', isNews: true };
const onlySkipped = coverage({ reviewed: [], skipped: [LOCKFILE] });

const OUTCOMES = {
  nothing: covered({ coverage: coverage({ reviewed: [] }) }),
  covered: covered(),
  'only skipped files': covered({ coverage: onlySkipped }),
  'a blocker in skipped files': covered({ coverage: onlySkipped, findings: [BLOCKER] }),
  clean: answered(),
  'clean with a skipped file': answered({ coverage: coverage({ skipped: [LOCKFILE] }) }),
  'a P2': answered({ findings: [finding({ severity: 'P2' })] }),
  'a dismissed blocker': answered({ findings: [{ ...BLOCKER, state: 'dismissed' }] }),
  'a fixed blocker': answered({ findings: [{ ...BLOCKER, state: 'fixed' }] }),
  'a blocker': answered({ findings: [BLOCKER] }),
  partial: partial([]),
  'partial with a blocker': partial([BLOCKER]),
  'an outage': outage,
  'a known outage': { ...outage, isNews: false },
  'an outage with a blocker': { ...outage, result: standing },
  'a known outage with a blocker': { ...outage, isNews: false, result: standing },
  sealed: { ...outage, why: 'Sealed.', result: covered({ ...unconfirmed, sealed: ['r1'] }).result },
  damaged: { ...outage, why: 'Damaged.', isDamaged: true },
};
const ENDS_IN_A_COMMAND = /:\n {4}adv-review [^\n]+$/;

/** Null stands for no text. */
const saying = (pattern) => (pattern ? expect.stringMatching(pattern) : null);
const [FRESH, RAISED] = [[BLOCKER], []];
const [LENIENT, STRICT] = [false, true];
const OPEN = /still open.*Paid twice/s;

// What sends the agent back, what the user is told, and what they are told once the agent may not be sent back again.
test.for([
  ['nothing', RAISED, STRICT, null, null, null],
  ['covered', RAISED, STRICT, null, null, null],
  ['sealed', RAISED, STRICT, /Sealed.*adv-review result r1$/s, null, /Sealed/],
  ['only skipped files', RAISED, STRICT, null, null, null],
  ['a blocker in skipped files', FRESH, LENIENT, /work has 1 blocking.*Paid twice/s, null, OPEN],
  ['a blocker in skipped files', RAISED, LENIENT, null, OPEN, null],
  ['clean', RAISED, STRICT, null, /was reviewed: no findings\.$/, null],
  ['a P2', RAISED, STRICT, null, /1 P2\. See: adv-review result/, null],
  ['a dismissed blocker', RAISED, STRICT, null, /was reviewed: no open findings/, null],
  ['a fixed blocker', RAISED, STRICT, null, /was reviewed: no open findings/, null],
  ['a blocker', FRESH, LENIENT, /second model.*Paid twice/s, null, OPEN],
  ['a blocker', RAISED, STRICT, null, OPEN, null],
  ['partial', RAISED, LENIENT, null, /^adv-review: Partial review.*b\.js/, null],
  ['partial', RAISED, STRICT, /NOT reviewed.*b\.js.*strict/s, null, /NOT reviewed/],
  ['partial with a blocker', FRESH, LENIENT, /Paid twice/, /b\.js/, OPEN],
  ['partial with a blocker', RAISED, STRICT, /NOT reviewed/, OPEN, /NOT reviewed/],
  ['an outage', RAISED, LENIENT, null, /NOT reviewed\. Out of quota/, null],
  ['an outage', RAISED, STRICT, /quota.*strict/s, null, /quota/],
  ['a known outage', RAISED, LENIENT, null, null, null],
  ['a known outage', RAISED, STRICT, /quota.*strict/s, null, /quota/],
  ['an outage with a blocker', FRESH, LENIENT, /Paid twice/, /quota/, OPEN],
  ['an outage with a blocker', FRESH, STRICT, /Paid twice.*quota/s, null, /Paid twice.*quota/s],
  ['a known outage with a blocker', RAISED, LENIENT, null, OPEN, null],
])('an agent: row %#, %s', ([name, fresh, strict, ...expected]) => {
  const { block, notice, otherwise } = decideGate(OUTCOMES[name], 'the work', fresh, strict);
  expect([block, notice, otherwise].map((text) => text || null)).toEqual(expected.map(saying));
  if (block) expect(block).toMatch(ENDS_IN_A_COMMAND);
});

// Whether a lenient gate refuses, whether a strict one does, and what both say.
test.for([
  ['nothing', false, false, null],
  ['only skipped files', false, false, /skipped and NOT reviewed in main: yarn\.lock/],
  ['covered', false, false, /was reviewed before/],
  ['clean', false, false, /was reviewed:/],
  ['clean with a skipped file', false, false, /was reviewed.*\n.*yarn\.lock/],
  ['a P2', false, false, /1 P2/],
  ['a dismissed blocker', false, false, /was reviewed/],
  ['partial', false, true, /Partial review.*b\.js/],
  ['an outage', false, true, /NOT reviewed: main\. Out of quota/],
  ['a known outage', false, true, /NOT reviewed: main\. Out of quota/],
  ['a blocker', true, true, null],
  ['a blocker in skipped files', true, true, null],
  ['partial with a blocker', true, true, null],
  ['a known outage with a blocker', true, true, /Out of quota/],
  ['sealed', true, true, /Sealed/],
  ['damaged', true, true, null],
])('a push: %s', ([name, refusesLenient, refusesStrict, notice]) => {
  const decisions = [LENIENT, STRICT].map((strict) => decidePush(OUTCOMES[name], 'main', strict));
  expect(decisions.map(({ refusal }) => refusal !== undefined)).toEqual([refusesLenient, refusesStrict]);
  for (const decision of decisions) {
    expect(decision.notice || null).toEqual(saying(notice));
    expect(decision.result).toBe(refusesLenient && name !== 'sealed' ? OUTCOMES[name].result : undefined);
    if (decision.refusal) expect(decision.refusal).toMatch(name === 'damaged' ? /Damaged\.$/ : ENDS_IN_A_COMMAND);
  }
});

const BLOCK = { block: 'blocks', otherwise: 'warns' };
const STOPS = {
  first: [BLOCK, { sentBack: false }],
  again: [BLOCK, { sentBack: true }],
  unknown: [BLOCK, {}],
  elsewhere: [BLOCK, { session: 'other', sentBack: true }],
  clean: [{ notice: 'passes' }, { sentBack: true }],
};

test.for([
  ['first again again again', 'blocks blocks warns warns'],
  ['first again again first', 'blocks blocks warns blocks'],
  ['first again clean again', 'blocks blocks passes blocks'],
  ['first again elsewhere again', 'blocks blocks blocks warns'],
  ['unknown unknown unknown unknown', 'blocks blocks warns blocks'],
  ['first again unknown first', 'blocks warns warns blocks', 'without a state folder'],
])('the limit on blocks: %s', async ([stops, expected, isUnwritable]) => {
  const { env } = await createWorld({ files: isUnwritable ? { '~/.local/state': 'a file' } : {} });
  const rulings = stops.split(' ').map((name) => limitBlocks('stop', STOPS[name][0], STOPS[name][1], env));
  expect(rulings.map(({ block, notice }) => block ?? notice).join(' ')).toBe(expected);
});
