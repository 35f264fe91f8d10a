import { setTimeout as sleep } from 'node:timers/promises';
import { saveDismissal } from '@adv-review/core/store/dismissals';
import { Ledger } from '@adv-review/core/store/ledger/ledger';
import { editsOf } from '@adv-review/core/store/ledger/marks';
import { digest } from '@adv-review/core/system/digest';
import { finding } from '../unit/core/report/samples.ts';
import { bareNode, cli, exec, instantWorld, ms, race, sourceFiles, table, times } from './measure.ts';

const REVIEWS = 10_000;
const CHANGED = 20;

/**
 * The reviews of earlier branches, of five files each. One file in five is among the few that the branch changes. One
 * review in four found a blocker, of which one in twenty is still open and one in twenty dismissed.
 */
function fillLedger(world, paths: string[]) {
  const ledger = Ledger.of({ root: world.project }, world.env);
  // Only the last state of the index is worth writing.
  const setIndex = ledger.setIndex.bind(ledger);
  ledger.setIndex = (changes) => {
    ledger.isDraft = true;
    setIndex(changes);
    ledger.isDraft = false;
  };
  for (let count = 0; count < REVIEWS; count++) {
    const [id, at, branch] = [`rold${count}`, Date.now() - (REVIEWS - count) * 60_000, `old${count >> 3}`];
    const own = [
      paths[count % CHANGED],
      ...[1, 2, 3, 4].map((each) => paths[CHANGED + ((count * 4 + each) % (paths.length - CHANGED))]),
    ];
    const line = (path, row) => `const old${count}_${row} = await load('${path}');`;
    const hunkOf = (path) => ({
      oldStart: 1,
      newStart: 1,
      lines: Array.from({ length: 20 }, (_, row) => `+${line(path, row)}`),
    });
    const edits = editsOf(own.map((path) => ({ path, change: 'modified', hunks: [hunkOf(path)] })));
    const step = {
      ...{ id, run: id, at, branch, authors: ['anthropic'], authorship: 'stated', authorsMayConfirm: false },
      reviewers: [{ reviewer: 'codex', vendor: 'openai', model: 'gpt-6', access: 'tree', effort: 'high' }],
      instructions: { stance: 'adversarial', artifact: 'code' },
      files: own.map((path) => ({
        path,
        from: digest(count, 'from'),
        to: digest(count, 'to'),
        by: ['openai'],
        rules: '',
      })),
    };
    const [file, fate] = [own[count % 5], count % 4 === 0 ? (count / 4) % 20 : undefined];
    const quoted = edits[count % 5].edits[0].after.slice(0, 2);
    const found = finding({ id: `fold${count}`, severity: 'P1', file, quote: line(file, 0) });
    const fix = {
      step: id,
      branch,
      at: at + 1,
      content: '',
      reason: 'Fixed.',
      lost: [{ path: file, marks: quoted }],
      gained: [],
      faulty: [],
    };
    ledger.add(
      step,
      edits,
      fate === undefined
        ? []
        : [{ finding: found, steps: [id], quoted, finders: ['openai'], fixes: fate > 1 ? [fix] : [] }],
    );
    if (fate === 1) saveDismissal(world.env, { ...found, state: 'dismissed', reason: 'Intended.' }, world.project);
  }
  setIndex({});
}

export async function check() {
  const rows = [];
  for (const [count, reviews] of [
    [5000, 0],
    [50_000, 0],
    [5000, REVIEWS],
  ]) {
    const world = await instantWorld();
    const files = sourceFiles(count, 500);
    world.commit(files);
    world.git('checkout', '-b', 'work');
    if (reviews > 0) fillLedger(world, Object.keys(files));
    world.commit(sourceFiles(CHANGED, 1000, 1));
    await cli(world, ['review']);
    world.write(sourceFiles(2, 1000, 2));
    await cli(world, ['review']);
    // Git reads again every file that is as young as its index, until something refreshes that.
    await sleep(1100);
    world.git('status');
    const { bare, status, ours } = await race({
      bare: () => bareNode(world),
      status: () => exec(world, 'git', ['status']),
      ours: () => cli(world, ['check']),
    });
    const size = `${count.toLocaleString('en')} files${reviews > 0 ? `, ${reviews.toLocaleString('en')} reviews` : ''}`;
    rows.push([size, ms(ours), ms(status), ms(bare), times(ours / (3 * status + 6 * bare))]);
    world.close();
  }
  table(`\`check\` of a branch that changes ${CHANGED} files`, [
    ['Repository', 'Time', '`git status`', 'Bare Node', 'Against 3 × `git status` + 6 × bare Node'],
    ...rows,
  ]);
}
