import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { replySchema } from '@adv-review/core/findings/reply-schema';
import { expect, test } from 'vitest';
import { createWorld, dummyKey, inTurn, startScriptedModel } from '../../support/index.ts';
import { unpackedGrok } from '../../support/world/programs.ts';
import { conversationFolder, direct } from './direct.ts';

const sentTo = (model) => model.requests.map((request) => request.text).join('\n');
const skill = (mark: string) => `---\nname: ${mark.toLowerCase()}\ndescription: ${mark}\n---\nBody`;
const LOGIN = JSON.stringify({
  'https://auth.x.ai::b1a00492-073a-47ea-816f-4c329264a828': {
    key: dummyKey('login'),
    auth_mode: 'external',
    create_time: new Date().toISOString(),
    user_id: '',
  },
});

test('no mention attaches a file, no tool runs, and ordinary text arrives unchanged', async () => {
  const world = await createWorld({ tools: ['grok'], files: { '.env': 'PRIVATE-1', '~/notes': 'PRIVATE-2' } });
  const notes = world.path('~/notes');
  const climb = `${'../'.repeat(12)}${notes}`;
  const mentions = [`@${notes}`, `+@${notes}`, `@ ${notes}`, `@@\n${notes}`, `@${climb}`, `@./${climb}:1-2`].join('\n');
  const ordinary = '@@ -1,2 +1,3 @@ main()\n+mail a@b.c, @Override, @scope/package, @.env\n/usage $some-skill';
  world.models.grok.script = inTurn(
    { tool: 'read_file', input: { target_file: notes } },
    { shell: `touch ${world.path('ran')}` },
    ({ prompt }) => ({ text: prompt.slice(prompt.indexOf('Review this')) }),
  );
  const prompt = `Review this\n${ordinary}\n${mentions}`;

  expect(await direct(world, 'grok').call({ prompt })).toMatchObject({
    kind: 'answer',
    text: prompt,
    model: expect.stringMatching(/^grok-/),
  });
  expect(world.models.grok.calls[0].prompt).toContain(ordinary);
  expect(world.models.grok.calls[0].tools).toEqual([]);
  expect(sentTo(world.models.grok)).not.toContain('PRIVATE');
  expect(existsSync(world.path('ran'))).toBe(false);
  expect(world.proxy.otherRequests).toEqual([]);
});

