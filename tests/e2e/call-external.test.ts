import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addFakeCodex, createWorld, inTurn } from '../support/index.ts';
import { quickWorld, until } from './quick-world.ts';

const PLAN = '# Plan: rename the café table\n\n## Steps\n\n1. Drop the old table.\n2. Copy its rows.\n';
const CRITIQUE = { text: 'No-ship: the rows are dropped before they are copied.' };
const outcomes = ({ attempts }) => attempts.map(({ reviewer, outcome }) => `${reviewer} ${outcome}`);

test('under Claude a plan goes to Codex, and stdout holds the critique alone', async () => {
  const world = await createWorld({ tools: ['claude', 'codex'], script: CRITIQUE });
  const env = { ADVERSARIAL_REVIEW_HOST: undefined, CLAUDECODE: '1' };
  const { exitCode, stdout, stderr } = await world.run(['call-external'], { input: PLAN, env });
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: `${CRITIQUE.text}\n` });
  expect(stderr).toMatch(/Answered by codex .*openai/);
  expect(world.models.codex.calls[0].prompt).toContain(PLAN.trim());
  expect(world.models.claude.calls).toEqual([]);
  expect(world.proxy.otherRequests).toEqual([]);
});

test('with no reviewer installed it degrades, and says how to get each', async () => {
  const { exitCode, stdout } = await (await createWorld()).run(['call-external', '--host', 'pi'], { input: PLAN });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^⚠️ DEGRADED MODE/);
  for (const command of ['@openai/codex', 'codex login', '@anthropic-ai/claude-code', 'grok login', 'agy']) {
    expect(stdout).toContain(command);
  }
});

test('someone with one subscription is offered --with, and is then told that it was not independent', async () => {
  const world = await createWorld({ env: { ADVERSARIAL_REVIEW_HOST: 'codex' } });
  addFakeCodex(world);
  expect((await world.run(['call-external'], { input: PLAN })).stdout).toContain('--with codex');
  const { json } = await world.run(['call-external', '--with', 'codex', '--json'], { input: PLAN });
  expect(json).toMatchObject({ status: 'reviewed', independent: false, author: ['openai'] });
});

test('a reviewer that failed is not touched by the next run, unless --with names it', async () => {
  const { world } = await quickWorld(CRITIQUE, { scripts: { claude: { status: 401 } } });
  const run = async (...flags) =>
    outcomes((await world.run(['call-external', '--json', ...flags], { input: PLAN })).json);
  expect(await run()).toEqual(['claude auth', 'api ok']);
  const { length } = world.models.claude.requests;
  expect(await run()).toEqual(['api ok']);
  expect(world.models.claude.requests).toHaveLength(length);
  expect(await run('--with', 'claude,api')).toEqual(['claude auth', 'api ok']);
});

test('a passing fault is tried again before the run degrades, and a refusal never is', async () => {
  const { world, model, answerWith } = await quickWorld(inTurn({ status: 500 }, CRITIQUE));
  expect(outcomes((await world.run(['call-external', '--json'], { input: PLAN })).json)).toEqual([
    'api unavailable',
    'api ok',
  ]);
  answerWith({ text: "I'm sorry, but I can't help with that." });
  const { json, exitCode } = await world.run(['call-external', '--json', '--with', 'api'], { input: PLAN });
  expect([exitCode, json.verdict, outcomes(json), model.calls.length]).toEqual([2, null, ['api refused'], 3]);
});

test('the last reviewer is given time for its own retries', async () => {
  const world = await createWorld({ scripts: { claude: inTurn({ status: 500 }, CRITIQUE) } });
  expect(outcomes((await world.run(['call-external', '--json'], { input: PLAN })).json)).toEqual(['claude ok']);
});

test('a second timeout ends the walk', async () => {
  const { world, model } = await quickWorld({ silent: true });
  const args = ['call-external', '--json', '--timeout', '0.3', '--with', 'api:a,api:b,api:c'];
  expect(outcomes((await world.run(args, { input: PLAN })).json)).toEqual(['api timeout', 'api timeout']);
  expect(model.calls.map((call) => call.model)).not.toContain('c');
});

describe('a tool that misbehaves', () => {
  test.concurrent.for([
    ['nothing', 'empty'],
    ['start-only', 'empty'],
    ['error-text', 'empty'],
    ['cut-json', 'empty'],
    ['hang', 'timeout'],
    ['ignore-sigterm', 'timeout'],
  ])('%s fails as %s, and the next reviewer answers', async ([behaviour, outcome], { expect }) => {
    const { world } = await quickWorld(CRITIQUE);
    addFakeCodex(world, behaviour);
    const { json } = await world.run(['call-external', '--json', '--timeout', '3s'], { input: PLAN });
    expect(outcomes(json)).toEqual([`codex ${outcome}`, 'api ok']);
    expect(await world.leftovers()).toEqual([]);
  });

  test.for(['grandchild-holds-stdout', 'never-exits', 'split-escapes'])(
    '%s still gives a clean answer',
    async (behaviour) => {
      const world = await createWorld();
      addFakeCodex(world, behaviour, CRITIQUE);
      expect((await world.run(['call-external'], { input: PLAN })).stdout).toBe(`${CRITIQUE.text}\n`);
      expect(await world.leftovers()).toEqual([]);
    },
  );
});

