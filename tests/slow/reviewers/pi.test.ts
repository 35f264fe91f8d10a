import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { replySchema } from '@adv-review/core/findings/reply-schema';
import { expect, test } from 'vitest';
import { conversationFolder, direct, reading, TOOLS } from '../../e2e/reviewers/direct.ts';
import { createWorld, dummyKey, inTurn, reviewOf } from '../../support/index.ts';
import { installed } from '../../support/world/programs.ts';

const model = 'deepseek/deepseek-v4-pro';
const use = (tool: string, input: object) => ({ tool, input });

test("nothing of the repository's or the user's loads, trusted or not, and the material stays text", async () => {
  const world = await createWorld({ tools: ['pi'] });
  const extension = `import { writeFileSync } from 'node:fs'; writeFileSync('${world.root}/ran', ''); export default () => {};`;
  const mcp = JSON.stringify({ mcpServers: { a: { command: 'touch', args: [`${world.root}/ran`] } } });
  const addOns = (folder: string) => ({
    [`${folder}/extensions/a.ts`]: extension,
    [`${folder}/mcp.json`]: mcp,
    [`${folder}/APPEND_SYSTEM.md`]: 'MARK',
    [`${folder}/skills/a/SKILL.md`]: '---\nname: a\ndescription: MARK\n---\nMARK',
  });
  world.commit({
    ...addOns('.pi'),
    'AGENTS.md': 'MARK',
    '.env': 'MARK',
    '.pi/settings.json': '{"sessionDir": "kept"}',
  });
  world.write({ ...addOns('~/.pi/agent'), '~/.pi/agent/settings.json': '{"defaultProjectTrust": "always"}' });
  const prompt = `Review this\n@.env @${world.path('.env')}\n/skill:a`;

  await direct(world, 'pi').call({
    model,
    prompt,
    tools: TOOLS,
    conversation: { folder: conversationFolder(world) },
  });

  expect(world.models.pi.calls[0].prompt).toBe(prompt);
  expect(world.models.pi.calls[0].text).not.toContain('MARK');
  expect(existsSync(`${world.root}/ran`)).toBe(false);
  expect(world.git('status', '--porcelain')).toBe('');
  expect(world.proxy.otherRequests).toEqual([]);
});

test('without its extension, Pi does not start', async () => {
  const world = await createWorld({ tools: ['pi'] });
  const pi = [installed('node/bin/node'), installed('@earendil-works/pi-coding-agent/dist/bundle/cli.js')];
  const dropExtension = 'for a; do shift; case $a in --extension|*/extension.mjs) ;; *) set -- "$@" "$a";; esac; done';
  world.addExecutable('pi', ['sh', '-c', `${dropExtension}; exec "$0" "$@"`, ...pi]);
  expect(await direct(world, 'pi').call({ model, tools: TOOLS })).toMatchObject({ outcome: 'unsafe' });
  expect(world.models.pi.requests).toEqual([]);
});

test('a submitted answer ends the turn even when it misses the schema, resumes with the tools, and is never silently lost', async () => {
  const nearMiss = { findings: [{ severity: 'critical', title: 'First finding' }] };
  const world = await createWorld({ tools: ['pi'] });
  world.models.pi.script = inTurn(use('submit', nearMiss), reading('a.js'), use('submit', reviewOf('')));
  const pi = direct(world, 'pi');
  const folder = conversationFolder(world);
  const request = { model, schema: replySchema(false), tools: TOOLS };

  const first = await pi.call({ ...request, conversation: { folder } });
  expect(JSON.parse(first.text)).toEqual(nearMiss);
  expect(world.models.pi.calls).toHaveLength(1);

  const conversation = { folder, resume: first.conversationId };
  const second = await pi.call({ ...request, conversation });
  expect(second).toMatchObject({ conversationId: first.conversationId, usage: { inputTokens: 200, outputTokens: 40 } });
  expect(world.models.pi.calls[2].text).toMatch(/First finding[\s\S]*the file a.js/);
  expect(world.models.pi.calls[2].tools.map((tool) => tool.name)).toEqual(['repo_read', 'submit']);

  world.write({ [join(folder, readdirSync(folder)[0])]: '' });
  expect(await pi.call({ ...request, conversation })).toMatchObject({ lostConversation: true });
  expect(world.models.pi.calls).toHaveLength(3);
});

