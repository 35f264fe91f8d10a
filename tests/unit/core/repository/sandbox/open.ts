import { openSandbox } from '@adv-review/core/repository/sandbox/sandbox';
import { onTestFinished } from 'vitest';
import { addSandbox, createWorld } from '../../../../support/index.ts';

export const WAYS = ['overlays', 'copies'] as const;

export async function sandboxWorld(skip, way?) {
  const world = await createWorld();
  addSandbox(world, skip, way);
  return world;
}

/** `output` runs a command that must succeed. */
export async function open(world, source = {}) {
  const sandbox = await openSandbox({ root: world.project, ...source }, { env: world.env, cwd: world.project });
  onTestFinished(sandbox.close);
  const output = async (tree, command, files?) => {
    const outcome = await sandbox.run({ tree, command, files });
    if (outcome.kind !== 'exited' || outcome.exitCode !== 0) throw new Error(JSON.stringify(outcome));
    return outcome.output;
  };
  return { ...sandbox, output };
}