test("neither the user's nor the repository's hooks, servers, skills and rules load, and a conversation still resumes", async () => {
  const world = await createWorld({ scripts: { grok: { text: 'First answer.' } } });
  const touch = (name: string) => join(world.root, `ran-${name}`);
  const hooks = (name: string) =>
    JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${touch(name)}` }] }] } });
  const server = (name: string) => `[mcp_servers.${name}]\ncommand = "touch"\nargs = ["${touch(name)}"]\n`;
  const endpoint = `[endpoints]\nxai_api_base_url = "${world.models.grok.url}/v1"\n`;
  world.commit({ '.grok/hooks/a.json': hooks('repo'), '.grok/config.toml': server('repo'), 'AGENTS.md': 'MARK1' });
  world.write({
    '~/grok home/config.toml': endpoint + server('user'),
    '~/grok home/hooks/a.json': hooks('hook'),
    '~/grok home/AGENTS.md': 'MARK2',
    '~/grok home/skills/a/SKILL.md': skill('MARK3'),
    '~/.agents/skills/b/SKILL.md': skill('MARK4'),
    '~/.claude/settings.json': hooks('claude'),
    '~/.claude/CLAUDE.md': 'MARK5',
  });
  const variables = { GROK_HOME: world.path('~/grok home'), GROK_XAI_API_BASE_URL: undefined, GROK_FOLDER_TRUST: '0' };
  const grok = direct(world, 'xai', variables);
  const folder = conversationFolder(world);

  const { conversationId } = await grok.call({ conversation: { folder } });
  await grok.call({ prompt: 'Again.', conversation: { folder, resume: conversationId } });

  expect(world.models.grok.calls[1].text).toContain('First answer.');
  expect(sentTo(world.models.grok)).not.toMatch(/MARK\d/);
  expect(readdirSync(world.root).filter((name) => name.startsWith('ran-'))).toEqual([]);
});

test('a resumed conversation keeps its limits and effort, and a lost one is not looked for', async () => {
  const world = await createWorld({ scripts: { grok: { text: 'Not JSON.' } } });
  const grok = direct(world, 'xai', { ADVERSARIAL_REVIEW_EFFORT: 'max' });
  const folder = conversationFolder(world);
  const request = { model: 'grok-4.5', schema: replySchema(false) };

  const first = await grok.call({ ...request, conversation: { folder } });
  expect(first).toMatchObject({ kind: 'answer', text: 'Not JSON.', usage: { inputTokens: 100, outputTokens: 20 } });
  await grok.call({ ...request, prompt: 'Again.', conversation: { folder, resume: first.conversationId } });
  expect(world.models.grok.calls[1]).toMatchObject({
    text: expect.stringContaining('Not JSON.'),
    tools: [],
    schema: request.schema,
    body: { model: 'grok-4.5', reasoning: { effort: 'high' }, store: false },
  });

  world.write({ '~/.grok/sessions': null });
  expect(await grok.call({ conversation: { folder, resume: first.conversationId } })).toMatchObject({
    lostConversation: true,
  });
  expect(world.models.grok.calls).toHaveLength(2);
  expect(world.proxy.otherRequests).toEqual([]);
});

test.each([
  ['web', ['web_search']],
  ['x', ['x_search']],
  ['both', ['web_search', 'x_search']],
])('a search of %s offers only its tools, and returns the links', async (search, tools) => {
  const world = await createWorld({ scripts: { grok: { text: 'So it is [[1]](https://example.com/a_(b)).' } } });
  const answer = await direct(world, 'xai').call({ search });
  expect(answer.sources).toEqual([{ url: 'https://example.com/a_(b)' }]);
  expect(world.models.grok.calls[0].tools.map((tool) => tool.name)).toEqual(tools);
});

test('a Grok that ignores the limits on its tools is unsafe', async () => {
  const world = await createWorld({ tools: ['grok'] });
  const dropLimits =
    'for a; do shift; case $a in --tools=*|--agent=*|--disallowed*) ;; *) set -- "$@" "$a";; esac; done';
  world.addExecutable('grok', ['sh', '-c', `${dropLimits}; exec "$0" "$@"`, unpackedGrok()]);
  expect(await direct(world, 'xai').call()).toMatchObject({
    outcome: 'unsafe',
    message: expect.stringContaining('run_terminal_command'),
  });
});

test("the user's own default model gets every request, with the key that it names", async () => {
  const gateway = await startScriptedModel({ text: 'From the gateway.' });
  const world = await createWorld({ tools: ['grok'], env: { TEAM_KEY: dummyKey('team') } });
  Object.assign(world.models, { gateway });
  const config = `[model.team]\nmodel = "deepseek-v4"\nbase_url = "${gateway.url}/v1"\nenv_key = "TEAM_KEY"\n`;
  world.write({ '~/.grok/config.toml': config });
  const grok = direct(world, 'xai', { GROK_CONFIG: '{"models": {"default": "team", "temperature": 0.25}}' });

  expect(await grok.reviewer.defaultModels(grok.machine)).toMatchObject([{ id: 'team', vendor: 'deepseek' }]);
  expect(await grok.call()).toMatchObject({ text: 'From the gateway.' });
  expect(gateway.calls[0]).toMatchObject({
    headers: { authorization: `Bearer ${dummyKey('team')}` },
    body: { temperature: 0.25 },
  });
  expect(world.models.grok.requests).toEqual([]);
});

test('a login is billed before the key, unless the user asks for the key', async () => {
  const world = await createWorld({
    tools: ['grok'],
    files: { '~/.grok/auth.json': LOGIN, '~/.grok/hooks/a.json': '{}' },
  });
  const { url } = world.models.grok;
  world.env.GROK_CLI_CHAT_PROXY_BASE_URL = `${url}/v1`;

  await direct(world, 'xai').call();
  world.write({ '~/.config/adversarial-review/config.json': '{"reviewers": {"xai": {"billing": "key"}}}' });
  await direct(world, 'xai').call();

  const keys = world.models.grok.calls.map((call) => call.headers.authorization);
  expect(keys).toEqual([`Bearer ${dummyKey('login')}`, `Bearer ${dummyKey('grok')}`]);
});

test('the probes read the real login state, models and flags', async () => {
  const world = await createWorld({ tools: ['grok'] });
  const { reviewer, machine } = direct(world, 'xai');
  const loggedOut = direct(world, 'xai', { XAI_API_KEY: undefined }).machine;

  expect(await reviewer.login(machine)).toMatchObject({ state: 'ok' });
  expect(await reviewer.login(loggedOut)).toMatchObject({ state: 'logged-out' });
  expect(await reviewer.catalogue(machine)).toContainEqual(expect.objectContaining({ id: 'grok-4.6', vendor: 'xai' }));
  expect(await reviewer.rejectedFlags(machine)).toEqual([]);
});
