import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allFixed, CART, EMPTY_CART, numberedFiles, quickWorld } from '../e2e/quick-world.ts';
import { createWorld, inTurn, reviewer, reviewOf } from '../support/index.ts';

const review = async (world, ...flags) => (await world.run(['review', '--json', ...flags])).json;
const states = ({ findings }) => findings.map(({ state }) => state);
const BIG = Object.values(numberedFiles(1, 1700))[0];
const TRANSCRIPTS = { codex: '~/.codex/sessions', claude: '~/.claude/projects', grok: '~/.grok/sessions' };

test.for(['codex', 'claude', 'grok', 'pi'])(
  '%s resumes an amended commit with a tenth of the prompt, or says that it cannot',
  async (tool) => {
    const world = await createWorld({ scripts: { [tool]: inTurn(reviewer([EMPTY_CART]), allFixed) } });
    world.commit();
    world.commit({ 'cart.js': CART, 'big.js': BIG });
    const first = await review(world, '--commit', 'HEAD', '--effort', 'low');

    world.write({ 'big.js': BIG.replace(/value_0_10[0-4] =/g, 'renamed_$&') });
    world.git('commit', '--all', '--amend', '--no-edit');
    const second = await review(world, '--commit', 'HEAD', '--followup', 'Fixed the cart.');
    expect(second).toMatchObject({ verdict: 'SHIP', round: { number: 2, mode: 'resumed' } });
    expect(second.findings).toMatchObject([{ id: first.findings[0].id, state: 'fixed' }]);

    const { calls } = world.models[tool];
    const [one, two] = calls;
    expect(two.prompt).toContain('value_0_1699');
    expect(two.prompt.length - one.prompt.length).toBeLessThan(one.prompt.length / 10);
    const setup = ({ model, tools, body }) => [
      model,
      tools.map(({ name }) => name),
      body.reasoning,
      body.reasoning_effort,
      body.output_config?.effort,
    ];
    expect(setup(two)).toEqual(setup(one));

    if (TRANSCRIPTS[tool]) rmSync(world.path(TRANSCRIPTS[tool]), { recursive: true });
    else await world.exec('sh', ['-c', 'rm -r "$HOME"/.local/state/adversarial-review/threads/*/*/session/*']);
    const lost = await review(world, '--commit', 'HEAD', '--followup', 'Again.');
    expect([lost.status, lost.error, calls.length]).toEqual(['failed', expect.stringContaining('--restart'), 2]);
  },
);

test('a finding keeps its id, stays open while unmentioned, and is fixed only on the reviewer’s word', async () => {
  const { world, model, answerWith } = await quickWorld(reviewer([EMPTY_CART]));
  const [{ id }] = (await review(world)).findings;

  answerWith(reviewer());
  world.write({ 'note.js': 'export const note = 1;\n' });
  const silent = await review(world, '--followup', 'Added a note.');
  expect(silent).toMatchObject({
    verdict: 'REVIEW_NEEDED',
    findings: [{ id, state: 'open' }],
    round: { mode: 'delta' },
  });
  expect(model.calls[1].prompt).toMatch(new RegExp(`${id}[^]*Added a note[^]*note = 1`));
  expect(model.calls[1].prompt).not.toContain('+export function total');

  answerWith(({ prompt }) => ({
    answer: { ...allFixed({ prompt }).answer, receipts: reviewOf(prompt).receipts.slice(1) },
  }));
  expect(states(await review(world, '--fresh'))).toEqual(['open']);

  answerWith(allFixed);
  const whole = await review(world, '--followup', 'It is fixed.');
  expect(model.calls.at(-1).prompt).toContain('function total');
  expect([whole.verdict, states(whole)]).toEqual(['SHIP', ['fixed']]);
  expect(states(await review(world, '--restart'))).toEqual([]);

  answerWith(reviewer([EMPTY_CART]));
  expect((await review(world, '--fresh')).findings).toMatchObject([{ id, state: 'open' }]);
});

test('a dismissed finding that returns two rounds later on a shifted line does not block', async () => {
  const { world, model, answerWith } = await quickWorld(reviewer([EMPTY_CART]));
  const first = await review(world);
  const [{ id }] = first.findings;
  const reason = 'A cart is never empty here.';
  expect((await world.run(['dismiss', id, '--reason', reason], { cwd: '~/' })).exitCode).toBe(0);
  expect((await world.run(['result', first.id])).exitCode).toBe(0);
  expect(await review(world)).toMatchObject({ cached: true, verdict: 'SHIP' });

  answerWith(reviewer());
  world.write({ 'cart.js': `// one\n${CART}` });
  await review(world);
  expect(model.calls[1].prompt).toContain(reason);

  answerWith(reviewer([{ ...EMPTY_CART, line: 4, title: 'Empty carts crash total()' }]));
  world.write({ 'cart.js': `// one\n// two\n${CART}` });
  expect(await review(world)).toMatchObject({
    verdict: 'SHIP',
    findings: [{ id, line: 4, state: 'dismissed', reason }],
  });
});

test('work that was committed between two rounds is not shown as reverted', async () => {
  const { world, model } = await quickWorld();
  await review(world, '--uncommitted');
  world.commit();
  world.write({ 'note.js': 'export const note = 1;\n' });
  await review(world, '--uncommitted', '--followup', 'Committed the cart.');
  expect(model.calls[1].prompt).not.toContain('function total');
});

test('a follow-up with no first round, or from another repository, is one clear line', async () => {
  const { world, model } = await quickWorld();
  await review(world);
  world.commit();
  world.write({ 'note.js': 'export const note = 1;\n' });
  world.git('checkout', '-b', 'next');
  world.git('clone', '.', world.path('~/other'));
  world.write({ '~/other/more.js': CART });
  for (const [args, options] of [
    [['review', '--uncommitted', '--followup', 'x'], {}],
    [['review', '--followup', 'x'], { cwd: '~/other' }],
    [['review', '-', '--followup', 'x'], { input: CART }],
    [['dismiss', 'fnothing', '--reason', 'x'], {}],
  ]) {
    const { exitCode, stdout, stderr } = await world.run(args, options);
    expect([exitCode, stdout, stderr.trimEnd().split('\n').length]).toEqual([1, '', 1]);
  }
  expect(model.calls).toHaveLength(1);
});
