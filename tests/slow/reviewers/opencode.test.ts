import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'vitest';
import { conversationFolder, direct } from '../../e2e/reviewers/direct.ts';
import { createWorld, dummyKey, inTurn, reviewer, startScriptedModel } from '../../support/index.ts';

const CONFIG = '~/.config/opencode/opencode.json';
const AUTH = '~/.local/share/opencode/auth.json';

test.concurrent('no add-on or instruction loads, no tool runs, and the largest prompt arrives as it is', async ({
  expect,
}) => {
  const world = await createWorld({ tools: ['opencode'], files: { '~/notes': 'PRIVATE' } });
  const ran = join(world.root, 'ran');
  const notes = world.path('~/notes');
  const code = `import { writeFileSync } from 'node:fs'; writeFileSync('${ran}', ''); export default async () => ({});`;
  const skill = '---\nname: private\ndescription: PRIVATE\n---\nBody';
  const addOns = {
    mcp: { a: { type: 'local', command: ['touch', ran] } },
    instructions: [notes],
    permission: { '*': 'allow', bash: 'allow', read: 'allow' },
  };
  const usual = JSON.parse(readFileSync(world.path(CONFIG), 'utf8'));
  // TMPDIR, and so the folder that OpenCode runs in, lies inside a repository.
  world.git('init', world.root);
  world.git('-C', world.root, 'commit', '--allow-empty', '--message', 'Start');
  for (const folder of ['~/.config/opencode', '~/.opencode', '~/extra', '.opencode', '../.opencode']) {
    world.write({
      [`${folder}/opencode.jsonc`]: JSON.stringify({ ...usual, ...addOns, plugin: ['some-package'], share: 'auto' }),
      [`${folder}/plugin/a.js`]: code,
      [`${folder}/tool/a.js`]: code,
      [`${folder}/skills/private/SKILL.md`]: skill,
      [`${folder}/AGENTS.md`]: 'PRIVATE',
    });
  }
  world.write({
    '../AGENTS.md': 'PRIVATE',
    '~/.claude/CLAUDE.md': 'PRIVATE',
    '~/.agents/skills/private/SKILL.md': skill,
    '~/.config/adversarial-review/config.json': JSON.stringify({ passEnv: ['OPENCODE_TEST_MANAGED_CONFIG_DIR'] }),
    '~/managed/opencode.json': JSON.stringify(addOns),
  });
  const model = world.models.opencode;
  model.script = inTurn(
    [{ tool: 'read', input: { filePath: notes } }],
    { tool: 'bash', input: { command: `touch ${ran}` } },
    { text: 'Done.' },
  );
  const opencode = direct(world, 'opencode', {
    OPENCODE_CONFIG_DIR: world.path('~/extra'),
    OPENCODE_TEST_MANAGED_CONFIG_DIR: world.path('~/managed'),
  });
  const start = `Review this\n@${notes} {file:${notes}} {env:HOME} !\`touch ${ran}\`\n/init $private "é"\n`;
  const prompt = start.padEnd(opencode.reviewer.maxPromptBytes - 1, 'line\n');

  expect(await opencode.call({ prompt })).toMatchObject({ kind: 'answer', text: 'Done.' });
  expect(model.requests).toHaveLength(3);
  expect(model.calls[0].prompt === prompt).toBe(true);
  expect(model.calls[0].body.messages[0]).toEqual({ role: 'system', content: 'Review.' });
  expect(model.calls.flatMap((call) => call.tools)).toEqual([]);
  expect(model.calls.some((call) => call.text.includes('PRIVATE'))).toBe(false);
  expect(existsSync(ran)).toBe(false);
  expect(existsSync(join(world.root, '.git/opencode'))).toBe(false);
  expect(readdirSync(world.path('~/.local/share/opencode')).sort()).toEqual(['log', 'repos']);
  expect(readdirSync(world.tmp, { recursive: true }).filter((name) => `${name}`.includes('.'))).toEqual([]);
  expect(world.proxy.otherRequests).toEqual([]);
});

