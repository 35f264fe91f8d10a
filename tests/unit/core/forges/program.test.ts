import { existsSync, readFileSync } from 'node:fs';
import { runProgram } from '@adv-review/core/forges/program';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorld } from '../../../support/index.ts';

test('an interrupt does not wait for the program behind a shim', async () => {
  const world = await createWorld();
  const interrupt = new AbortController();
  const shim = ['-c', '/bin/sleep 3600 & echo $! > "$0"; wait', world.path('pid')];
  const running = runProgram('/bin/sh', shim, { env: world.env, cwd: world.project, signal: interrupt.signal });
  const pid = await vi.waitUntil(
    () => existsSync(world.path('pid')) && Number(readFileSync(world.path('pid'))),
    30_000,
  );
  onTestFinished(() => void process.kill(pid));
  interrupt.abort();
  await expect(running).rejects.toThrow(/aborted/);
});
