import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { listOf, onGitHub, ruling } from '../../e2e/ci/setup.ts';
import { TOKEN } from '../../e2e/gates/setup.ts';
import { OVERDRAWN, setUp } from '../../e2e/github/setup.ts';
import { REFUND } from '../../support/hosted.ts';
import { CHECKOUT, dummyKey, skipWithout } from '../../support/index.ts';

const action = readFileSync(join(CHECKOUT, 'action.yml'), 'utf8');
const read = (path) => readFileSync(path, 'utf8');

/** Runs the review step as a runner would, with the variables that action.yml gives it. */
async function runStep({ world, model }, given, { event = {}, cwd = '.', ...runner } = {}) {
  const defaults = [...action.matchAll(/^ {2}([\w-]+):\n.*\n {4}default: \W?(\w+)/gm)].map((match) => match.slice(1));
  const inputs = {
    ...Object.fromEntries(defaults),
    'base-url': `${model.url}/v1`,
    model: 'grok-4',
    'api-key': dummyKey('grok'),
    pr: '7',
    'github-token': 'github-actions[bot]',
    ...given,
  };
  const variables = [...action.matchAll(/(INPUT_\w+): \$\{\{ inputs\.([\w-]+) }}/g)];
  const [output, summary] = [`${world.root}/output`, `${world.root}/summary`];
  world.write({
    [output]: '',
    [summary]: '',
    [`${world.root}/event`]: JSON.stringify(event),
    '~/.config/gh/hosts.yml': '',
  });
  const env = {
    ...Object.fromEntries(variables.map(([, variable, name]) => [variable, inputs[name] ?? ''])),
    ADVERSARIAL_REVIEW_API_BASE_URL: undefined,
    ADVERSARIAL_REVIEW_API_MODEL: undefined,
    ADVERSARIAL_REVIEW_WITH: undefined,
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: CHECKOUT,
    GITHUB_SERVER_URL: 'https://github.com',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_OUTPUT: output,
    GITHUB_STEP_SUMMARY: summary,
    GITHUB_EVENT_PATH: `${world.root}/event`,
    RUNNER_TEMP: world.tmp,
    ...runner,
  };
  const { exitCode, stdout } = await world.exec('bash', ['-ec', /id: review\n.*\n +run: (.*)/.exec(action)[1]], {
    env,
    cwd,
  });
  expect(read(output), stdout).not.toBe('');
  const lines = read(output).split('\n');
  return {
    exitCode,
    stdout,
    summary: read(summary),
    outputs: Object.fromEntries(lines.map((line) => line.split('='))),
  };
}

/** The commit and ref that upload-sarif sends: it asks git first, and takes `sha` only if that fails. */
async function uploadedTo(world, outputs) {
  const given = (name) => outputs[new RegExp(` ${name}: .*steps.review.outputs.([\\w-]+)`).exec(action)?.[1]];
  const { exitCode, stdout } = await world.exec('git', ['rev-parse', 'HEAD'], { cwd: given('checkout_path') });
  return [given('ref'), exitCode === 0 ? stdout.trim() : given('sha')];
}