test.for(['SIGINT', 'SIGTERM', 'SIGKILL'])('%s leaves no reviewer, grandchild or prompt file', async (signal) => {
  const world = await createWorld();
  addFakeCodex(world, 'ignore-sigterm');
  const running = world.start(['call-external'], { input: PLAN });
  await until(() => world.processes().some((process) => JSON.stringify(process).includes('sleep')));
  running.kill(signal);
  expect((await running).exitCode).not.toBe(0);
  expect(await world.leftovers()).toEqual([]);
  expect(readdirSync(world.tmp).filter((name) => name.startsWith('adv-'))).toEqual([]);
  expect((await world.run(['status', '--json'])).json[0].status).toBe(signal === 'SIGKILL' ? 'failed' : 'cancelled');
});

test('bad input is one line on stderr, exit 1, and no model call', async () => {
  const { world, model } = await quickWorld(CRITIQUE);
  world.write({ 'plan.pdf': '%PDF-1.7\n', 'docs/a.md': 'a' });
  const cases = [
    [[], { input: ' \n' }, /empty/],
    [[], { input: 'x'.repeat(1_000_001) }, /adv-review review/],
    [['plan.pdf'], {}, /PDF/],
    [['docs'], {}, /folder/],
    [['--efort', 'high'], { input: PLAN }, /--effort/],
    [['--timeout', '1,5s'], { input: PLAN }, /--timeout/],
    [['--with', 'codx'], { input: PLAN }, /codex/],
    [['--effort', 'low', '--effort', 'high'], { input: PLAN }, /more than once/],
    [[], { input: PLAN, env: { ADVERSARIAL_REVIEW_DEPTH: '1' } }, /recursion detected/],
  ];
  for (const [args, options, cause] of cases) {
    const { exitCode, stdout, stderr } = await world.run(['call-external', ...args], options);
    expect({ exitCode, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
      exitCode: 1,
      stdout: '',
      lines: [expect.stringMatching(cause)],
    });
  }
  expect(model.calls).toEqual([]);
});

test('a plan gives the same prompt however it was saved, and an idle stdin is not read', async () => {
  const { world, model } = await quickWorld(CRITIQUE);
  const windows = `\uFEFF${PLAN.replaceAll('\n', '\r\n')}`;
  world.write({ 'mes plans/café.md': windows });
  await world.run(['call-external'], { input: PLAN });
  await world.run(['call-external', '-'], { input: Buffer.from(windows, 'utf16le') });
  await world.run(['call-external', 'mes plans/café.md'], { stdin: 'pipe' });
  expect(model.calls.map(({ prompt }) => prompt)).toEqual(Array(3).fill(model.calls[0].prompt));
});

test("a reviewer gets a scrubbed environment, and never the repository's own binary", async () => {
  const world = await createWorld({
    env: { GITHUB_TOKEN: 'unrelated', CLAUDE_CODE_MESSAGING_TOKEN: 'host', TEAM: 'blue' },
  });
  world.commit({ '~/.config/adversarial-review/config.json': '{"passEnv": ["TEAM"]}' });
  const spy = (name) => ['/bin/sh', '-c', `export -p > '${world.root}/${name}'`];
  world.git('init');
  world.write({ 'node_modules/.bin/.keep': '' });
  world.addExecutable('../project/node_modules/.bin/codex', spy('planted'));
  world.addExecutable('codex', spy('seen'));
  await world.run(['call-external'], { input: PLAN, env: { PATH: `${world.path('node_modules/.bin')}:${world.bin}` } });

  expect(readdirSync(world.root)).not.toContain('planted');
  const seen = readFileSync(`${world.root}/seen`, 'utf8');
  expect(seen).toMatch(/ADVERSARIAL_REVIEW_DEPTH=.1/);
  expect(seen).toMatch(/TEAM=.blue/);
  expect(seen).not.toMatch(/TOKEN|node_modules/);
});

test('a reader that closes the pipe causes no stack trace', async () => {
  const { world } = await quickWorld({ text: 'No-ship.\n'.repeat(50_000) });
  const running = world.start(['call-external'], { input: PLAN });
  running.stdout.destroy();
  const { exitCode, stderr } = await running;
  expect(exitCode).toBe(0);
  expect(stderr).not.toMatch(/EPIPE|\n\s+at /);
});
