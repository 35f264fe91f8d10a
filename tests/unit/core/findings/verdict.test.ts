import { verdictOf } from '@adv-review/core/findings/verdict';
import { expect, it } from 'vitest';
import { finding } from './make.ts';

it.each([
  ['reviewed', 'code', { severity: 'P2' }, 'SHIP'],
  ['reviewed', 'plan', { severity: 'P3' }, 'PROCEED'],
  ['reviewed', 'code', { severity: 'P1', state: 'open' }, 'REVIEW_NEEDED'],
  ['reviewed', 'code', { severity: 'P0', evidence: 'unverified' }, 'DO_NOT_MERGE'],
  ['reviewed', 'prompt', { severity: 'P0' }, 'RETHINK'],
  ['reviewed', 'code', { severity: 'P0', state: 'dismissed' }, 'SHIP'],
  ['reviewed', 'code', { severity: 'P0', state: 'fixed' }, 'SHIP'],
  ['partial', 'code', { severity: 'P3' }, 'REVIEW_NEEDED'],
  ['partial', 'code', { severity: 'P0' }, 'DO_NOT_MERGE'],
  ...['degraded', 'failed', 'running', 'cancelled'].map((status) => [status, 'code', { severity: 'P0' }, null]),
])('a %s review of %s with %j comes to %s', (status, artifact, fields, verdict) => {
  expect(verdictOf({ status, artifact, findings: [finding('a', fields)] })).toBe(verdict);
});
