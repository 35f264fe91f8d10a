import { dropRepeats, mergeFindings, rank } from '@adv-review/core/findings/merge';
import { InputError } from '@adv-review/core/model/context';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { finding, SEEDED } from './make.ts';
import bugs from './two-voices.json' with { type: 'json' };

const partner = (id, bug, fields) => finding(id, { ...bugs[bug][0], ...fields });
const host = (id, bug, fields) =>
  finding(id, { ...bugs[bug][1], origin: 'host-only', reviewers: ['claude'], ...fields });
const idsOf = (findings) => findings.map(({ id }) => id);
const everyId = (findings) => new Set(findings.flatMap((one) => [one.id, ...idsOf(one.merged ?? [])]));

it('merges a match into the first finding, with the higher severity and the better evidence', () => {
  const frame = { start: 14, lines: ['x'] };
  const a = [
    partner('a1', 5, { severity: 'P0' }),
    partner('a2', 0, { severity: 'P2', evidence: 'unverified', line: 15 }),
  ];
  const { findings } = mergeFindings(a, [host('b1', 0, { frame }), host('b2', 9)]);
  expect(findings.map(({ id, origin }) => [id, origin])).toEqual([
    ['a2', 'cross-validated'],
    ['a1', 'external-only'],
    ['b2', 'host-only'],
  ]);
  expect(findings[0]).toMatchObject({
    title: bugs[0][0].title,
    severity: 'P1',
    evidence: 'verified',
    line: 14,
    frame,
    reviewers: ['codex', 'claude'],
    merged: [{ id: 'b1', title: bugs[0][1].title }],
  });
});

it('folds a third panel member into what two agreed on', () => {
  const two = mergeFindings([partner('a', 0)], [host('b', 0)]).findings;
  const { findings } = mergeFindings(two, [partner('c', 0, { reviewers: ['pi'] })]);
  expect(findings).toMatchObject([
    { id: 'a', reviewers: ['codex', 'claude', 'pi'], merged: [{ id: 'b' }, { id: 'c' }] },
  ]);
});

it('leaves local and fixed findings out of every match', () => {
  const local = partner('l', 0, { origin: 'local' });
  expect(idsOf(mergeFindings([partner('a', 0)], [local]).findings)).toEqual(['a', 'l']);
  expect(idsOf(mergeFindings([local], [local, host('b', 0)]).findings)).toEqual(['l', 'b']);
  expect(idsOf(mergeFindings([partner('a', 0, { state: 'fixed' })], [host('b', 0)]).findings)).toEqual(['b', 'a']);
});

it('keeps a dismissal when another reviewer reports the same', () => {
  const { findings } = mergeFindings([partner('a', 0, { state: 'dismissed', reason: 'intended' })], [host('b', 0)]);
  expect(findings).toMatchObject([{ state: 'dismissed', reason: 'intended' }]);
});

it('does not let a dismissed finding hide a graver one', () => {
  const { findings } = mergeFindings([partner('a', 0, { state: 'dismissed', severity: 'P2' })], [host('b', 0)]);
  expect(idsOf(findings)).toEqual(['b', 'a']);
});

it('names near misses, and obeys corrections in either order', () => {
  const [a, b] = [
    [partner('a1', 0), partner('a2', 10)],
    [host('b1', 0), host('b2', 9)],
  ];
  expect(mergeFindings(a, b).nearMisses).toEqual([{ external: 'a2', host: 'b2' }]);
  const corrected = mergeFindings(a, b, { same: [['b2', 'a2']], distinct: [['a1', 'b1']] });
  expect(corrected.findings.map(({ id, origin }) => [id, origin])).toEqual([
    ['a2', 'cross-validated'],
    ['a1', 'external-only'],
    ['b1', 'host-only'],
  ]);
  expect(corrected.nearMisses).toEqual([]);
});

it.each([
  [{ same: [['a1', 'zz']] }, /zz.*a1, a2.*b1/],
  [{ distinct: [['a1', 'a2']] }, /a1, a2.*b1/],
  [{ same: [['a1', 'b1']], distinct: [['b1', 'a1']] }, /a1.*b1/],
])('refuses the correction %j', (corrections, message) => {
  const merge = () => mergeFindings([partner('a1', 0), partner('a2', 5)], [host('b1', 0)], corrections);
  expect(merge).toThrow(InputError);
  expect(merge).toThrow(message);
});

it('drops a repeat, but not the same mistake elsewhere or another bug on the line', () => {
  const findings = dropRepeats([
    partner('a', 0, { severity: 'P2' }),
    partner('a', 0, { severity: 'P2' }),
    partner('b', 0, { title: 'SQL injection through email' }),
    partner('c', 0, { line: 90 }),
    partner('d', 0, { file: 'other.ts' }),
    partner('e', 1),
  ]);
  expect(idsOf(findings)).toEqual(['a', 'c', 'd', 'e']);
  expect(findings[0]).toMatchObject({ severity: 'P1', origin: 'external-only', merged: [{ id: 'b' }] });
});

it('ranks what counts first, then agreement, evidence and severity', () => {
  const ordered = [
    finding('a', { origin: 'cross-validated', severity: 'P2' }),
    finding('b', { severity: 'P0', state: 'open' }),
    finding('c', { severity: 'P3', evidence: 'relocated' }),
    finding('d', { severity: 'P0', evidence: 'unverified', quote: 'gone()', origin: 'cross-validated' }),
    finding('e', { severity: 'P0', evidence: 'unverified', quote: 'gone()' }),
    finding('f', { severity: 'P0', origin: 'cross-validated', state: 'dismissed' }),
    finding('g', { state: 'fixed' }),
  ];
  expect(rank(ordered.toReversed())).toEqual(ordered);
});

it('loses no finding, and lowers no severity', () => {
  const fields = fc.record({ bug: fc.nat(7), severity: fc.constantFrom('P0', 'P1', 'P2', 'P3'), local: fc.nat(5) });
  const list = (make, prefix) =>
    fc
      .array(fields)
      .map((all) =>
        all.map(({ bug, severity, local }, index) =>
          make(prefix + index, bug, { severity, ...(local === 1 && { origin: 'local' }) }),
        ),
      );
  fc.assert(
    fc.property(list(partner, 'a'), list(host, 'b'), (a, b) => {
      const before = structuredClone([...a, ...b]);
      for (const findings of [mergeFindings(a, b).findings, dropRepeats([...a, ...b])]) {
        expect(findings.flatMap((one) => [...everyId([one])]).sort()).toEqual(idsOf(before).sort());
        for (const { id, severity, origin } of before) {
          const holder = findings.find((one) => everyId([one]).has(id));
          expect(holder.severity <= severity).toBe(true);
          expect(holder.origin === 'local').toBe(origin === 'local');
        }
      }
      expect([...a, ...b]).toEqual(before);
    }),
    SEEDED,
  );
});
