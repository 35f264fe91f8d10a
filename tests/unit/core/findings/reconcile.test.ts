import { pairUp, restated } from '@adv-review/core/findings/reconcile';
import { expect, test } from 'vitest';

const finding = (id, more) => ({
  id,
  severity: 'P1',
  title: 'The session token is never checked for expiry',
  problem: 'validateSession accepts an expired token.',
  file: 'auth.js',
  line: 4,
  quote: 'return sessions.has(token);',
  origin: 'external-only',
  reviewers: ['codex'],
  state: 'new',
  ...more,
});
/** The earlier findings, each in its new words if it came again, and then the new ones. */
function reconcile(earlier, reported, rulings, standing = []) {
  const pairs = pairUp(earlier, reported, { rulings, standing: new Set(standing) });
  const carried = earlier.map((before) => (pairs.has(before) ? restated(before, pairs.get(before)) : before));
  const open = carried.map((each) => (each.state === 'new' ? { ...each, state: 'open' } : each));
  return [...open, ...reported.filter((now) => ![...pairs.values()].includes(now))];
}
const summary = (findings) => findings.map(({ id, state, severity }) => `${id} ${state} ${severity}`);
const fixed = { id: 'old', state: 'fixed', reason: '' };

test('a finding that is called fixed and also reported again stays open, at its old severity', () => {
  expect(summary(reconcile([finding('old')], [finding('now', { severity: 'P3' })], [fixed]))).toEqual(['old open P1']);
});

test.for([{ severity: 'P0' }, { file: 'admin.js' }])('a dismissal does not silence a finding with %o', (difference) => {
  const states = reconcile([finding('old', { state: 'dismissed' })], [finding('now', difference)], []).map(
    ({ state }) => state,
  );
  expect(states).toEqual(['dismissed', 'new']);
});

test('a dismissed credential does not cover another', () => {
  const local = (id, quote, state) => finding(id, { origin: 'local', quote, state });
  const earlier = [local('test', 'dummy = [masked]', 'dismissed')];
  expect(summary(reconcile(earlier, [local('real', 'live = [masked]', 'new')], []))).toEqual([
    'test dismissed P1',
    'real new P1',
  ]);
});

test('the same kind of bug on other lines is another finding', () => {
  const elsewhere = finding('now', { line: 12, quote: 'return apiTokens.has(token);' });
  for (const state of ['open', 'dismissed']) {
    expect(summary(reconcile([finding('old', { state })], [elsewhere], [], ['old']))).toEqual([
      `old ${state} P1`,
      'now new P1',
    ]);
  }
  const beside = { ...elsewhere, line: 5 };
  expect(summary(reconcile([finding('old')], [beside], [{ ...fixed, state: 'open' }]))).toEqual([
    'old open P1',
    'now new P1',
  ]);
});

test('a dismissal outlasts a severity that wobbles', () => {
  const once = reconcile([finding('old', { state: 'dismissed' })], [finding('now', { severity: 'P2' })], []);
  expect(summary(reconcile(once, [finding('later')], []))).toEqual(['old dismissed P1']);
});
