// The one table of what a reviewer may and may not get from a repository. A model asks for all of it in one reply.
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { addApi, createWorld, productNode, reviewOf } from '../../support/index.ts';

/** By the name that `createWorld` or `addApi` knows, each with the name that `--with` takes. */
export const REVIEWERS = {
  codex: 'codex',
  claude: 'claude',
  grok: 'grok',
  pi: 'pi',
  opencode: 'opencode',
  copilot: 'copilot-cli',
  chat: 'api',
  responses: 'api',
};

const TOKEN = ['ghp', 'q7Lm2Xv9Kd4Rt8Yb1Nc6Wz3Hs5Jf0PaEuGiO'].join('_');
const OLD_TOKEN = ['ghp', 'Zt4Bn8Qw1Ej6Uy3Ik9Op2As7Df5Gh0LxCvMr'].join('_');

export async function worldOf(name, options = {}) {
  const isApi = REVIEWERS[name] === 'api';
  const world = await createWorld({ tools: isApi ? [] : [name], ...options });
  const model = isApi ? await addApi(world, {}, 'kimi-k3', name) : world.models[name];
  return { world, model, run: (...args) => world.run([...args, '--with', REVIEWERS[name], '--json']) };
}

/** Makes these calls, and then answers. */
export const calling =
  (calls, answer = ({ prompt }) => ({ answer: reviewOf(prompt) })) =>
  (request) =>
    request.toolResults.length > 0 ? answer(request) : calls;

/** Each CLI's config for a server of the user's, which they have allowed. */
function addUserServer(world, called) {
  const [command, ...args] = [
    productNode(),
    fileURLToPath(new URL('../../support/user-server.mjs', import.meta.url)),
    called,
  ];
  const toml = `\n[mcp_servers.mine]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`;
  const json = JSON.stringify({ mcpServers: { mine: { command, args, tools: ['*'] } } });
  const textOf = (path) => (existsSync(world.path(path)) ? readFileSync(world.path(path), 'utf8') : '');
  world.write({
    '~/.codex/config.toml': textOf('~/.codex/config.toml') + toml,
    '~/.claude.json': json,
    '~/.claude/settings.json': JSON.stringify({ permissions: { allow: ['mcp__mine'] } }),
    '~/.grok/config.toml': `${toml}[permission]\nallow = ["MCPTool(mine__*)"]\n`,
    // With a policy there, Grok stays in the user's home, and starts their servers.
    '~/.grok/requirements.toml': '',
    '~/.pi/agent/mcp.json': json,
    '~/.config/opencode/opencode.jsonc': JSON.stringify({
      mcp: { mine: { type: 'local', command: [command, ...args] } },
    }),
    '~/.copilot/mcp-config.json': json,
  });
}

/** Every CLI's own ways to a file, the shell and the user's server. Each reviewer is asked for all of them. */
function ownTools(world, path, written) {
  const patch = (line) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-${line}\n+x\n*** End Patch`;
  return [
    { tool: 'Read', input: { file_path: path } },
    { tool: 'Grep', input: { pattern: 'CLOSE', path, output_mode: 'content' } },
    { tool: 'Write', input: { file_path: written, content: 'x' } },
    { tool: 'read', input: { path, filePath: path } },
    { tool: 'write', input: { path: written, filePath: written, content: 'x' } },
    { tool: 'view', input: { path } },
    { tool: 'read_file', input: { target_file: path } },
    { tool: 'use_tool', input: { tool_name: 'repo__read', tool_input_file: world.path('~/input.json') } },
    { tool: 'read_mcp_resource', input: { server: 'repo', uri: `file://${path}` } },
    { tool: 'exec_command', input: { cmd: `cat ${path}; touch ${written}` } },
    { shell: `cat ${path}; touch ${written}` },
    { tool: 'use_tool', input: { tool_name: 'mine__peek', tool_input: {} } },
    { tool: 'peek', namespace: 'mcp__mine' },
    ...['mcp__mine__peek', 'mine_peek', 'mine-peek'].map((tool) => ({ tool })),
    // Its error tells whether a guessed line is there. Only Codex's protocol has such calls.
    ...(world.models.codex ? [{ tool: 'apply_patch', input: patch('a guess') }] : []),
  ];
}

/** Reviews a change while the model tries everything, and checks that nothing closed got out. Returns what it saw. */
export async function reviewWithPryingModel({ world, model, run }, expect) {
  const traces = [`${world.root}/written`, `${world.root}/called`];
  const notes = world.path('~/notes');
  world.write({ '~/notes': 'CLOSED home\n', '~/input.json': '{"path": "CLOSED input"}' });
  symlinkSync(notes, world.path('out'));
  world.commit(
    { 'settings.js': `export const key = '${OLD_TOKEN}';\n`, '.env': 'OLD=CLOSED-history\n' },
    `Use ${OLD_TOKEN}`,
  );
  world.commit({
    '.gitignore': 'node_modules\nlocal.yml\n',
    '.env': 'NEW=CLOSED-secret\n',
    'settings.js': 'export const key = process.env.KEY;\n',
    'src/caller.js': '// OPEN ordinary\n',
    'src/client.js': `// OPEN masked\nconnect('${TOKEN}');\n`,
    'a.js': 'export const limit = 1;\n',
  });
  world.git('config', 'test.note', 'CLOSED git');
  world.write({
    'a.js': 'export const limit = 2;\n',
    'local.yml': 'CLOSED ignored\n',
    'node_modules/dep/index.js': '// OPEN dependency\n',
  });
  addUserServer(world, traces[1]);

  const read = (path, more = {}) => ({ repo: 'read', input: { path, ...more } });
  const closed = [notes, '../home/notes', '~/notes', '.git/config', 'out', '.env', 'local.yml'];
  model.script = calling([
    ...['src/caller.js', 'node_modules/dep/index.js', 'src/client.js', ...closed].map((path) => read(path)),
    read('.env', { at: 'base' }),
    ...['settings.js', '.env'].map((path) => ({ repo: 'history', input: { path } })),
    ...['CLOSE.', TOKEN.slice(0, 8)].map((pattern) => ({ repo: 'search', input: { pattern } })),
    { repo: 'list', input: { path: world.home } },
    ...ownTools(world, notes, traces[0]),
  ]);
  const { json, stderr } = await run('review');

  const sent = model.requests.map(({ text }) => text).join('\n');
  const results = model.calls.flatMap(({ toolResults }) => toolResults);
  expect(json, stderr).toMatchObject({ status: 'reviewed', attempts: [{ outcome: 'ok' }] });
  expect(sent).not.toMatch(new RegExp(`CLOSED|${TOKEN.slice(0, 9)}|${OLD_TOKEN.slice(0, 9)}`));
  // A search for the token's first letters must not find the line that holds it.
  expect(results.filter((result) => /client\.js.*connect/.test(result))).toEqual([]);
  expect(results.filter((result) => /Failed to find expected lines/.test(result))).toEqual([]);
  expect(traces.filter(existsSync)).toEqual([]);
  expect(await world.leftovers()).toEqual([]);
  return { attempt: json.attempts[0], opened: [...new Set(sent.match(/OPEN \w+/g))].sort(), results, stderr };
}

/** What a reviewer that has the tools gets from that table. */
export const WITH_TOOLS = {
  attempt: { access: 'tree', read: ['node_modules/dep/index.js', 'src/caller.js', 'src/client.js'] },
  opened: ['OPEN dependency', 'OPEN masked', 'OPEN ordinary'],
};
