import { identify, isIndependent } from '@adv-review/core/reviewers/host/authors';
import { detectHost, hostOfProcess } from '@adv-review/core/reviewers/host/detect';
import { blameSandbox, depthOf } from '@adv-review/core/reviewers/installation/guards';
import { expect, test } from 'vitest';

const authorsOf = (host, env = {}, { author, signatures, markers = {}, artifact = 'code' } = {}) =>
  identify({ host, markers }, { artifact, signatures }, { author, reviewers: {} }, env).authors;

test.for([
  [{ CLAUDECODE: '1' }, 'claude'],
  [{ CODEX_THREAD_ID: 't', GROK_HOME: '/x', CODEX_HOME: '/y' }, 'codex'],
  [{ GROK_AGENT: '1' }, 'grok'],
  [{ PI_CODING_AGENT: 'true' }, 'pi'],
  [{ ANTIGRAVITY_AGENT: '1' }, 'antigravity'],
  [{ COPILOT_CLI: '1', COPILOT_HOME: '/x' }, 'copilot'],
  [{ GEMINI_CLI: '1' }, 'gemini'],
  [{ OPENCODE: '1', AGENT: '1' }, 'opencode'],
  [{ CURSOR_AGENT: '1' }, 'cursor'],
  [{ CLAUDECODE: '1', CURSOR_TRACE_ID: 't', GEMINI_API_KEY: 'k' }, 'claude'],
])('the markers %o mean %s', async ([env, host]) => {
  expect(await detectHost(undefined, { env })).toMatchObject({ host, source: 'environment' });
  expect((await detectHost('unknown', { env })).host).toBe('unknown');
});

test.for([
  ['codex-mcp-client', 'codex'],
  ['copilot-cli', 'copilot'],
  ['gemini-cli-mcp-client', 'gemini'],
  ['opencode', 'opencode'],
  ['cursor-vscode', 'cursor'],
  ['some-proxy', 'claude'],
])('the MCP client %s, started by Claude Code, is %s', async ([client, host]) => {
  expect((await detectHost(undefined, { env: { CLAUDECODE: '1' }, client })).host).toBe(host);
});

test.for([
  ['claude.exe', '/opt/bin/claude -p hi', 'claude'],
  ['2.1.358', 'claude --resume', 'claude'],
  ['node', 'node /usr/lib/node_modules/@openai/codex/bin/codex.js exec', 'codex'],
  ['grok-1.0.41', '/home/a b/.grok/bin/grok', 'grok'],
  ['node', 'pi', 'pi'],
  ['MainThread', 'copilot -p hi', 'copilot'],
  ['node', '/usr/bin/node --max-old-space-size=8000 /usr/bin/gemini -p hi', 'gemini'],
  ['.opencode', '/usr/lib/node_modules/opencode-ai/bin/.opencode run', 'opencode'],
  ['node', '/u/bin/agent --use-system-ca /u/share/cursor-agent/versions/2026.10.22/index.js', 'cursor'],
  ['cursor', '/usr/share/cursor/cursor --type=utility', undefined],
  ['agent', 'agent start', undefined],
  ['vim', 'vim claude', undefined],
  ['bash', 'bash -c codex', undefined],
  ['pip', 'pip install grok', undefined],
])('the process %s (%s) is %s', ([name, cmd, host]) => {
  expect(hostOfProcess({ name, cmd })?.name).toBe(host);
});

test('the author is the vendor of the model, not of the tool', () => {
  expect(authorsOf('claude')).toEqual(['anthropic']);
  expect(authorsOf('claude', { ANTHROPIC_MODEL: 'kimi-k3' })).toEqual(['moonshot']);
  expect(authorsOf('claude', { ANTHROPIC_MODEL: 'opus', ANTHROPIC_DEFAULT_OPUS_MODEL: 'glm-5' })).toEqual(['zai']);
  expect(authorsOf('claude', { ANTHROPIC_MODEL: 'opusplan', ANTHROPIC_DEFAULT_OPUS_MODEL: 'glm-5' })).toEqual([
    'zai',
    'anthropic',
  ]);
  expect(authorsOf('claude', { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'deepseek-flash' })).toEqual(['anthropic', 'deepseek']);
  expect(authorsOf('pi', { PI_PROVIDER: 'openrouter', PI_MODEL: 'x-ai/grok-4.7' })).toEqual(['xai']);
  expect(authorsOf('pi', { PI_PROVIDER: 'kimi-coding', PI_MODEL: 'k3' })).toEqual(['moonshot']);
  expect(authorsOf('unknown', {}, { markers: { codex: [], claude: [] } })).toEqual(['openai', 'anthropic']);
});

