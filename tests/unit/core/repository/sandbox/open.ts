import { openSandbox } from '@adv-review/core/repository/sandbox/sandbox';
import { onTestFinished } from 'vitest';
import { addSandbox, CHECKOUT, createWorld } from '../../../../support/index.ts';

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

/** Node's arguments for a process of its own that makes one run in its working folder, and prints the outcome. */
export function runAlone(job, before = '') {
  const program = `import { openSandbox } from '${CHECKOUT}/packages/core/src/repository/sandbox/sandbox.ts';
    ${before}
    const sandbox = await openSandbox({ root: process.cwd() }, { env: process.env, cwd: process.cwd() });
    console.log(JSON.stringify(await sandbox.run(${JSON.stringify(job)})));
    await sandbox.close();`;
  return ['--input-type=module', '--eval', program];
}
