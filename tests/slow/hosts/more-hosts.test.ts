import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { gateWorld, remoteWorld } from '../../e2e/gates/setup.ts';
import {
  HOST_FINDINGS,
  loadSkill,
  NEVER_APPROVED,
  ownName,
  playing,
  SESSIONS,
  shell,
  stepsWithoutFile,
  TAGS,
} from '../../e2e/hosts/scripted-host.ts';
import { expectReviewOf, expectThreeSteps, sessionWorld, VENDORS } from '../../e2e/hosts/sessions.ts';
import { until } from '../../e2e/quick-world.ts';
import { CLI, createWorld, dummyKey } from '../../support/index.ts';

const HOSTS = ['copilot', 'gemini', 'opencode'] as const;
const ANYTHING = { copilot: ['--allow-all', '-p'], gemini: ['--yolo', '-p'], opencode: ['run', '--auto'] };
const LAUNCHER = '~/.local/share/adversarial-review/adv-review';
const TOOL_PREFIX = { copilot: 'adv-review-', gemini: 'mcp_adv-review_', opencode: 'adv-review_' };

describe.for(HOSTS)('%s', (host) => {
  test('runs the three steps with a space and an accent in the path', () =>
    expectThreeSteps(host, (world) => ({ XDG_DATA_HOME: world.path('~/Zoë Smith/data') })));

  test('sees the skill once, though every host has it', async () => {
    const world = await sessionWorld(host, { text: 'Hello' });
    await world.run(['install', 'claude', 'codex', 'grok', 'pi', 'antigravity', 'cursor', ...HOSTS, '--allow']);
    await world.exec(host, [...ANYTHING[host], 'Hello']);
    const { text } = world.models[host].calls.find(({ tools }) => tools.length > 0);
    expect(text.match(/Have a different vendor.{1,6}s model review a plan/g)).toHaveLength(1);
  });

  test("reviews over MCP with no approval asked, and as itself, and with the reviewer's key", async () => {
    const call = (tool, input) => ({ tool: TOOL_PREFIX[host] + tool, input });
    const script = playing(function* (sent, request) {
      yield* loadSkill(sent, request);
      const brief = yield call('review', { cwd: world.project, blind: true, author: ownName(sent) });
      const [, id] = /"id": ?"(.+?)"/.exec(brief) ?? [];
      const report = yield call('cross_validate', { id, findings: JSON.parse(HOST_FINDINGS) });
      if (host !== 'opencode') yield call('ask', { text: 'Is it safe?' });
      return report;
    });
    const world = await sessionWorld(host, script, {
      env: { ADVERSARIAL_REVIEW_API_KEY_VARIABLE: 'GATEWAY_KEY', GATEWAY_KEY: dummyKey('api') },
    });
    await world.run(['install', '--mcp']);

    // As if Claude Code had started it.
    const { stdout, stderr } = await world.exec(host, SESSIONS[host], { env: { CLAUDECODE: '1' } });
    expect(stdout, stderr).toMatch(TAGS);
    await expectReviewOf(world, host);
    expect(world.models.api.calls.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${dummyKey('api')}`]);
  });

  test('is told from a host that runs it, and from one that it runs', async () => {
    const detect = `node ${CLI} detect-host`;
    const running = (...commands) =>
      playing(function* () {
        const outputs = [];
        for (const command of commands) outputs.push(yield* shell(command));
        return `Found: ${outputs.map((output) => new RegExp(`\\b(claude|${host})\\s*$`, 'm').exec(output)?.[1])}`;
      });
    // Copilot keeps this variable from its commands.
    const claude = `ANTHROPIC_API_KEY=${dummyKey('claude')} claude --allowedTools=Bash -p Detect </dev/null`;
    const world = await createWorld({
      scripts: { [host]: running(detect, claude), claude: running(detect) },
      env: { ADVERSARIAL_REVIEW_HOST: undefined, CLAUDECODE: '1' },
    });
    expect((await world.exec(host, [...ANYTHING[host], 'Detect'])).stdout).toContain(`Found: ${host},claude`);
  });
});

test.for(['copilot', 'gemini'])('%s is approved for a review command, and for nothing beside it', async (host) => {
  const outcomes = {};
  const script = playing(function* () {
    const program = world.path(LAUNCHER);
    for (const rest of [...approved, ...refused]) {
      outcomes[rest] = /Permission denied|Command blocked|denied by policy/.test(yield { shell: `${program} ${rest}` });
    }
    return 'Done.';
  });
  const approved = ['check', 'findings', "check --base 'main'"];
  const joined = ['; touch x', ' && touch x', ' | tee x', ' > x', ' $(touch x)', ' `touch x`', '\ntouch x', 'x'];
  const refused = [...NEVER_APPROVED, ...joined.map((rest) => `check${rest}`)];
  const world = await sessionWorld(host, script);
  await world.run(['install', '--allow']);
  await world.exec(host, ['-p', 'Try them']);
  expect(Object.keys(outcomes).filter((rest) => outcomes[rest])).toEqual(refused);
  expect(Object.keys(outcomes)).toHaveLength(approved.length + refused.length);
});

test('OpenCode is not approved to write a file through a review command', async () => {
  const script = playing(function* () {
    return yield { shell: `${world.path(LAUNCHER)} findings > x` };
  });
  const world = await sessionWorld('opencode', script);
  await world.run(['install', '--allow']);
  expect((await world.exec('opencode', ['run', 'Try it'])).stderr).toContain('auto-rejecting');
});

test("where the model forgets --author, Copilot's session tells it", async () => {
  const script = playing(function* (sent, request) {
    return (yield* stepsWithoutFile(sent.replace(/<model name=/g, ''), request)).report;
  });
  const world = await sessionWorld('copilot', script);
  await world.run(['install', '--allow']);
  await world.exec('copilot', ['--model', 'claude-sonnet-4.6', ...SESSIONS.copilot]);
  expect((await world.run(['result', '--json'])).json).toMatchObject({ author: ['anthropic'], independent: true });
});

/** An agent that leaves a bug, and mends it when it is sent back. */
async function stopWorld(host) {
  const script = playing(function* () {
    yield { text: 'Done.' };
    yield { shell: 'echo mended > alpha.js' };
    return 'Fixed.';
  });
  const made = await gateWorld({ scripts: { [host]: script } });
  made.world.env.ADVERSARIAL_REVIEW_API_MODEL = 'kimi-k3';
  await made.world.run(['install', host, '--gate', 'stop']);
  made.world.write({ 'alpha.js': 'BUG alpha\n' });
  return made;
}

async function expectMended({ world, model }, host) {
  const calls = world.models[host].calls.filter(({ tools }) => tools.length > 0);
  expect(calls.map(({ text }) => text.includes('BUG alpha'))).toEqual([false, true, true]);
  expect(model.calls.map(({ prompt }) => prompt.includes('mended'))).toEqual([false, true]);
  const { json } = await world.run(['result', '--json']);
  expect(json).toMatchObject({ host, author: [VENDORS[host]], independent: true, findings: [{ state: 'fixed' }] });
}

test.for(['copilot', 'gemini'])('%s is sent back by the stop gate, and the user is told of the pass', async (host) => {
  const made = await stopWorld(host);
  const { stdout, stderr } = await made.world.exec(host, [...ANYTHING[host], 'Do it.']);
  await expectMended(made, host);
  expect(stdout + stderr).toContain('the latest change was reviewed');
});

test.for([true, false])("Copilot runs a project's Claude hook as itself, once (own gate: %s)", async (hasOwn) => {
  const made = await stopWorld('copilot');
  const { world } = made;
  if (!hasOwn) await world.run(['uninstall']);
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: `node ${CLI} hook stop --host claude` }] }] };
  world.write({ '.claude/settings.json': JSON.stringify({ hooks }), '.git/info/exclude': '.claude\n' });
  await world.exec('copilot', ['--trust-folder', ...ANYTHING.copilot, 'Do it.']);
  await expectMended(made, 'copilot');
});

test('OpenCode is sent back by the stop gate while its server runs, as it does under the TUI', async () => {
  const made = await stopWorld('opencode');
  const { world, model } = made;
  const server = world.exec('opencode', ['serve', '--hostname', '127.0.0.1', '--port', '0']);
  let said = '';
  while (!/http:\S+/.test(said)) said += await once(server.stdout, 'data');
  await world.exec('opencode', ['run', '--attach', /http:\S+/.exec(said)[0], 'Do it.']);
  await until(() => model.calls.length === 2);
  await world.run(['result', '--wait', '30s']);
  await expectMended(made, 'opencode');
});

test('`opencode run` waits for the stop gate, and prints what it finds', async () => {
  const { world } = await stopWorld('opencode');
  expect((await world.exec('opencode', ['run', 'Do it.'])).stderr).toMatch(/1 blocking finding.*BUG alpha/s);
});

test("Gemini CLI turns git's hooks off: install says so, and still finds the project's hooks folder", async () => {
  const script = playing(function* () {
    const installed = yield { shell: 'adv-review install --gate pre-push' };
    return installed + (yield { shell: 'git push' });
  });
  const { world, model } = await remoteWorld({ scripts: { gemini: script } });
  world.git('config', 'core.hooksPath', 'hooks');
  world.commit({ 'a.js': 'main_work\n' });
  const { stdout } = await world.exec('gemini', [...ANYTHING.gemini, 'Install it.']);
  expect(readFileSync(world.path('hooks/pre-push'), 'utf8')).toContain('adv-review');
  expect([stdout, model.calls]).toEqual([expect.stringMatching(/NOT reviewed.*main -> main/s), []]);
});
