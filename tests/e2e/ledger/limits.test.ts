// The cases at which a pass could slip through the ledger, or a clean branch be kept from one.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, crossValidate, dismiss, findings, getResult } from '@adv-review/core/library';
import { describe, expect, test } from 'vitest';
import { reviewer } from '../../support/index.ts';
import { BAD_LIB, branch, DIVIDES, FIXED, LIB, states } from '../branch-world.ts';
import { allFixed, allRuled, CART, EMPTY_CART, held, until } from '../quick-world.ts';

const STATE = '~/.local/state/adversarial-review';
const TWO_VENDORS = { env: { ADVERSARIAL_REVIEW_API_MODEL: 'claude-opus-5,gpt-6' } };
const REWRITTEN = LIB.replace('constant20 = 20', 'twenty = half(40)');

describe('no pass', () => {
  test('for what a follow-up finds with no edit before it, and no line to quote', async () => {
    const { round, verdict } = await branch();
    await round(reviewer());
    await round(reviewer([{ title: 'Nothing tests the totals' }]), { followup: 'Look at the tests.' });
    expect(await verdict()).toBe('REVIEW_NEEDED');
  });

  test('by taking a new finding with no place for one that still stands', async () => {
    const { world, round } = await branch();
    await round(reviewer([EMPTY_CART]));
    world.write({ 'note.js': 'export const note = 1;\n' });
    const { title, problem } = EMPTY_CART;
    const { findings } = await round(reviewer([{ title: title.replace('total', 'average'), problem }]));
    expect(findings.map(({ file }) => file).sort()).toEqual(['cart.js', null]);
  });

  test('for a faulty line that was rewritten and amended on a new branch', async () => {
    const { world, round } = await branch();
    world.commit({ 'cart.js': null, 'lib.js': BAD_LIB });
    await round(reviewer([DIVIDES]));
    world.git('checkout', '-b', 'next');
    world.write({ 'lib.js': REWRITTEN });
    world.git('commit', '--all', '--amend', '--no-edit');
    expect(states(await round(reviewer()))).toEqual(['open']);
  });

  test('for one that was moved to another file, and then rewritten', async () => {
    const { world, round } = await branch();
    world.write({ 'cart.js': null, 'note.js': `export const ${DIVIDES.quote};\n` });
    await round(reviewer([{ ...DIVIDES, file: 'note.js', line: 1 }]));
    world.write({ 'note.js': null, 'lib.js': BAD_LIB });
    await round(reviewer());
    world.write({ 'lib.js': REWRITTEN });
    expect(states(await round(reviewer()))).toEqual(['open']);
  });

  const guarded = (lines: string) =>
    `${CART.replace('  return', `${lines}  return`)}function none() {\n    return 0;\n}\n`;
  test.for(['on its branch', 'once it is merged'])('when a guard gives way to another line, %s', async (when) => {
    const { world, round } = await branch();
    world.write({ 'cart.js': guarded('') });
    await round(reviewer([EMPTY_CART]));
    world.commit({ 'cart.js': guarded('  if (items.length === 0)\n    return 0;\n') });
    expect(states(await round(allFixed))).toEqual(['fixed']);
    if (when === 'once it is merged') {
      world.git('branch', '--force', 'main');
      world.git('checkout', '-b', 'next');
    }
    world.write({ 'cart.js': guarded('  log(items);\n') });
    expect(states(await round(reviewer()))).toEqual(['open']);
  });

  test('for a branch that lacks the rebase which fixed a finding', async () => {
    const { world, round, onMain } = await branch();
    const before = world.commit({ 'lib.js': BAD_LIB });
    await round(reviewer([DIVIDES]));
    onMain({ 'lib.js': `const divide = (a, b) => (b ? a / b : 0);\n${LIB}` });
    world.git('rebase', 'main');
    expect((await round(allFixed)).verdict).toBe('SHIP');
    world.git('reset', '--hard', before);
    world.write({ 'lib.js': `${BAD_LIB}// More.\n` });
    expect(states(await round(reviewer()))).toEqual(['open']);
  });

  test('when the host of a blind run filed a blocker early, and never came back', async () => {
    const { world, model, answerWith, here } = await branch();
    const slow = held();
    answerWith(slow.script);
    const { id } = (await world.run(['review', '--blind', '--background', '--json'])).json;
    await crossValidate({ id, findings: [{ severity: 'P0', title: 'Cents drift' }], wait: '0s', ...here });
    await until(() => model.calls.length > 0);
    slow.release();
    await getResult({ id, wait: '30s', ...here });
    expect(await check(here)).toMatchObject({ status: 'reviewed', verdict: 'DO_NOT_MERGE' });
  });
});

