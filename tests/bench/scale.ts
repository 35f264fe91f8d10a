import { readFileSync } from 'node:fs';
import { CHECKOUT, CLI } from '../support/index.ts';
import { bareNode, cli, exec, instantWorld, median, ms, node, race, sourceFiles, table, times } from './measure.ts';

const RUNS = '~/.local/state/adversarial-review/runs';
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export async function packing() {
  const rows = [];
  for (const count of [300, 3000, 6000]) {
    const world = await instantWorld();
    world.commit(sourceFiles(count, 1550));
    world.write(sourceFiles(count, 1550, 1));
    const args = ['review', '--dry-run', '--json', '--max-calls', '200'];
    const { bare, git, ours } = await race(
      { bare: () => bareNode(world), git: () => exec(world, 'git', ['diff', 'HEAD']), ours: () => cli(world, args) },
      9,
    );
    const size = (world.git('diff', 'HEAD').length / 1e6).toFixed(1);
    const peak = Number(await node(world, ['--import', PEAK, CLI, ...args])) / 1024;
    rows.push([`${count} files, ${size} MB`, ms(ours), times(ours / (git + bare)), `${Math.round(peak)} MiB`]);
    world.close();
  }
  table('Packing (`review --dry-run --json`)', [
    ['Change', 'Time', 'Against `git diff HEAD` plus bare Node', 'Peak memory'],
    ...rows,
  ]);
}

export async function stored() {
  const rows = [];
  for (const count of [500, 5000]) {
    const [world, empty] = [await instantWorld(), await instantWorld()];
    const { id } = (await world.run(['review', 'README.md', '--json'])).json;
    const record = readFileSync(world.path(`${RUNS}/${id}/run.json`), 'utf8');
    const ids = Array.from({ length: count - 1 }, (_, index) => `r${(Date.now() - index * 1000).toString(36)}-0000`);
    world.write(Object.fromEntries(ids.map((each) => [`${RUNS}/${each}/run.json`, record.replaceAll(id, each)])));
    const { bare, none, full } = await race({
      bare: () => bareNode(world),
      none: () => cli(empty, ['status']),
      full: () => cli(world, ['status']),
    });
    rows.push([`\`status\`, ${count} runs`, ms(full - none), times((full - none) / bare)]);

    const findings = count / 25;
    const samples = [];
    while (samples.length < 11) {
      samples.push(Number(await node(world, [`${CHECKOUT}/tests/bench/match-once.cjs`, String(findings)])));
    }
    rows.push([
      `\`matchFindings\`, ${findings} with ${findings}, first call`,
      ms(median(samples)),
      times(median(samples) / bare),
    ]);
  }
  table('On top of start-up', [['Job', 'Time', 'Against bare Node'], ...rows.sort()]);
}
