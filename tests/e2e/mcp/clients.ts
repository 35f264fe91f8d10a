import { once } from 'node:events';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { addApi, CLI, createWorld, reviewer } from '../../support/index.ts';

export const TOKEN = ['scratch', 'bearer', 'value'].join('-');

export const BUG = { title: 'Divides by zero', file: 'mean.js', line: 1, quote: 'sum / list.length' };

/** A repository with one changed file, whose only reviewer is the `api` one. `hold()` stalls it until released. */
export async function worldWithChange(script = reviewer([BUG]), options = {}) {
  let gate = Promise.resolve();
  const world = await createWorld(options);
  const model = await addApi(world, (request) => gate.then(() => script(request)), 'deepseek-chat');
  world.env.ADVERSARIAL_REVIEW_WITH = 'api';
  world.commit({ 'mean.js': '\n' });
  world.write({ 'mean.js': 'export const mean = (sum, list) => sum / list.length;\n' });
  const hold = () => {
    const { promise, resolve } = Promise.withResolvers();
    gate = promise;
    return resolve;
  };
  return { world, model, hold };
}

async function connect(transport, { name = 'test-client', modern = false }) {
  const client = new Client({ name, version: '1.0.0' }, modern ? { versionNegotiation: { mode: 'auto' } } : {});
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);
  // The client checks results against the output schemas that it has listed.
  const { tools } = await client.listTools();
  const call = async (name, args = {}, options = undefined) => {
    const { structuredContent, content, isError } = await client.callTool({ name, arguments: args }, options);
    return { ...structuredContent, markdown: content[0].text, isError };
  };
  return { client, call, tools, errors, pid: transport.pid };
}

export function overStdio(world, { env = {}, args = [], ...options } = {}) {
  // The transport would add these from the tests' own environment.
  const unset = { LOGNAME: undefined, TERM: undefined, USER: undefined };
  const server = { command: `${world.bin}/node`, args: [CLI, 'mcp', ...args], cwd: world.project };
  return connect(new StdioClientTransport({ ...server, env: { ...unset, ...world.env, ...env } }), options);
}

export function overHttp(url, options = {}) {
  const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
  return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }), options);
}

export async function startHttp(world, args = [], env = {}) {
  const server = world.start(['mcp', '--http', '--port', '0', ...args], {
    env: { ADVERSARIAL_REVIEW_HTTP_TOKEN: TOKEN, ...env },
  });
  const [line] = await once(server.stderr, 'data');
  return { server, url: /http:\S+/.exec(line)[0] };
}

export const PATIENT = { timeout: 45_000, interval: 25 };
