import { setTimeout as sleep } from 'node:timers/promises';
import { addApi, CLI, createWorld, reviewer } from '../support/index.ts';
import { cli, exec, kB, ms, race, sourceFiles, table, times } from './measure.ts';

const EDITS = 8;
const HOST = { ADVERSARIAL_REVIEW_HOST: 'claude' };

/** A 300 kB branch, its review, eight small edits that are each reviewed, and a push. Returns the bytes of each. */
async function workFor(tool: string, flags: string[]) {
  const world = await createWorld({ env: HOST, tools: tool === 'api' ? [] : [tool] });
  if (tool === 'api') await addApi(world, reviewer(), 'kimi-k3');
  const { requests } = world.models[tool];
  const sentBy = async (job) => {
    const before = requests.length;
    await job();
    return requests.slice(before);
  };
  world.addExecutable('adv-review', ['node', CLI]);
  world.commit({ 'README.md': 'A project.\n' });
  world.git('init', '--bare', '../remote.git');
  world.git('remote', 'add', 'origin', world.path('../remote.git'));
  world.git('push', '--set-upstream', 'origin', 'main');
  await cli(world, ['install', '--gate', 'pre-push', '--strict']);
  world.git('checkout', '-b', 'work');

  const files = sourceFiles(60, 5000);
  world.commit(files);
  const review = () => sentBy(() => cli(world, ['review', ...flags]));
  const [first, edits] = [await review(), []];
  for (let edit = 0; edit < EDITS; edit++) {
    const path = Object.keys(files)[(edit * 7) % 21];
    const lines = files[path].split('\n');
    const added = Array.from({ length: 5 }, (_, row) => `  audit.record('edit ${edit}', ${row});`);
    lines.splice(20 + edit, 2, ...added);
    files[path] = lines.join('\n');
    world.write({ [path]: files[path] });
    const sent = await review();
    // Fewer bytes would mean nothing if the reviewer were not shown the edit with the code around it.
    const needed = [...added, lines[17 + edit], lines[27 + edit]];
    if (!needed.every((line) => sent.some(({ prompt }) => prompt.includes(line))))
      throw new Error(`Edit ${edit} was not sent.`);
    edits.push(...sent);
    if (edit % 2 === 1) world.commit();
  }
  const push = await sentBy(() => exec(world, 'git', ['push', 'origin', 'work']));
  world.close();
  const bytesOf = (sent) => sent.reduce((sum, { bytes }) => sum + bytes, 0);
  return { total: bytesOf([...first, ...edits, ...push]), edit: bytesOf(edits) / EDITS, pushCalls: push.length };
}

export async function day() {
  const rows = [];
  for (const tool of ['codex', 'api']) {
    const [ours, fresh] = [await workFor(tool, []), await workFor(tool, ['--fresh'])];
    rows.push([tool, kB(fresh.total), kB(ours.total), times(fresh.total / ours.total), kB(ours.edit), ours.pushCalls]);
  }
  table("A day's work: bytes at the provider", [
    ['Reviewer', 'With `--fresh`', 'Ours', 'Fewer by', 'One edit', 'Calls for the push'],
    ...rows,
  ]);
}

export async function parts() {
  const T = 10_000;
  const jobs = {};
  for (const count of [1, 16]) {
    const world = await createWorld({
      env: HOST,
      scripts: { codex: (request) => sleep(T).then(() => reviewer()(request)) },
    });
    world.commit();
    world.write(sourceFiles(count, 100_000));
    jobs[count] = async () => {
      const before = world.models.codex.calls.length;
      await cli(world, ['review', '--fresh']);
      if (world.models.codex.calls.length - before !== count) throw new Error(`It did not make ${count} calls.`);
    };
  }
  const { 1: one, 16: sixteen } = await race(jobs, 1);
  console.log(
    `\n## Parts at once\n\nWith the real Codex, whose model takes 10 s: 16 parts take ${times(sixteen / one)} one (${ms(sixteen)}, ${ms(one)}).`,
  );
}
