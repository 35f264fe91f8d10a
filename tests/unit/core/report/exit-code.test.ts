import { exitCodeOf } from '@adv-review/core/report/exit-code';
import { expect, test } from 'vitest';
import { finding, result, samples } from './samples.ts';

test.each([
  ['reviewed', 0],
  ['running', 0],
  ['failed', 1],
  ['cancelled', 1],
  ['degraded', 2],
  ['partial', 3],
])('a %s run exits with %i even when no finding may fail it', (status, code) => {
  expect(exitCodeOf({ ...samples.blocked, status }, 'never')).toBe(code);
});

test.each([
  [{ severity: 'P0' }, 'P1', 3],
  [{ severity: 'P1', state: 'open', evidence: 'unverified' }, 'P1', 3],
  [{ severity: 'P2' }, 'P1', 0],
  [{ severity: 'P3' }, 'P3', 3],
  [{ severity: 'P0', state: 'dismissed' }, 'P3', 0],
  [{ severity: 'P0', state: 'fixed' }, 'P3', 0],
])('a finding %j under --fail-on %s exits with %i', (fields, failOn, code) => {
  expect(exitCodeOf(result({ findings: [finding(fields)] }), failOn)).toBe(code);
});

test('the exit code of a sealed run does not tell what was found', () => {
  expect(exitCodeOf({ ...samples.blocked, findingsPath: '/f.json' }, 'P1')).toBe(0);
});