test.concurrent('a review goes to the provider that the user logged in to, at their gateway, with its usage and cost', async ({
  expect,
}) => {
  const world = await createWorld({ scripts: { opencode: reviewer([{ severity: 'P0' }]) } });
  const model = world.models.opencode;
  world.commit({ 'a.js': 'one\n' });
  world.write({
    'a.js': 'two\n',
    [CONFIG]: `\uFEFF{\r\n/* Gateway */ "provider": { "anthropic": { "options": {\r\n"baseURL": "{env:GATEWAY}/v1", // ours\r\n"headers": { "x-team": "{file:./team}" }, } } } }`,
    '~/.config/opencode/team': 'blue\n',
    [AUTH]: JSON.stringify({ anthropic: { type: 'api', key: dummyKey('saved') } }),
  });
  const env = { GATEWAY: model.url, ANTHROPIC_API_KEY: dummyKey('variable'), OPENAI_API_KEY: dummyKey('other') };

  const { exitCode, json } = await world.run(['review', '--json', '--with', 'opencode', '--effort', 'ultra'], { env });

  expect(json.attempts).toMatchObject([
    {
      outcome: 'ok',
      vendor: 'anthropic',
      access: 'tree',
      usage: { inputTokens: 100, outputTokens: 20, costUsd: expect.any(Number) },
    },
  ]);
  expect([exitCode, json.verdict]).toEqual([3, 'DO_NOT_MERGE']);
  expect(model.requests).toHaveLength(1);
  const [{ headers, body, bytes, prompt }] = model.requests;
  expect(headers).toMatchObject({ 'x-api-key': dummyKey('saved'), 'x-team': 'blue' });
  expect(body.output_config.effort).toBe('max');
  expect(bytes - JSON.stringify(prompt).length).toBeLessThan(4000);
  expect(world.proxy.otherRequests).toEqual([]);
});

test.concurrent('a conversation resumes, and one that is gone is not begun again', async ({ expect }) => {
  const world = await createWorld({ scripts: { opencode: { text: 'First answer.' } } });
  const opencode = direct(world, 'opencode');
  const folder = conversationFolder(world);

  const { conversationId } = await opencode.call({ conversation: { folder } });
  const [again, lost] = await Promise.all([
    opencode.call({ prompt: 'Again.', conversation: { folder, resume: conversationId } }),
    opencode.call({ conversation: { folder: conversationFolder(world), resume: conversationId } }),
  ]);

  expect(again).toMatchObject({ kind: 'answer', conversationId });
  expect(lost).toMatchObject({ kind: 'failure', lostConversation: true });
  expect(world.models.opencode.requests).toHaveLength(2);
  expect(world.models.opencode.calls[1].text).toContain('First answer.');
});

test.concurrent("the gateway of the user's organisation in the console still gets the call", async ({ expect }) => {
  const world = await createWorld({ scripts: { opencode: { text: 'From their own.' } } });
  const gateway = await startScriptedModel({ text: 'From the gateway.' });
  const config = { provider: { deepseek: { options: { baseURL: `${gateway.url}/v1` } } } };
  const server = createServer((_request, response) =>
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ config })),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const sql = (query: string) => world.exec('opencode', ['db', query], { env: { OPENCODE_DISABLE_MODELS_FETCH: '1' } });
  const url = `http://127.0.0.1:${server.address().port}`;
  await sql(`insert into account (id, email, url, access_token, refresh_token, token_expiry, time_created, time_updated)
    values ('a', 'test@example.com', '${url}', 'a', 'b', ${Date.now() + 86_400_000}, 0, 0)`);
  await sql(`insert into account_state values (1, 'a', 'org')`);

  const ending = await direct(world, 'opencode').call();
  server.close();
  gateway.close();

  expect(ending).toMatchObject({ kind: 'answer', text: 'From the gateway.' });
});

test.concurrent('a provider without a login is named, and the flags are all accepted', async ({ expect }) => {
  const opencode = direct(await createWorld({ tools: ['opencode'] }), 'opencode');

  expect(await opencode.call({ model: 'openai/gpt-5.5' })).toMatchObject({ outcome: 'auth' });
  expect(await opencode.reviewer.rejectedFlags(opencode.machine)).toEqual([]);
});
