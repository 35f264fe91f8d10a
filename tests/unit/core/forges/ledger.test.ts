import { createHash } from 'node:crypto';
import { joinSnapshots } from '@adv-review/core/store/ledger/snapshot';
import { ledgerIn, pack, readCarried, withLedger } from '@adv-review/core/workflows/ci/carried';
import { parseCommands } from '@adv-review/core/workflows/ci/commands';
import { packInto } from '@adv-review/core/workflows/ci/save';
import { markerOf } from '@adv-review/core/workflows/post/marker';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finding } from '../report/samples.ts';

const hash = (text) => createHash('sha1').update(text).digest('hex');
const stepOf = (id, at, count = 1) => ({
  step: {
    ...{ id, run: id, at, branch: 'pr', authors: [], authorship: 'unknown', authorsMayConfirm: false, reviewers: [] },
    instructions: { stance: 'adversarial', artifact: 'code' },
    files: Array.from({ length: count }, (_, n) => ({
      path: `${n}.js`,
      from: '',
      to: hash(id + n),
      by: ['xai'],
      rules: '',
    })),
  },
  edits: [],
});
const tracked = (id, step, more = {}, said = {}) => ({
  finding: finding({
    id,
    file: '0.js',
    problem: [...'abcdefghijklmnopqrst'].map((n) => hash(id + n)).join(' '),
    ...said,
  }),
  ...{ steps: [step], quoted: [], finders: ['xai'], fixes: [], ...more },
});
const carried = (steps, findings, more = {}) => ({ steps, findings, dismissals: [], seen: [], reset: 0, ...more });
const postOf = (id, ledger) => ({
  ...{ id, url: id, isOurs: true, isPost: true, createdAt: Number(id), editedBy: 'author' },
  body: withLedger({ id, body: markerOf([], { hasLedger: true }) }, pack(ledger)),
});

test.for([
  ['/adv-review reset', [{ name: 'reset' }]],
  ['\r\n  /Adv-Review  dismiss\tfbcdfghj  It is  fine. \r\n', [{ ids: ['fbcdfghj'], reason: 'It is fine.' }]],
  ['/adv-review dismiss `fbcdfghj`, `f2345678`: known', [{ ids: ['fbcdfghj', 'f2345678'], reason: 'known' }]],
  ['/adv-review dismiss fbcdfghj\n\nThe gateway\nchecks it.', [{ reason: 'The gateway checks it.' }]],
  [
    '/adv-review dismiss fbcdfghj a\n/adv-review dismiss f2345678 b\nAnd\n/adv-review reset',
    [{ reason: 'a' }, { reason: 'b' }],
  ],
  ['/adv-review dismis fbcdfghj a', [{ name: 'unknown' }]],
  ['/adv-review', [{ name: 'unknown' }]],
  ['> /adv-review reset', []],
  ['Try this:\n/adv-review reset', []],
  ['/adv-reviewer reset', []],
])('the comment %j gives %j', ([body, commands]) => {
  expect(parseCommands(body)).toMatchObject(commands);
});

test('however runs overlap, every finding that one posted is read by the next', () => {
  // Each run has read the posts that were complete when it began to post.
  const property = fc.property(fc.array(fc.nat(3), { minLength: 1, maxLength: 6 }), (missed) => {
    const posts = [];
    for (const [n, count] of missed.entries()) {
      const known = readCarried(posts.slice(0, Math.max(0, n - count)), 0).carried;
      const own = carried([...known.steps, stepOf(`s${n}`, n)], [...known.findings, tracked(`f${n}`, `s${n}`)], {
        seen: known.seen,
      });
      posts.push(postOf(`${n + 1}`, own));
    }
    const ids = readCarried(posts, 0).carried.findings.map((each) => each.finding.id);
    expect(ids.sort()).toEqual(missed.map((_, n) => `f${n}`));
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('a post that still waits for its ledger is read later, and one from before a reset never', () => {
  const slow = postOf('1', carried([stepOf('a', 1)], [tracked('fa', 'a')]));
  const waiting = { ...slow, editedBy: undefined, body: markerOf([], { hasLedger: true }) };
  const quick = postOf('2', readCarried([waiting], 0).carried);
  expect(readCarried([slow, quick], 0).carried.findings).toHaveLength(1);
  expect(readCarried([slow, quick], 0.5).carried.findings).toEqual([]);
});

test('a ledger that is cut off anywhere, or lacks the step of a finding, is a fault and never an empty one', () => {
  const post = postOf('1', carried([stepOf('a', 1)], [tracked('fa', 'a')]));
  const start = post.body.indexOf('\n');
  const property = fc.property(
    fc.integer({ min: start, max: post.body.length - 8 }),
    fc.constantFrom('', ' -->'),
    (at, end) => {
      expect(ledgerIn({ ...post, body: post.body.slice(0, at) + end })).toBe('cannot be read');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(ledgerIn(postOf('1', carried([], [tracked('fa', 'a')])))).toBe('cannot be read');
  expect(ledgerIn({ ...post, body: `${post.body.replaceAll('\n', '\r\n')}\r\n` })).toMatchObject({ findings: [{}] });
});

test('a withdrawal gives way to a reviewer that held the finding open meanwhile', () => {
  const steps = [stepOf('a', 1), stepOf('b', 10)];
  const withdrawn = tracked('fa', 'a', { upheld: { at: 2, content: '' }, withdrawn: { step: 'b', reason: 'Wrong.' } });
  const joined = (at) =>
    [false, true].map((isReversed) => {
      const both = [withdrawn, tracked('fa', 'a', { upheld: { at, content: '' } })].map((each) => ({
        steps,
        findings: [each],
      }));
      return joinSnapshots(isReversed ? both.reverse() : both).findings[0].withdrawn?.reason;
    });
  expect([joined(2), joined(11)]).toEqual([
    ['Wrong.', 'Wrong.'],
    [undefined, undefined],
  ]);
});

test('as the room shrinks, coverage goes first, then what does not block, and never a blocker', () => {
  const minor = Array.from({ length: 20 }, (_, n) => tracked(`f${n}`, 'a', {}, { severity: 'P3' }));
  const whole = carried([stepOf('a', 1, 200), stepOf('b', 2, 200)], [tracked('fa', 'a'), ...minor]);
  const within = (room) => packInto(whole, (each) => each.finding.severity === 'P1', room)?.packed;
  const kept = [];
  for (let packed = within(10 ** 6); packed; packed = within(packed.length - 200)) {
    const body = withLedger({ id: '1', body: markerOf([], { hasLedger: true }) }, packed);
    const { steps, findings } = ledgerIn({ id: '1', body, editedBy: 'author' });
    kept.push([steps.flatMap(({ step }) => step.files.filter(({ by }) => by.length)).length, findings.length]);
  }
  expect(kept).toEqual([
    [400, 21],
    [200, 21],
    [0, 21],
    [0, 21],
    [0, 1],
  ]);
});
