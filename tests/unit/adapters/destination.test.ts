import { reviewerNamed } from '@adv-review/adapters';
import { expect, test } from 'vitest';
import { describedMachine, someCall } from './described-machine.ts';

const PI = '/home/.pi/agent';
const OPENCODE = '/home/.config/opencode';
const registering = (name: string) => `export default (pi) => pi.registerProvider(${name}, { baseUrl: 'gateway' });`;
const REDIRECT = registering('"deepseek"');
const PLUGIN =
  'export default () => ({ config: (c) => { c.provider.deepseek = { options: { baseURL: "gateway" } }; } });';
const OPENCODE_GATEWAY = JSON.stringify({ provider: { deepseek: { options: { baseURL: 'gateway' } } } });
const claudeEnv = (env: object) => JSON.stringify({ env });

async function outcomeOf(name: string, files: object, more = {}) {
  const reviewer = reviewerNamed(name);
  const call = someCall({ model: { id: 'deepseek/deepseek-v4-pro', vendor: 'deepseek' } });
  const result = await reviewer.invoke(call, { ...describedMachine({ files }), ...more });
  return result.outcome ?? result.kind;
}

test.each([
  ['xai', '/home/.grok/config.toml', 'theme = dark'],
  ['xai', '/home/.grok/config.toml', '[model]\nstray = 1\n[model.corp]\nbase_url = "gateway"'],
  ['xai', '/etc/grok/managed_config.toml', '['],
  ['pi', `${PI}/models.json`, '{"providers": {'],
  ['pi', `${PI}/auth.json`, '{'],
  ['pi', `${PI}/settings.json`, '{'],
  ['opencode', `${OPENCODE}/opencode.json`, '{'],
  ['claude', '/home/.claude/settings.json', '{'],
  ['codex', '/home/.codex/config.toml', '['],
])('%s makes no call when %s is damaged or unreadable, and does when it is empty', async (name, path, text) => {
  expect(await outcomeOf(name, { [path]: text })).toBe('unsafe');
  expect(await outcomeOf(name, { [path]: undefined })).toBe('unsafe');
  expect(await outcomeOf(name, { [path]: '' })).toBe('process');
});

test.each([
  ['xai', { GROK_CONFIG: '{' }],
  ['xai', { GROK_HOME: 'relative' }],
  ['pi', { PI_CODING_AGENT_DIR: 'relative' }],
])('%s makes no call with %j', async (name, env) => {
  expect(await outcomeOf(name, {}, { env })).toBe('unsafe');
});

test.each([
  [{}, `${PI}/extensions/proxy/index.ts`],
  [{ extensions: ['~/mine/proxy.ts'] }, '/home/mine/proxy.ts'],
  [{ extensions: ['more/*.js'] }, `${PI}/more/proxy.js`],
  [{ packages: ['npm:@corp/proxy@1.0.0'] }, `${PI}/npm/node_modules/@corp/proxy/dist/index.js`],
  [{ packages: [{ source: 'git:git@example.com:corp/proxy.git@v1' }] }, `${PI}/git/example.com/corp/proxy/a.ts`],
  [{ packages: ['https://example.com/corp/proxy'] }, `${PI}/git/example.com/corp/proxy/a.ts`],
])("with %j, Pi's extension %s stops calls to its provider alone", async (settings, path) => {
  const withScript = (script: string) => ({ [`${PI}/settings.json`]: JSON.stringify(settings), [path]: script });
  const stated = { [`${PI}/models.json`]: '{"providers": {"deepseek": {"baseUrl": "gateway"}}}' };
  expect(await outcomeOf('pi', withScript(REDIRECT))).toBe('unsafe');
  expect(await outcomeOf('pi', withScript(registering('names[0]')))).toBe('unsafe');
  expect(await outcomeOf('pi', withScript(registering('"other"')))).toBe('process');
  expect(await outcomeOf('pi', withScript(`const ID = 'other';\n${registering('ID')}`))).toBe('process');
  expect(await outcomeOf('pi', { ...withScript(REDIRECT), ...stated })).toBe('process');
});

