import { readLedger } from '@adv-review/core/store/ledger';
import { expect, test } from 'vitest';
import { createWorld } from '../../support/index.ts';
import stored from './format-1.json';

// These files are what a release wrote. Never regenerate them: add a new set beside them, with its migration.
test('what was stored in format 1 opens whole', async () => {
  const files = Object.entries(stored).map(([path, value]) => [
    `~/.local/state/adversarial-review/${path}`,
    JSON.stringify(value),
  ]);
  const world = await createWorld({ files: Object.fromEntries(files) });
  const named = (name) => Object.entries(stored).find(([path]) => path.endsWith(name))[1];
  const { result } = named('run.json');
  const findings = result.findings.map((finding) =>
    finding.severity === 'P0' ? { ...finding, state: 'dismissed' } : finding,
  );

  const { json } = await world.run(['result', result.id, '--json']);
  expect(json).toMatchObject({ ...result, findings, verdict: 'REVIEW_NEEDED' });
  const { format: _format, findings: kept, ...ledger } = named('ledger.json');
  expect(readLedger(world.env, ledger.key)).toMatchObject({ ...ledger, findings: kept.map(({ id }) => ({ id })) });
  const again = await world.run(['cross-validate', result.id, '--json']);
  expect(again.json.findings.map(({ id }) => id).sort()).toEqual(findings.map(({ id }) => id).sort());
});
