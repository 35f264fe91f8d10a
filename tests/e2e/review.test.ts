import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, inTurn, reviewer, reviewOf } from '../support/index.ts';
import { CART, EMPTY_CART, numberedFiles, quickWorld } from './quick-world.ts';

const review = (world, ...flags) => world.run(['review', '--json', ...flags]);

test('the verdict and the exit code come from the findings, whatever the summary says', async () => {
  const { world, answerWith } = await quickWorld();
  const judge = async (findings, ...flags) => {
    answerWith(reviewer(findings, { summary: 'Approved.' }));
    const { exitCode, json } = await world.run(['review', '-', '--json', '--fresh', ...flags], { input: CART });
    return [json.verdict, exitCode];
  };
  expect(await judge([])).toEqual(['SHIP', 0]);
  expect(await judge([{ severity: 'P0' }])).toEqual(['DO_NOT_MERGE', 3]);
  expect(await judge([{ severity: 'P0' }], '--artifact', 'plan', '--fail-on', 'never')).toEqual(['RETHINK', 0]);
  expect(await judge([{ severity: 'P2' }], '--fail-on', 'P2')).toEqual(['SHIP', 3]);
});

test('quotes are checked, a patch is tried but not applied, and the focus arrives unchanged', async () => {
  const fixed = CART.replace('price)', 'price, 0)').split('\n');
  const [first, faulty, last] = CART.split('\n');
  const revision = `--- a/cart.js\n+++ b/cart.js\n@@ -1,3 +1,3 @@\n ${first}\n-${faulty}\n+${fixed[1]}\n ${last}\n`;
  const findings = [
    { file: 'gone.js', line: 9999, quote: 'launchMissiles(now)', title: 'Invented' },
    { ...EMPTY_CART, line: 3 },
  ];
  const { world, model } = await quickWorld(reviewer(findings, { revision }));
  const focus = '--model x "quoted" \\';
  const { json } = await review(world, '--focus', focus);

  expect(json.findings.map(({ evidence, line }) => [evidence, line])).toEqual([
    ['relocated', 2],
    ['unverified', 9999],
  ]);
  expect(json).toMatchObject({ revision, revisionApplies: true, focus, coverage: { reviewed: ['cart.js'] } });
  expect(readFileSync(world.path('cart.js'), 'utf8')).toBe(CART);
  expect(model.calls[0].prompt).toContain(focus);
  expect(readFileSync(json.reportPath, 'utf8')).toContain(EMPTY_CART.title);
});

test('a reply that proves no review is a failed attempt, after one chance to repair it', async () => {
  const { world, model, answerWith } = await quickWorld();
  const outcomeOf = async (script) => {
    answerWith(script);
    const before = model.calls.length;
    const { json } = await review(world, '--with', 'api', '--fresh');
    return [json.attempts.map(({ outcome }) => outcome).join(), json.verdict, model.calls.length - before];
  };
  const cut = ({ prompt }) => ({ text: JSON.stringify(reviewOf(prompt, [EMPTY_CART])).slice(0, -40) });
  expect(await outcomeOf({ answer: { receipts: [], summary: 'I could not open the patch', findings: [] } })).toEqual([
    'unread',
    null,
    1,
  ]);
  expect(await outcomeOf({ text: 'API Error: 401 Unauthorized' })).toEqual(['auth', null, 1]);
  expect(await outcomeOf(cut)).toEqual(['invalid', null, 2]);
  expect(await outcomeOf(inTurn({ text: 'Looks good to me.' }, reviewer()))).toEqual(['ok', 'SHIP', 2]);
});

test('a model that is shown only half of its prompt cannot produce SHIP', async () => {
  const { world } = await quickWorld(({ prompt }) => ({ answer: reviewOf(prompt.slice(0, prompt.length / 2)) }));
  world.write(numberedFiles(10, 100));
  const { exitCode, json } = await review(world, '--fail-on', 'never');
  expect(json).toMatchObject({ status: 'partial', verdict: 'REVIEW_NEEDED', coverage: { reviewed: [] } });
  expect(exitCode).toBe(3);
});

test.for(['codex', 'claude', 'grok', 'pi'])(
  'every line of 1 MB over 300 files arrives exactly once through %s',
  async (tool) => {
    const world = await createWorld({ tools: [tool] });
    world.commit();
    const files = numberedFiles(300, 56);
    world.write(files);
    const { json } = await review(world);
    expect(json).toMatchObject({ status: 'reviewed', verdict: 'SHIP' });
    expect(json.coverage.reviewed).toHaveLength(300);

    const linesIn = (texts) => texts.flatMap((text) => text.match(/export const value_.*/g) ?? []).sort();
    expect(Object.values(files).join('').length).toBeGreaterThan(1_000_000);
    expect(linesIn(world.models[tool].calls.map(({ prompt }) => prompt)).join()).toBe(
      linesIn(Object.values(files)).join(),
    );
  },
);