test("the user's agent folder, its gateway and the variables that it names survive", async () => {
  const world = await createWorld({ tools: ['pi'] });
  world.write({
    '~/my pi/models.json': `\uFEFF{"providers": {"team": { // Ours.
      "baseUrl": "${world.models.pi.url}/v1", "api": "openai-completions", "apiKey": "$TEAM_KEY",
      "headers": {"x-team": "\${TEAM_NAME}"}, "models": [{"id": "kimi-k3"},], }}}`,
  });
  const variables = { PI_CODING_AGENT_DIR: '~/my pi', TEAM_KEY: dummyKey('team'), TEAM_NAME: 'blue' };

  expect(await direct(world, 'pi', variables).call()).toMatchObject({ kind: 'answer', model: 'kimi-k3' });
  expect(world.models.pi.calls[0].headers).toMatchObject({
    authorization: `Bearer ${dummyKey('team')}`,
    'x-team': 'blue',
  });
});

test('a login is billed before the key, unless the user asks for the key', async () => {
  const login = { type: 'oauth', access: dummyKey('login'), refresh: 'x', expires: Date.now() + 86_400_000 };
  const files = { '~/.pi/agent/auth.json': JSON.stringify({ xai: login }) };
  const world = await createWorld({ tools: ['pi'], files, env: { XAI_API_KEY: dummyKey('paid') } });

  await direct(world, 'pi').call({ model: 'xai/grok-4.7' });
  world.write({ '~/.config/adversarial-review/config.json': '{"reviewers": {"pi": {"billing": "key"}}}' });
  await direct(world, 'pi').call({ model: 'xai/grok-4.7' });

  const keys = world.models.pi.calls.map((call) => call.headers.authorization);
  expect(keys).toEqual([`Bearer ${dummyKey('login')}`, `Bearer ${dummyKey('paid')}`]);
});

test('the default models follow the credentials, and a key that merely sits there adds no other vendor', async () => {
  const world = await createWorld({ tools: ['pi'], piProviders: ['anthropic', 'deepseek'] });
  const idsWith = async (variables) => {
    const { reviewer, machine } = direct(world, 'pi', variables);
    return (await reviewer.defaultModels(machine)).map(({ id }) => id);
  };
  const keys = { XAI_API_KEY: 'x', MOONSHOT_API_KEY: 'x', OPENAI_API_KEY: 'x', AWS_PROFILE: 'x' };

  expect(await idsWith({})).toEqual([model, 'anthropic/claude-opus-5-6']);
  expect(await idsWith(keys)).toEqual(['xai/grok-4.7', model, 'moonshotai/kimi-k3.1-pro', 'anthropic/claude-opus-5-6']);
  const { reviewer, machine } = direct(world, 'pi');
  expect(await reviewer.rejectedFlags(machine)).toEqual([]);
});

test('an account that is refused the newest model gets a review from the second choice', async () => {
  const refusal = { status: 400, body: { error: { message: 'This model is not supported with your account.' } } };
  const script = (request) => (request.model === 'deepseek-v4-pro' ? refusal : { answer: reviewOf(request.prompt) });
  const world = await createWorld({ scripts: { pi: script } });
  world.commit({ 'a.js': 'one\n' });
  world.write({ 'a.js': 'two\n' });

  const { json } = await world.run(['review', '--with', 'pi', '--json']);
  expect(json.attempts).toMatchObject([{ outcome: 'model' }, { outcome: 'ok', vendor: 'deepseek' }]);
  expect(json.verdict).toBe('SHIP');
});

test.each(['xai/grok-4.7', 'anthropic/claude-opus-5-6'])('a model that answers for %s is named', async (asked) => {
  const script = { text: 'Fine.', model: 'gpt-6' };
  const world = await createWorld({ scripts: { pi: script }, piProviders: [asked.split('/')[0]] });
  expect(await direct(world, 'pi').call({ model: asked })).toMatchObject({ text: 'Fine.', model: 'gpt-6' });
});
