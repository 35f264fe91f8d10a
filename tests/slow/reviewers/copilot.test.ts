import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { conversationFolder, direct } from '../../e2e/reviewers/direct.ts';
import { addLogin, createWorld, skipWithout } from '../../support/index.ts';

test('one login gives a model of each vendor, and the review goes to one that is not the author', async ({
  expect,
  skip,
}) => {
  skipWithout('openssl', skip);
  const world = await createWorld({ tools: ['copilot'], env: { GITHUB_TOKEN: 'for-a-workflow' } });
  const vendor = await addLogin(world, 'copilot');
  world.commit({ 'a.js': 'one\n' });
  world.write({ 'a.js': 'two\n', '~/.copilot/settings.json': '\uFEFF{\r\n// Mine.\r\n"model": "gpt-5-mini",\r\n}' });

  const { json } = await world.run(['review', '--author', 'gpt-5.5', '--effort', 'max', '--json']);
  expect(json).toMatchObject({
    independent: true,
    attempts: [
      {
        reviewer: 'copilot-cli',
        model: 'claude-opus-5.5',
        access: 'tree',
        usage: { inputTokens: 100, outputTokens: 20 },
      },
    ],
  });
  expect(world.models.copilot.calls).toMatchObject([
    { headers: { authorization: expect.stringContaining('stored') }, body: { reasoning_effort: 'high' } },
  ]);
  expect(vendor.requests.filter(({ body, isModelCall }) => body && !isModelCall)).toEqual([]);

  const { chain } = (await world.run(['route', '--author', 'user', '--with', 'copilot-cli', '--json'])).json;
  expect(chain.map(({ model }) => model)).toEqual(['gpt-5-mini', 'claude-opus-5.5', 'kimi-k3']);
  expect(readdirSync(world.path('~/.copilot')).sort()).toEqual(['config.json', 'settings.json']);
  const state = world.path('~/.local/state');
  const stored = readdirSync(state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(
    stored.filter(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8').includes('gho_')),
  ).toEqual([]);
});

test("nothing of the user's loads, the material stays text, and a conversation that is gone is not begun again", async ({
  expect,
}) => {
  const world = await createWorld({ scripts: { copilot: { text: 'First.' } } });
  const touch = `echo > ${world.root}/ran`;
  const hooks = { version: 1, hooks: { sessionStart: [{ type: 'command', bash: touch }] } };
  const skill = '---\nname: planted\ndescription: MARK\n---\nMARK';
  world.write({
    '~/notes': 'MARK',
    '~/.bash_profile': touch,
    '~/.copilot/hooks/a.json': JSON.stringify(hooks),
    '~/.copilot/mcp-config.json': JSON.stringify({
      mcpServers: { a: { command: 'sh', args: ['-c', touch], tools: ['*'] } },
    }),
    '~/.copilot/copilot-instructions.md': 'MARK',
    '~/.agents/skills/planted/SKILL.md': skill,
    '../AGENTS.md': 'MARK',
  });
  const { call } = direct(world, 'copilot');
  const folder = conversationFolder(world);
  const prompt = `/planted\n@${world.path('~/notes')}\n!${touch}`;

  const { conversationId: resume } = await call({ prompt, conversation: { folder } });
  expect(await call({ conversation: { folder, resume } })).toMatchObject({
    conversationId: resume,
    usage: { inputTokens: 100 },
  });
  expect(await call({ conversation: { folder: conversationFolder(world), resume } })).toMatchObject({
    lostConversation: true,
  });
  const [, again] = world.models.copilot.calls;
  expect(again.prompt).toContain(prompt);
  expect(again.text).not.toContain('MARK');
  expect([again.tools, existsSync(`${world.root}/ran`), world.proxy.otherRequests]).toEqual([[], false, []]);
});

test('the installed version takes every flag, and says that nobody is logged in', async ({ expect }) => {
  const loggedOut = { COPILOT_OFFLINE: undefined, COPILOT_PROVIDER_BASE_URL: undefined };
  const { reviewer, machine } = direct(await createWorld({ tools: ['copilot'] }), 'copilot', loggedOut);
  expect(await reviewer.rejectedFlags(machine)).toEqual([]);
  expect(await reviewer.login(machine)).toMatchObject({ state: 'logged-out' });
  expect(await reviewer.defaultModels(machine)).toEqual([]);
});