describe('an author is no stranger', () => {
  test('to lines that a rebase sends again, though no commit names it', async () => {
    const { world, round, onMain } = await branch(TWO_VENDORS);
    world.commit({ 'lib.js': `${LIB}export const first = 1;\n` });
    await round(reviewer(), { host: 'claude' });
    onMain({ 'lib.js': `// Constants.\n${LIB}` });
    world.git('rebase', 'main');
    expect(await round(reviewer(), { host: 'codex' })).toMatchObject({ verdict: 'SHIP', independent: false });
  });

  test('to its own return to a version that another wrote', async () => {
    const { world, model, round } = await branch(TWO_VENDORS);
    await round(reviewer(), { host: 'codex' });
    world.commit({ 'cart.js': FIXED });
    world.write({ 'cart.js': CART });
    await round(reviewer(), { host: 'claude', uncommitted: true });
    expect(model.calls.at(-1).model).toBe('gpt-6');
  });

  test('because --with names its tool, with another model', async () => {
    const { world, round, verdict } = await branch();
    await round(reviewer(), { host: 'claude', with: 'api:claude-opus-5' });
    world.write({ 'note.js': 'export const note = 1;\n' });
    await round(reviewer(), { host: 'claude', with: 'api:kimi-k3' });
    expect(await verdict()).toBe('SHIP');
  });

  test('because it held the conversation before it became the agent', async () => {
    const { world, model, round } = await branch({ env: { ADVERSARIAL_REVIEW_WITH: 'api:claude-opus-5,api:gpt-6' } });
    await round(reviewer([EMPTY_CART]), { host: 'claude' });
    world.write({ 'cart.js': FIXED });
    expect(await round(allFixed, { host: 'codex', followup: 'Fixed.' })).toMatchObject({ independent: true });
    expect(model.calls.map((call) => call.model)).toEqual(['gpt-6', 'claude-opus-5']);
  });
});

describe('no lock-out', () => {
  test('a finding that the review of its fix passed over is asked about again, until there is a word on it', async () => {
    const { world, model, round } = await branch();
    await round(reviewer([EMPTY_CART]));
    world.write({ 'cart.js': FIXED });
    await round(reviewer());
    await round(allRuled('open'));
    expect([states(await round(allFixed)), model.calls.length]).toEqual([['open'], 3]);
  });

  test('a file can be confirmed however many commits of the branch changed it', async () => {
    const { world, round, verdict } = await branch();
    const commit = (count: number) =>
      `commit refs/heads/work\ncommitter A <a@example.com> 0 +0000\ndata 0\n${count === 0 ? 'from main\n' : ''}M 644 inline count.js\ndata <<END\nexport const count = ${count};\nEND\n`;
    await world.exec('git', ['fast-import'], {
      input: Array.from({ length: 600 }, (_, count) => commit(count)).join(''),
    });
    world.git('reset', '--hard');
    await round(reviewer());
    expect([world.git('rev-list', '--count', 'main..'), await verdict()]).toEqual(['600', 'SHIP']);
  });

  test('a blocker that was dismissed and merged is not listed on work in other files', async () => {
    const { world, round, here } = await branch();
    await dismiss({ id: (await round(reviewer([EMPTY_CART]))).findings[0].id, reason: 'Never empty.', ...here });
    world.git('branch', '--force', 'main', world.commit());
    world.write({ 'note.js': 'export const note = 1;\n' });
    expect((await check(here)).findings).toEqual([]);
  });

  test('a blocker follows a new file that is renamed while its line is rewritten, until it is called fixed', async () => {
    const { world, round } = await branch();
    const text = (line: string) => LIB.replaceAll('constant', 'price').replace('price20 = 20', line);
    world.write({ 'old.js': text('price20 = 20') });
    await round(reviewer());
    world.write({ 'old.js': text('price20 = divide(1, 0)') });
    await round(reviewer([{ ...DIVIDES, file: 'old.js', quote: 'price20 = divide(1, 0)' }]));
    world.write({ 'old.js': null, 'new.js': text('price20 = 1 / 0') });
    expect(states(await round(reviewer()))).toEqual(['open']);
    world.write({ 'new.js': text('price20 = 1') });
    expect((await round(allFixed)).verdict).toBe('SHIP');
  });

  test('a blocker follows its one line out of a new file that is deleted', async () => {
    const { world, round } = await branch();
    await round(reviewer([EMPTY_CART]));
    world.write({ 'cart.js': null, 'lib.js': `${LIB}function sum(items) {\n    ${EMPTY_CART.quote}\n}\n` });
    expect(states(await round(reviewer()))).toEqual(['open']);
    world.write({ 'lib.js': `${LIB}function sum() {}\n` });
    expect((await round(allFixed)).verdict).toBe('SHIP');
  });

  test.for([
    ['an added line', EMPTY_CART, []],
    ['the deletion', { title: 'Callers still need lib.js' }, ['open']],
  ])('another branch that deletes the same file, after a blocker about %s', async ([, blocker, expected]) => {
    const { world, round, here } = await branch();
    world.write({ 'lib.js': null });
    await round(reviewer([blocker]));
    world.commit();
    world.git('checkout', '-b', 'other', 'main');
    world.write({ 'lib.js': null });
    expect(states(await check(here))).toEqual(expected);
  });

  test('a file that left the index but not the folder can be confirmed', async () => {
    const { world, round, verdict } = await branch();
    world.git('rm', '--cached', 'lib.js');
    await round(reviewer());
    expect(await verdict()).toBe('SHIP');
  });
});

