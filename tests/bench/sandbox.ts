import { mkdirSync } from 'node:fs';
import { checkSandbox, openSandbox } from '@adv-review/core/repository/sandbox/sandbox';
import { createWorld } from '../support/index.ts';
import { exec, median, ms, sourceFiles, table, timed, times } from './measure.ts';

const [FILES, INSTALLED, TURNS] = [50_000, 30_000, 3];

/** Ten to a folder, as in real projects. */
const spread = (top, count) =>
  Object.fromEntries(
    Object.values(sourceFiles(count, 1550)).map((text, at) => [
      `${top}/p${at % 100}/d${at % (count / 10)}/${at}.js`,
      text,
    ]),
  );

export async function sandbox() {
  const world = await createWorld();
  world.addSystemPrograms('bwrap');
  const context = { env: world.env, cwd: world.project };
  const check = await checkSandbox(context);
  if ('problem' in check) return console.log(`\nThe sandbox is skipped: ${check.problem}`);

  world.git('init');
  world.git('config', 'gc.auto', '0');
  const base = world.commit({ '.gitignore': 'node_modules\n', ...spread('src', FILES) });
  const head = world.commit({ 'src/p1/d1/1.js': 'changed\n', 'src/p2/d2/2.js': null, 'src/new/a.js': 'added\n' });
  world.git('repack', '-adq', '--window=0');
  world.write(spread('node_modules', INSTALLED));

  const samples = { checkout: [], first: [], same: [], other: [] };
  const sandboxes = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const folder = `${world.root}/checkout-${turn}`;
    mkdirSync(folder);
    const env = { GIT_INDEX_FILE: `${folder}.index`, GIT_WORK_TREE: folder };
    samples.checkout.push(await timed(() => exec(world, 'git', ['checkout', '-q', head, '--', '.'], { env })));

    const run = async (tree) => {
      const command = 'cat test.js src/p1/d1/1.js node_modules/p1/d1/1.js';
      const outcome = await sandboxes[turn].run({ tree, command, files: [{ path: 'test.js', content: '' }] });
      if (outcome.exitCode !== 0) throw new Error(JSON.stringify(outcome));
    };
    const first = async () => {
      sandboxes.push(await openSandbox({ root: world.project }, context));
      await run(head);
    };
    samples.first.push(await timed(first));
    for (let again = 0; again < 3; again++) {
      samples.same.push(await timed(() => run(head)));
      samples.other.push(await timed(() => run(base)));
    }
  }
  // Only now, since a file system is slow to make files just after it has deleted many.
  for (const each of sandboxes) await each.close();

  const row = (name, values) => [name, ms(median(values)), times(median(values) / median(samples.checkout))];
  table(`A run in the sandbox: ${FILES} files, and ${INSTALLED} more in node_modules`, [
    ['Job', 'Time', 'Against `git checkout`'],
    row('`git checkout`', samples.checkout),
    row('The first run, with opening the sandbox', samples.first),
    row('A later run', samples.same),
    row('A later run, on a tree that differs in three files', samples.other),
  ]);
  if (check.note) console.log(`\n${check.note}`);
}
