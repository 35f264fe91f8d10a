import { setTimeout as sleep } from 'node:timers/promises';
import { overStdio } from '../e2e/mcp/clients.ts';
import { CHECKOUT, createWorld, reviewer } from '../support/index.ts';
import { bareNode, cli, instantWorld, ms, node, race, sourceFiles, table, timed, times } from './measure.ts';

const LIBRARY = JSON.stringify(`${CHECKOUT}/dist/index.cjs`);

async function jobsIn(world, files) {
  const mcp = await overStdio(world);
  const tool = (name, args) => async () => {
    const { status } = await mcp.call(name, args);
    if (status !== 'reviewed') throw new Error(`${name} ended as ${status}`);
  };
  const library = (call) => () =>
    node(world, ['-e', `require(${LIBRARY}).${call}.then((r) => { process.exitCode = +(r.status !== 'reviewed'); })`]);
  const hook = (gate, payload) =>
    cli(world, ['hook', gate, '--host', 'claude'], { input: JSON.stringify({ cwd: world.project, ...payload }) });
  const text = Object.values(sourceFiles(files, 2000)).join('');
  let edits = 0;
  let pushed = '';
  const jobs = {
    '`review`, CLI': () => cli(world, ['review', '--fresh']),
    '`review`, CLI, unchanged': () => cli(world, ['review']),
    '`review`, library': library('review({ fresh: true })'),
    '`review`, MCP': tool('review', { fresh: true }),
    '`review`, MCP, unchanged': tool('review', {}),
    '`check`, CLI': () => cli(world, ['check']),
    '`check`, library': library('check({})'),
    '`check`, MCP': tool('check', {}),
    '`findings`, CLI': () => cli(world, ['findings']),
    '`stats`, CLI': () => cli(world, ['stats']),
    '`review --blind` and `cross-validate`, CLI': async () => {
      const { id } = (await world.run(['review', '--blind', '--background', '--fresh', '--json'])).json;
      await cli(world, ['cross-validate', id, '--findings', '[{"severity":"P3","title":"A name misleads"}]']);
    },
    '`ask`, CLI': () => cli(world, ['ask'], { input: text }),
    '`ask`, MCP': tool('ask', { text }),
    '`hook plan`': () => hook('plan', { session_id: `${++edits}`, tool_input: { plan: `${edits}\n${text}` } }),
    '`hook stop`, with the edit': () => {
      world.write(sourceFiles(files, 1000, ++edits));
      return hook('stop');
    },
    '`hook pre-push`, of reviewed work': () => {
      if (!pushed) {
        world.git('checkout', '-b', 'work');
        pushed = world.commit();
      }
      const input = `refs/heads/work ${pushed} refs/heads/work ${'0'.repeat(40)}\n`;
      return cli(world, ['hook', 'pre-push', 'origin', '--strict'], { input });
    },
  };
  return { jobs, close: () => mcp.client.close() };
}

export async function interfaces() {
  const columns = [];
  for (const files of [5, 50]) {
    const world = await instantWorld();
    world.write(sourceFiles(files, 2000));
    const { jobs, close } = await jobsIn(world, files);
    const column = {};
    // One at a time, since some change the repository under the others.
    for (const [name, job] of Object.entries(jobs)) column[name] = await race({ bare: () => bareNode(world), job }, 9);
    columns.push(column);
    await close();
  }
  const cell = ({ job, bare }) => `${times(job / bare)} (${ms(job)})`;
  table('Each interface, with an instant reviewer, against bare Node', [
    ['Call', '10 kB', '100 kB'],
    ...Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => cell(column[name]))]),
  ]);
}

export async function overlap() {
  const T = 10_000;
  const world = await createWorld({ scripts: { codex: (request) => sleep(T).then(() => reviewer()(request)) } });
  world.commit();
  world.write(sourceFiles(5, 2000));
  const whole = await timed(async () => {
    const { id } = (await world.run(['review', '--blind', '--background', '--json', '--host', 'claude'])).json;
    await sleep(T);
    await cli(world, ['cross-validate', id, '--findings', '[]']);
  });
  console.log(
    `\n## The skill's three steps\n\nWith the host and the real Codex each taking T = 10 s: ${(whole / T).toFixed(2)} T.`,
  );
}
