import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FINDINGS } from '../demo/findings.ts';
import { CHECKOUT, createWorld } from '../support/index.ts';

test('the demo reviews its change through Codex, finds each quote where it is cited, and says it is scripted', async () => {
  const world = await createWorld();
  const { exitCode, stdout, stderr } = await world.exec(process.execPath, [
    join(CHECKOUT, 'tests/demo/main.ts'),
    '--json',
  ]);

  expect(exitCode, stderr).toBe(0);
  expect(stderr).toMatch(/scripted/);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ status: 'reviewed', verdict: 'DO_NOT_MERGE', independent: true });
  expect(result.attempts.at(-1)).toMatchObject({ reviewer: 'codex', outcome: 'ok' });
  expect(result.findings.map((finding) => finding.evidence)).toEqual(FINDINGS.map(() => 'verified'));
});