test('no expression of the action is expanded into a script', () => {
  const scripts = action.match(/^ +run: .*/gm);
  expect(scripts.filter((line) => /^ +run: node "[^"{]+"[ \w-]*$/.test(line))).toEqual(scripts);
});

describe('the action', () => {
  beforeEach(({ skip }) => skipWithout('gh', skip));

  test('reviews, summarises, posts, hands over SARIF and fails the gate', async () => {
    const setting = await setUp();
    const { world, hub, model, say } = setting;
    say([OVERDRAWN]);
    const focus = '--help "; $(touch ran) `touch ran`';
    // A runner of one's own may keep its temporary folder below a repository.
    const runner = { RUNNER_TEMP: world.path('.git/info'), event: { pull_request: hub.pull } };
    const { exitCode, summary, outputs } = await runStep(setting, { post: 'true', focus }, runner);
    expect([exitCode, outputs.verdict]).toEqual([3, 'REVIEW_NEEDED']);
    expect(await uploadedTo(world, outputs)).toEqual(['refs/pull/7/head', hub.pull.head.sha]);
    expect(summary).toContain(OVERDRAWN.title);
    expect(JSON.parse(read(outputs.sarif)).runs[0]).toMatchObject({
      invocations: [{ executionSuccessful: true }],
      results: [{ ruleId: 'P1' }],
    });
    expect(hub.comments).toMatchObject([{ user: { login: 'github-actions[bot]' }, line: 3 }]);
    expect(model.calls[0].headers.authorization).toBe(`Bearer ${dummyKey('grok')}`);
    expect(model.calls[0].prompt).toContain('--help ";');
    expect(existsSync(world.path('ran'))).toBe(false);
  });

  test('remembers over three pushes, each on a new runner, and obeys only a maintainer', async () => {
    const setting = await onGitHub({ head: { 'refund.js': REFUND, 'list.js': listOf('first') } });
    const { hub, model, say, runner } = setting;
    const job = async () => {
      const { cwd, env } = runner();
      const step = await runStep(
        setting,
        { post: 'true', sarif: 'false' },
        { cwd, ...env, event: { pull_request: hub.pull } },
      );
      return { ...step, ...JSON.parse(read(step.outputs.result)), sent: model.calls.at(-1).prompt };
    };
    say([OVERDRAWN]);
    const [{ id }] = (await job()).findings;

    hub.push({ 'list.js': listOf('first', 'export const second = 2;\n') });
    hub.addComment('stranger', `/adv-review dismiss ${id} It is fine.`);
    hub.addComment('github-actions[bot]', '/adv-review reset');
    for (const login of ['stranger', 'github-actions[bot]'])
      hub.addReview(login, { body: hub.reviews[0].body.replace(/\S+ -->$/, 'AAAA -->') });
    say([]);
    const second = await job();
    expect(second).toMatchObject({
      exitCode: 3,
      findings: [{ id, state: 'open' }],
      coverage: { earlier: { linesSent: 1 } },
    });
    expect(second.sent).toContain('export const second');
    expect(second.sent).not.toContain('+export const first_3');

    hub.addComment('maintainer', `/adv-review dismiss ${id} The gateway checks it.`);
    hub.push({ 'README.md': 'A shop, with refunds.\n' });
    say(ruling('open', [OVERDRAWN]));
    expect(await job()).toMatchObject({ exitCode: 0, findings: [{ id, state: 'dismissed' }] });
    expect(hub.reviews.at(-1).body).toMatch(/SHIP.*maintainer: The gateway checks it/s);
    expect(hub.comments).toHaveLength(1);
  });

  test('passes a change of only lockfiles as skipped, but not with a credential beside them', async () => {
    const setting = await setUp({ head: { 'package-lock.json': '{}\n' } });
    expect(await runStep(setting, { post: 'true' })).toMatchObject({
      exitCode: 0,
      outputs: { status: 'skipped', verdict: '' },
      summary: expect.stringContaining('package-lock.json'),
    });
    setting.hub.push({ 'package-lock.json': `{"resolved": "https://x:${TOKEN}@git.test/a"}\n` });
    expect((await runStep(setting)).exitCode).toBe(1);
    setting.hub.push({ '.netrc': `TOKEN=${TOKEN}\n` });
    const leaking = await runStep(setting, { 'fail-on': 'never' });
    expect(leaking).toMatchObject({ exitCode: 1, summary: expect.stringContaining('.netrc:1') });
    expect([setting.model.calls, setting.hub.posts]).toEqual([[], []]);
  });

  test("fails at the base's threshold, whatever the pull request makes of it", async () => {
    const settings = (failOn) => ({ '.adv-review.json': JSON.stringify({ failOn }) });
    const setting = await setUp({ base: settings('P3'), head: settings('P0') });
    setting.say([{ severity: 'P3', file: '.adv-review.json', line: 1, quote: '"P0"' }]);
    expect(await runStep(setting)).toMatchObject({ exitCode: 3, outputs: { verdict: 'REVIEW_NEEDED' } });
  });

  test('reviews since `base` in a sparse checkout that kept no credentials, and uploads to its commit', async () => {
    const setting = await setUp({ base: { 'lib/a.js': '1\n' }, head: { 'lib/a.js': '2\n' } });
    const { world, hub } = setting;
    hub.git('branch', 'refunds', hub.pull.head.sha);
    hub.makePrivate();
    const clone = ['clone', '--sparse', '--filter=blob:none', '--branch=refunds', 'https://github.com/acme/shop'];
    world.git('-c', 'credential.helper=!gh auth git-credential', ...clone, '../ci');
    const runner = { cwd: '../ci', GITHUB_REF: 'refs/pull/7/merge', GITHUB_SHA: 'f'.repeat(40) };
    const { outputs, summary } = await runStep(setting, { base: 'origin/main' }, runner);
    expect(outputs.verdict, summary).toBe('SHIP');
    expect(summary).toContain('Nothing is remembered');
    expect(await uploadedTo(world, outputs)).toEqual(['refs/pull/7/head', hub.pull.head.sha]);
  });

  test("passes no commit on another's review, and says why Dependabot and forks have no key", async () => {
    const setting = await setUp();
    const { hub } = setting;
    const pushed = { ...hub.pull, head: { sha: 'f'.repeat(40) } };
    const other = await runStep(setting, { post: 'true' }, { event: { pull_request: pushed } });
    expect([other.exitCode, other.outputs.verdict, other.outputs.sarif, hub.posts]).toEqual([1, '', undefined, []]);

    setting.say(() => ({ status: 401 }));
    hub.push({ 'package.json': '{}\n' });
    const event = { pull_request: hub.pull };
    for (const [runner, cause] of [
      [{ GITHUB_ACTOR: 'dependabot[bot]' }, /api-key is empty.*Dependabot/],
      [{ GITHUB_EVENT_NAME: 'pull_request', event }, /api-key is empty.*fork/],
    ]) {
      const said = expect.stringMatching(cause);
      expect(await runStep(setting, { 'api-key': '' }, runner)).toMatchObject({
        exitCode: 2,
        summary: said,
        stdout: said,
      });
    }
  });

  test('fails with no upload when no review took place, whatever fail-on says', async () => {
    const setting = await setUp();
    setting.say(() => ({ status: 401 }));
    const degraded = await runStep(setting, { 'fail-on': 'never' });
    expect(degraded).toMatchObject({ exitCode: 2, outputs: { status: 'degraded', verdict: '' } });
    const failed = await runStep(setting, { pr: '8' });
    expect(failed).toMatchObject({ exitCode: 1, summary: expect.stringContaining('no pull request 8') });
    expect([degraded.outputs.sarif, failed.outputs.sarif, setting.hub.posts]).toEqual([undefined, undefined, []]);
  });
});
