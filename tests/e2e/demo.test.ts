import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT, createWorld } from '../support/index.ts';
import { addSandbox } from '../support/sandbox.ts';

test('the demo goes from found to reproduced, fixed and SHIP through Codex and Claude, and says it is scripted', async ({
  skip,
}) => {
  const world = await createWorld();
  addSandbox(world, skip);
  const { exitCode, stdout, stderr } = await world.exec(process.execPath, [join(CHECKOUT, 'tests/demo/main.ts')]);

  expect(exitCode, stderr).toBe(0);
  expect(stderr).toMatch(/scripted/);
  expect(stdout).toMatch(
    /^# DO_NOT_MERGE.*reproduced.*paid 100, refunded 120.*# SHIP.*passes now.*Patch, applied.*# SHIP/s,
  );
});
