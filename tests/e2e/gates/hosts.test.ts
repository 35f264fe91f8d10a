import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inTurn, skipWithout } from '../../support/index.ts';
import { gateWorld } from './setup.ts';

const planFile = ({ text }) => /\/\S+\/plans\/[\w-]+\.md/.exec(text)?.[0];
const write = (content) => (request) => ({ tool: 'Write', input: { file_path: planFile(request), content } });
const leave = { tool: 'ExitPlanMode', input: {} };

function runInPlanMode(world) {
  // Headless, it offers ExitPlanMode only when there is a program to ask for approval.
  const flags =
    '-p --verbose --permission-mode plan --permission-prompt-tool stdio --input-format stream-json --output-format stream-json';
  const input = `${JSON.stringify({ type: 'user', message: { role: 'user', content: 'Plan it.' } })}\n`;
  return world.exec('claude', flags.split(' '), { input });
}

test.concurrent('Claude Code is sent back by the plan gate and the stop gate, and the user is told the rest', async () => {
  const claude = inTurn(write('# Plan\nBUG bravo\n'), leave, leave, { text: 'Done.' });
  const { world, model } = await gateWorld({ scripts: { claude } });
  await world.run(['install', 'claude', '--gate', 'stop', '--gate', 'plan']);
  world.write({ 'alpha.js': 'BUG alpha\n' });

  const { stdout } = await runInPlanMode(world);
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const notices = events.filter(({ subtype }) => subtype === 'informational').map(({ content }) => content);

  const { calls } = world.models.claude;
  expect(calls[2].toolResults.at(-1)).toContain('bravo');
  expect(calls[3].toolResults.at(-1)).toMatch(/permission request/i);
  expect(calls[3].text).not.toContain('BUG alpha');
  expect(calls[4].text).toContain('BUG alpha');
  expect([calls.length, model.calls.length]).toEqual([5, 2]);
  expect(notices.join()).toMatch(/bravo.*alpha/s);
});

test.concurrent('a strict plan gate that cannot start keeps the plan from the user', async () => {
  const { world } = await gateWorld({ scripts: { claude: inTurn(write('# Plan\n'), leave, { text: 'Done.' }) } });
  const settings = () => readFileSync(world.path('~/.claude/settings.json'), 'utf8');
  await world.run(['install', 'claude', '--gate', 'plan'], { env: { ADVERSARIAL_REVIEW_STRICT: '1' } });
  expect(settings()).toContain('onFailure');
  await world.run(['install', 'claude']);
  expect(settings()).not.toContain('onFailure');

  await world.run(['install', 'claude', '--gate', 'plan', '--strict']);
  world.write({ '~/.local/share/adversarial-review/adv-review': null });
  await runInPlanMode(world);
  expect(world.models.claude.calls[2].toolResults.at(-1)).toMatch(/hook.*adv-review/s);
});

test.concurrent('Codex is sent back by the stop gate, and may stop once the reviewer finds the fault fixed', async ({
  skip,
}) => {
  skipWithout('a sandbox', skip);
  const codex = inTurn({ text: 'Done.' }, { shell: 'echo mended > alpha.js' }, { text: 'Fixed.' });
  const { world, model } = await gateWorld({ scripts: { codex } });
  await world.run(['install', 'codex', '--gate', 'stop']);
  world.write({ 'alpha.js': 'BUG alpha\n' });
  const flags = ['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'workspace-write', 'Do it.'];
  expect((await world.exec('codex', flags)).exitCode).toBe(0);

  const { calls } = world.models.codex;
  expect(calls.map(({ text }) => text.includes('BUG alpha'))).toEqual([false, true, true]);
  expect(model.calls.map(({ prompt }) => prompt.includes('mended'))).toEqual([false, true]);
  const { host, independent, findings } = (await world.run(['result', '--json'])).json;
  expect([host, independent, findings[0].state]).toEqual(['codex', true, 'fixed']);
});

test.concurrent("gates sit beside the user's hooks, stay strict over an update, and leave no trace", async () => {
  const theirs = `${JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } }, null, 2)}\n`;
  const { world } = await gateWorld({ files: { '~/.codex/hooks.json': theirs } });
  const codexHooks = () => readFileSync(world.path('~/.codex/hooks.json'), 'utf8');
  await world.run(['install', 'claude', 'codex', '--gate', 'stop', '--gate', 'plan', '--strict']);
  await world.run(['install']);
  const [mine, ours] = JSON.parse(codexHooks()).hooks.Stop.map(({ hooks }) => hooks[0]);
  expect(mine.command).toBe('say done');
  expect(ours.command).toContain('--strict');
  expect(Number(/--deadline (\d+)m/.exec(ours.command)?.[1]) * 60).toBeLessThan(ours.timeout);

  expect((await world.run(['uninstall'])).exitCode).toBe(0);
  expect(codexHooks()).toBe(theirs);
  expect(existsSync(world.path('~/.claude'))).toBe(false);
});
