import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openRepository } from '@adv-review/core/repository/open';
import { resolveTarget } from '@adv-review/core/workflows/common/target';
import { addApi, createWorld, reviewer } from '../support/index.ts';
import { cli, exec, median, ms, race, sourceFiles, table, timed, times } from './measure.ts';

const FILES = 50_000;
const PATH = 'src/m7/f7.js';

/** At 50,000 files: how soon a review reaches its model, what it writes, and what a tool's call costs. */
export async function repository() {
  const world = await createWorld();
  world.git('init');
  world.git('config', 'gc.auto', '0');
  world.commit(sourceFiles(FILES, 1550));
  world.git('gc', '--quiet');
  world.commit({ 'README.md': 'One.\n' });
  world.write({ 'README.md': 'Two.\n' });
  world.git('add', 'README.md');
  await firstCalls(world);
  await toolCalls(world);
}

/** The bytes of the files in these folders that were written since then. */
function bytesWritten(folders: string[], since: number): number {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, `${name}`)),
  );
  const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return stats.reduce((sum, each) => sum + (each?.isFile() && each.ctimeMs >= since ? each.size : 0), 0);
}

async function firstCalls(world) {
  const state = { started: 0, waited: 0, elsewhere: 0 };
  await addApi(
    world,
    (request) => {
      state.waited = Date.now() - state.started;
      // While the model is at work, since what is temporary is gone afterwards.
      state.elsewhere = bytesWritten([world.tmp, world.path('.git')], state.started);
      return reviewer()(request);
    },
    'kimi-k3',
  );
  const targets = [['--uncommitted'], ['--staged'], ['--commit', 'HEAD']];
  const samples = targets.map(() => []);
  for (let turn = 0; turn < 7; turn++) {
    for (const [at, target] of targets.entries()) {
      state.started = Date.now();
      await cli(world, ['review', '--fresh', ...target]);
      samples[at].push({ ...state, run: bytesWritten([world.home], state.started) });
    }
  }
  const waits = samples.map((each) => median(each.map(({ waited }) => waited)));
  const most = (at, key) => `${(Math.max(...samples[at].map((sample) => sample[key])) / 1000).toFixed(1)} kB`;
  table(`A one-line review among ${FILES} files`, [
    ['Target', 'To the first model call', 'Against `--uncommitted`', 'State folder', 'Written to `.git` and TMPDIR'],
    ...targets.map(([flag], at) => [
      `\`${flag}\``,
      ms(waits[at]),
      times(waits[at] / waits[0]),
      most(at, 'run'),
      most(at, 'elsewhere'),
    ]),
  ]);
}

async function toolCalls(world) {
  const context = { cwd: world.project, env: world.env };
  const rows = [];
  for (const [name, options, revision] of [
    ['working folder', { uncommitted: true }, []],
    ['commit', { commit: 'HEAD' }, ['HEAD']],
  ] as const) {
    const { tools } = openRepository(await resolveTarget(options, context), context);
    const call = async (tool, input) => {
      const reply = await tools.find(({ name }) => name === tool).call(input, new AbortController().signal);
      if (reply.isError || reply.text.startsWith('[No')) throw new Error(reply.text);
      // A model's calls are seconds apart, so none finds the last one's `cat-file` still running.
      await new Promise(setImmediate);
    };
    rows.push([`the first call, ${name}`, ms(await timed(() => call('read', { path: PATH }))), '']);
    const grep = (...args) => ['grep', '-n', ...args, ...revision];
    const jobs = {
      '`read`': ['read', { path: PATH }, ['cat-file', '-p', `HEAD:${PATH}`]],
      '`search`, one hit': ['search', { pattern: 'load6979\\(' }, grep('-E', 'load6979\\(')],
      '`search`, ignoring case': ['search', { pattern: '(?i)LOAD6979\\b' }, grep('-iE', 'LOAD6979\\b')],
      '`search`, a hit in each file': ['search', { pattern: 'refresh' }, grep('refresh')],
      '`search`, common words and one hit': [
        'search',
        { pattern: 'function \\w+6979\\(' },
        grep('-E', 'function \\w+6979\\('),
      ],
    };
    for (const [label, [tool, input, args]] of Object.entries(jobs)) {
      const { ours, git } = await race(
        { ours: () => call(tool, input), git: () => exec(world, 'git', args) },
        tool === 'read' ? 21 : 3,
      );
      rows.push([`${label}, ${name}`, ms(ours), times(ours / git)]);
    }
  }
  table('A call of a tool', [['Call', 'Time', 'Against `git cat-file` or `git grep`'], ...rows]);
}