describe('a dismissed credential', () => {
  const [FIRST, SECOND] = ['Q3EGRI7ZB4XK2M6W', 'Z7TN4HCW2RDY5PLA'].map((rest) => `AKIA${rest}`);
  const holding = (key: string) => ({ 'aws.js': `export const id = '${key}';\n` });

  test.for(['today', 'by format 1'])('%s covers no other value on its line, and no file shows either', async (when) => {
    const { world, round, verdict, here } = await branch();
    world.write(holding(FIRST));
    const [{ id }] = (await round(reviewer())).findings;
    await dismiss({ id, reason: 'A test key.', ...here });
    const stored = () =>
      readdirSync(world.path(STATE), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name));
    for (const path of when === 'today' ? [] : stored().filter((path) => path.endsWith(`${id}.json`)))
      writeFileSync(path, readFileSync(path, 'utf8').replace(/"valueHash":"\w+",/, ''));
    world.commit();
    expect(await verdict()).toBe('SHIP');

    world.write(holding(SECOND));
    const { findings: now } = await round(reviewer());
    expect(now).toMatchObject([{ state: 'new', id: expect.not.stringContaining(id) }]);
    expect([await verdict(), (await findings(here)).length]).toEqual(['REVIEW_NEEDED', 1]);
    // Back to the dismissed value, while a commit holds the other.
    world.commit();
    world.commit(holding(FIRST));
    expect((await check(here)).findings).toMatchObject([
      { title: expect.stringMatching(/history/), state: 'new' },
      { id, state: 'dismissed' },
    ]);
    for (const path of stored()) expect(readFileSync(path, 'latin1')).not.toMatch(/Q3EGRI|Z7TN4H/);
  });
});

test('a blocker whose commit is reverted, back to reviewed content, is asked about once', async () => {
  const { world, model, round } = await branch();
  const reviewed = `${LIB}export const more = 1;\n`;
  world.commit({ 'lib.js': reviewed });
  await round(reviewer());
  world.commit({ 'lib.js': `${BAD_LIB}export const more = 1;\n` });
  await round(reviewer([DIVIDES]));
  world.git('revert', '--no-edit', 'HEAD');
  expect((await round(allFixed)).verdict).toBe('SHIP');
  expect((await round(reviewer())).verdict).toBe('SHIP');
  expect(model.calls).toHaveLength(3);
});

test("work is not sent as an edit of another branch's, where that would bring a finding along", async () => {
  const { world, round, sent } = await branch();
  const shared = LIB.replaceAll('constant1', 'renamed1');
  world.commit({ 'cart.js': null, 'lib.js': shared });
  await round(reviewer());
  world.commit({ 'lib.js': shared.replace('constant20 = 20', DIVIDES.quote) });
  await round(reviewer([DIVIDES]));
  world.git('checkout', '-b', 'other', 'main');
  world.commit({ 'lib.js': `${shared}export const more = 1;\n` });
  expect(await round(reviewer())).toMatchObject({ verdict: 'SHIP', findings: [] });
  expect(sent()).not.toContain(DIVIDES.quote);
});