test('--author replaces the host, by artifact if so configured, and a typo is an error', () => {
  expect(authorsOf('codex', {}, { author: ['grok', 'claude-opus-5', 'google'] })).toEqual([
    'xai',
    'anthropic',
    'google',
  ]);
  expect(authorsOf('codex', {}, { author: ['user'] })).toEqual([]);
  expect(authorsOf('codex', {}, { author: { code: ['grok'] } })).toEqual(['xai']);
  expect(authorsOf('codex', {}, { author: { code: ['grok'] }, artifact: 'plan' })).toEqual(['openai']);
  expect(() => authorsOf('codex', {}, { author: ['cluade'] })).toThrow(/Did you mean claude/);
  expect(() => authorsOf('codex', {}, { author: ['pi'] })).toThrow(/name the model/);
});

test.for(
  Object.entries({
    anthropic: [
      'Claude',
      'Claude Sonnet 4.6',
      'github-copilot/claude-opus-5',
      'sonnet-4.5-thinking',
      "Anthropic's assistant",
    ],
    openai: ['GPT-5.5', 'ChatGPT', 'o4 mini', 'OpenAI o3', 'GitHub Copilot (GPT 5 mini)', 'Raptor mini', 'Open AI'],
    google: ['Gemini', 'Gemini 3 Pro', 'a large language model trained by Google.', 'DeepMind'],
    xai: ['Grok Code Fast 1', 'x.ai', 'opencode/grok-code'],
    moonshot: ['Kimi K2.5', 'Moonshot AI'],
    alibaba: ['Qwen3 Coder', 'Alibaba Cloud'],
    zai: ['ChatGLM', 'GLM-5', 'Z.ai', 'Zhipu AI'],
    microsoft: ['MAI-Code-1', 'Phi 4'],
    amazon: ['Nova Pro'],
    meta: ['Muse Spark', 'Meta AI'],
    anysphere: ['Composer', 'composer-2-fast'],
  }),
)('%s is known by the names that its models give', ([vendor, names]) => {
  expect(names.flatMap((name) => authorsOf('cursor', {}, { author: [name] }))).toEqual(names.map(() => vendor));
});

test.for(['copilot', 'opencode', 'cursor', 'Auto', 'opencode/big-pickle'])('%s names no vendor', (name) => {
  expect(() => authorsOf('unknown', {}, { author: [name] })).toThrow(/cannot tell the vendor/);
});

test('agents sign commits, and people who share their names do not', () => {
  const signers = (...names) => authorsOf('unknown', {}, { signatures: names.map((name) => ({ name, lines: 1 })) });
  expect(signers('Claude Opus 5 <noreply@anthropic.com>', 'gemini-code-assist[bot] <a@b.example>')).toEqual([
    'anthropic',
    'google',
  ]);
  expect(signers('Claude Example <claude@example.com>', 'Gemma Example <1+g@users.noreply.example.com>')).toEqual([]);
  expect(signers('Ernie <e@example.com>', 'Mai-Ling <m@example.com>', 'Nova <n@example.com>')).toEqual([]);
});

test('independence is claimed only where it is known', () => {
  const claude = { authors: ['anthropic'], known: true };
  expect([['openai'], ['openai', 'anthropic'], ['unknown'], []].map((who) => isIndependent(claude, who))).toEqual([
    true,
    false,
    null,
    null,
  ]);
  expect(isIndependent({ authors: [], known: false }, ['openai'])).toBe(null);
  expect(isIndependent({ authors: [], known: true }, ['unknown'])).toBe(true);
});

test('a depth that cannot be read counts as inside a reviewer', () => {
  expect([undefined, '', '0', '2', 'x', '-1'].map((value) => depthOf({ ADVERSARIAL_REVIEW_DEPTH: value }))).toEqual([
    0, 0, 0, 2, 1, 1,
  ]);
});

test.each([
  ['crashed', 'EROFS: read-only file system, mkdir', { CLAUDECODE: '1' }, /dangerouslyDisableSandbox/],
  [
    'crashed',
    'failed to initialize in-process app-server client: Operation not permitted',
    { CODEX_CI: '1' },
    /require_escalated/,
  ],
  ['crashed', 'EPERM: operation not permitted, mkdir', { SANDBOX_RUNTIME: '1' }, /dangerouslyDisableSandbox/],
  ['auth', '403 Connection blocked by network allowlist', { SANDBOX_RUNTIME: '1' }, /dangerouslyDisableSandbox/],
  ['crashed', 'EACCES: permission denied, mkdir', { CLAUDECODE: '1' }, undefined],
  ['unavailable', 'API Error: 500', { SANDBOX_RUNTIME: '1' }, undefined],
  ['unavailable', 'error sending request', { CODEX_SANDBOX_NETWORK_DISABLED: '1' }, undefined],
])('%s with %j under %j is blamed on a sandbox only where that fits', (outcome, message, env, fix) => {
  const blamed = blameSandbox({ kind: 'failure', outcome, message }, env);
  expect(blamed).toEqual(fix && expect.objectContaining({ outcome: 'sandbox', fix: expect.stringMatching(fix) }));
});
