import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { CHECKOUT } from '../support/index.ts';
import { bareNode, cli, instantWorld, ms, race, sourceFiles, table, times } from './measure.ts';

const PLAN = readFileSync(`${CHECKOUT}/examples/plan.md`, 'utf8');

export async function startup() {
  const [world, large] = [await instantWorld(), await instantWorld()];
  world.commit(sourceFiles(300, 1000));
  large.commit(sourceFiles(3000, 1000));
  // Git reads again every file that is as young as its index, until something refreshes that.
  await sleep(1100);
  for (const each of [world, large]) each.git('status');
  const stop = (where) => () =>
    cli(where, ['hook', 'stop', '--host', 'claude', '--deadline', '9m'], {
      input: JSON.stringify({ cwd: where.project }),
    });
  const { bare, ...measured } = await race({
    bare: () => bareNode(world),
    '`detect-host`': () => cli(world, ['detect-host']),
    '`detect-host`, from the process tree': () => cli(world, ['detect-host'], { env: { CLAUDECODE: undefined } }),
    '`hook stop`, nothing to do, 300 files': stop(world),
    '`hook stop`, nothing to do, 3,000 files': stop(large),
    '`call-external`, a short plan': () => cli(world, ['call-external'], { input: PLAN }),
    '`call-external`, 100 times that': () => cli(world, ['call-external'], { input: PLAN.repeat(100) }),
  });
  table(`Start-up (bare Node: ${ms(bare)})`, [
    ['Command', 'Time', 'Against bare Node'],
    ...Object.entries(measured).map(([name, time]) => [name, ms(time), times(time / bare)]),
  ]);
}