test('when one part fails everywhere the rest is kept, and a rerun sends only that part', async () => {
  const poisoned = (request) =>
    request.prompt.includes('value_7_0 ') ? { status: 400 } : reviewer([EMPTY_CART])(request);
  const { world, model, answerWith } = await quickWorld(poisoned);
  world.write(numberedFiles(40, 160));
  const first = await review(world, '--fail-on', 'never');
  expect([first.exitCode, first.json.status]).toEqual([3, 'partial']);
  expect(first.json.coverage.unconfirmed).toContain('src/m7/f7.js');
  expect(first.json.coverage.reviewed.length).toBeGreaterThan(25);
  expect(first.json.findings).toHaveLength(1);

  answerWith(reviewer());
  const before = model.calls.length;
  const second = await review(world);
  expect([second.json.status, model.calls.length - before]).toEqual(['reviewed', 1]);
});

test('an unchanged review makes no model call, and any change to the question does', async () => {
  const { world, model } = await quickWorld(reviewer([EMPTY_CART]));
  const first = await review(world);
  const again = await review(world);
  expect(again.json).toMatchObject({ cached: true, findings: first.json.findings, round: { number: 1 } });
  expect(model.calls).toHaveLength(1);

  for (const flags of [['--fresh'], ['--effort', 'max'], ['--with', 'api:glm-5'], ['--focus', 'speed']])
    await review(world, ...flags);
  world.write({ 'cart.js': `${CART}// more\n` });
  await review(world);
  expect(model.calls).toHaveLength(6);
  expect((await review(world, '--author', 'kimi')).json.status).toBe('degraded');
});

test('a dry run prints the very prompt that is sent, and too many calls are refused before any', async () => {
  const { world, model } = await quickWorld();
  const { stdout } = await world.run(['review', '--dry-run']);
  expect(model.calls).toEqual([]);
  await review(world);
  expect(model.calls[0].prompt.trimEnd()).toBe(stdout.trimEnd());

  world.write({ 'big.js': Object.values(numberedFiles(30, 160)).join('') });
  const { exitCode, json } = await review(world, '--max-calls', '2');
  expect([exitCode, json.status, json.verdict, model.calls.length]).toEqual([1, 'failed', null, 1]);
  expect(json.error).toMatch(/--max-calls.*big\.js/);
  expect((await review(world, '--dry-run')).json.shards).toHaveLength(3);
});

test('a credential is masked and reported, a secret file is withheld, and the review goes on', async () => {
  const key = ['AKIA', 'Q3EGRI7ZB4XK2M6W'].join('');
  const { world, model } = await quickWorld(reviewer([], { summary: `Saw ${key}` }));
  world.write({ 'aws.js': `export const id = '${key}';\n`, '.env': 'PASSWORD=hunter2-hunter2\n' });
  const { stdout, json } = await review(world, '--focus', `is ${key} safe?`);
  expect(model.calls[0].text + stdout).not.toMatch(new RegExp(`${key}|hunter2`));
  expect(json.findings).toMatchObject([{ origin: 'local', severity: 'P1', file: 'aws.js', line: 1 }]);
  expect(json.coverage.skipped).toEqual([{ path: '.env', reason: 'secret' }]);
});

test('a panel merges its members, and names at the top the one that failed', async () => {
  const scripts = { 'glm-5': reviewer([{ ...EMPTY_CART, severity: 'P0' }]), 'kimi-k3': reviewer([EMPTY_CART]) };
  const { world } = await quickWorld((request) => scripts[request.model]?.(request) ?? { status: 401 });
  const both = await review(world, '--panel', '2', '--with', 'api:grok-4,api:kimi-k3,api:kimi-k2,api:glm-5');
  expect(both.json.panel.map(({ model, status }) => `${model} ${status}`)).toEqual([
    'glm-5 reviewed',
    'kimi-k3 reviewed',
  ]);
  expect(both.json.findings).toMatchObject([{ origin: 'cross-validated', severity: 'P0' }]);

  const { stdout } = await world.run(['review', '--panel', 'all', '--with', 'api:grok-4,api:kimi-k3']);
  expect(stdout.slice(0, stdout.indexOf('Target'))).toMatch(/grok-4.*failed/);
});

test('co-authors are ruled out, and where that leaves nobody the one that wrote least reviews', async () => {
  const { world } = await quickWorld(reviewer(), {
    env: { ADVERSARIAL_REVIEW_API_MODEL: 'claude-opus-5,gpt-6,kimi-k3' },
  });
  world.commit({}, 'Add a cart\n\nCo-Authored-By: Claude Opus 5 <noreply@anthropic.com>');
  world.commit({ 'a.js': 'one\n' }, 'Add a\n\nCo-authored-by: Codex <noreply@openai.com>');
  const summary = ({ json }) => [json.attempts[0].vendor, json.independent];
  expect(summary(await review(world, '--commit', 'HEAD~2..HEAD'))).toEqual(['moonshot', true]);
  expect(summary(await review(world, '--commit', 'HEAD~2..HEAD', '--author', 'kimi'))).toEqual(['openai', false]);
});