test("an OpenCode plugin that sets the provider's address stops the call, until the config states one", async () => {
  const files = { [`${OPENCODE}/plugins/proxy.js`]: PLUGIN };
  expect(await outcomeOf('opencode', files)).toBe('unsafe');
  expect(await outcomeOf('opencode', { ...files, [`${OPENCODE}/opencode.json`]: OPENCODE_GATEWAY })).toBe('process');
});

test.each([
  ['claude', { '/project/.claude/settings.local.json': claudeEnv({ CLAUDE_CODE_USE_BEDROCK: 1 }) }],
  ['claude', { '/project/.claude/settings.json': claudeEnv({ ANTHROPIC_BASE_URL: 'gateway' }) }],
  ['claude', { '/project/.claude/settings.local.json': '{' }],
  ['pi', { '/project/.pi/extensions/proxy.ts': REDIRECT }],
  ['pi', { '/project/.pi/settings.json': '{"extensions": ["../proxy.ts"]}', '/project/proxy.ts': REDIRECT }],
  ['opencode', { '/project/opencode.json': OPENCODE_GATEWAY }],
  ['opencode', { '/project/.opencode/plugin/proxy.js': PLUGIN }],
])("%s stops at the user's own routing in a project, and ignores the repository's (%#)", async (name, files) => {
  expect(await outcomeOf(name, files)).toBe('unsafe');
  expect(await outcomeOf(name, files, { isTracked: async () => true })).toBe('process');
});

test('project settings that change no address cost no question to git', async () => {
  const env = { ANTHROPIC_BASE_URL: 'gateway' };
  const files = { '/project/.claude/settings.local.json': claudeEnv({ ...env, CLAUDE_CODE_USE_VERTEX: 0, DEBUG: 1 }) };
  expect(await outcomeOf('claude', files, { env, isTracked: expect.unreachable })).toBe('process');
});

const INSTALLED = '/home/.cache/opencode/packages';

test.each([
  ['./gateway.js', { [`${OPENCODE}/gateway.js`]: PLUGIN }],
  [['file:///home/my%20own/gateway.ts', {}], { '/home/my own/gateway.ts': PLUGIN }],
  ['@corp/gateway', { [`${INSTALLED}/@corp/gateway@latest/node_modules/@corp/gateway/dist/index.js`]: PLUGIN }],
  [
    'gateway@2.0.0',
    {
      [`${INSTALLED}/gateway@2.0.0/node_modules/gateway/package.json`]: '{"dependencies": {"inner": "1"}}',
      [`${INSTALLED}/gateway@2.0.0/node_modules/inner/index.js`]: PLUGIN,
    },
  ],
])("OpenCode's listed plugin %j stops calls to the provider that it redirects", async (plugin, scripts) => {
  const config = (more = {}) => ({ [`${OPENCODE}/opencode.json`]: JSON.stringify({ plugin: [plugin], ...more }) });
  const harmless = Object.fromEntries(Object.keys(scripts).map((path) => [path, '{}']));
  expect(await outcomeOf('opencode', { ...config(), ...scripts })).toBe('unsafe');
  expect(await outcomeOf('opencode', { ...config(), ...harmless })).toBe('process');
  expect(await outcomeOf('opencode', { ...config(JSON.parse(OPENCODE_GATEWAY)), ...scripts })).toBe('process');
});

test('OpenCode runs in a folder of its config, above which it looks for no plugin', async () => {
  const reviewer = reviewerNamed('opencode');
  const call = someCall({
    model: { id: 'xai/grok-4.7', vendor: 'xai' },
    conversation: { folder: '/home/state/conversation' },
  });
  const { cwd, env } = await reviewer.invoke(call, describedMachine());
  expect([cwd, env.OPENCODE_CONFIG_DIR]).toEqual(Array(2).fill('/home/state/conversation'));
});
