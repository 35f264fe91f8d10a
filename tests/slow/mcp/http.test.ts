import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { overHttp, PATIENT, startHttp, TOKEN, worldWithChange } from '../../e2e/mcp/clients.ts';

const { world, model, hold } = await worldWithChange();
// As if Claude Code, pointed at another vendor's model, had started the server.
const traces = { CLAUDECODE: '1', ANTHROPIC_MODEL: 'kimi-k2', PI_MODEL: 'grok-4', ADVERSARIAL_REVIEW_HOST: 'grok' };
const { url, server } = await startHttp(world, ['--allow-host', 'review.test'], traces);

const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
});

async function statusOf(headers, body = INITIALIZE, path = '/mcp') {
  const usual = {
    authorization: `Bearer ${TOKEN}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const sent = request(new URL(path, url), {
    method: 'POST',
    headers: JSON.parse(JSON.stringify({ ...usual, ...headers })),
    agent: false,
  });
  const [response] = await once(sent.on('error', () => {}).end(body), 'response');
  response.destroy();
  return response.statusCode;
}

test('it does not start without a token, a free port or a root that exists', async () => {
  const env = { ADVERSARIAL_REVIEW_HTTP_TOKEN: TOKEN };
  const cases = [
    [['--http', '--port', '0'], {}, 'ADVERSARIAL_REVIEW_HTTP_TOKEN'],
    [['--http', '--port', new URL(url).port], env, 'EADDRINUSE'],
    [['--http', '--port', '0', '--root', 'nowhere'], env, 'nowhere'],
    [['--port', '0'], env, '--http'],
  ];
  for (const [args, env, cause] of cases) {
    expect(await world.run(['mcp', ...args], { env })).toMatchObject({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
});

test('bad requests are refused, and the server keeps serving', async () => {
  expect(new URL(url).hostname).toBe('127.0.0.1');
  expect(await statusOf({ authorization: undefined })).toBe(401);
  expect(await statusOf({ authorization: `Bearer ${TOKEN}x` })).toBe(401);
  expect(await statusOf({ origin: 'https://other.test' })).toBe(403);
  expect(await statusOf({ origin: 'null' })).toBe(403);
  expect(await statusOf({ host: 'other.test' })).toBe(403);
  expect(await statusOf({}, INITIALIZE, '/other')).toBe(404);
  expect(await statusOf({ 'mcp-session-id': 'ended' })).toBe(404);
  expect(await statusOf({}, '{"jsonrpc":')).toBe(400);
  const oversized = INITIALIZE + ' '.repeat(4 * 2 ** 20);
  expect(await statusOf({}, oversized)).toBe(413);
  expect(await statusOf({ 'transfer-encoding': 'chunked' }, oversized)).toBe(413);
  expect(await statusOf({ host: 'review.test', origin: 'https://review.test' })).toBe(200);
});

test.each([
  ['claude-code', false, { host: 'claude', author: ['anthropic'] }],
  ['codex-mcp-client', true, { host: 'codex', author: ['openai'] }],
  ['pi', false, { host: 'pi', author: [], independent: null }],
  ['some-editor', true, { host: 'unknown', author: [], independent: null }],
])('only its own name says who %s is (2026 protocol: %s)', async (name, modern, identity) => {
  const { call, client } = await overHttp(url, { name, modern });
  expect(client.getNegotiatedProtocolVersion()).toMatch(modern ? /^2026/ : /^2025/);
  expect(await call('review', { text: `A plan by ${name}.` })).toMatchObject({ status: 'reviewed', ...identity });
  await client.close();
});

test('no path or run outside the roots can be reached', async () => {
  world.write({ '~/plan.md': 'OUTSIDE plan', '../project-two/plan.md': 'OUTSIDE plan', 'src/plan.md': 'Plan' });
  symlinkSync(world.home, world.path('door'));
  symlinkSync(world.path('~/plan.md'), world.path('link.md'));
  const { call, client } = await overHttp(url);
  const refusal = { status: 'failed', isError: true, error: expect.stringContaining('outside') };
  for (const args of [
    { cwd: world.home, file: 'plan.md' },
    { cwd: '../project-two', file: 'plan.md' },
    { cwd: 'door', file: 'plan.md' },
    { file: world.path('~/plan.md') },
    { file: '../home/plan.md' },
    { file: 'link.md' },
    { file: 'door/plan.md' },
    { file: 'door/missing.md' },
    { against: 'link.md' },
  ]) {
    expect(await call('review', args)).toMatchObject(refusal);
    expect(await call('review', { ...args, dry_run: true })).toMatchObject({ isError: true });
  }
  expect(await call('ask', { cwd: world.home, text: 'What is here?' })).toMatchObject(refusal);
  expect(await call('job_status', { cwd: world.home })).toMatchObject(refusal);

  const { id } = (await world.run(['review', '-', '--json'], { cwd: world.home, input: 'Plan: elsewhere' })).json;
  for (const tool of ['job_status', 'cancel', 'cross_validate']) {
    expect(await call(tool, { id })).toMatchObject({ id: '', findings: [], error: expect.stringContaining('no run') });
  }

  const narrow = await overHttp((await startHttp(world, ['--root', 'src'])).url);
  expect(await narrow.call('review', { file: 'plan.md' })).toMatchObject(refusal);
  expect(await call('review', { cwd: 'src', file: 'plan.md', dry_run: true })).toMatchObject({ calls: 1 });
  expect(model.calls.some(({ text }) => text.includes('OUTSIDE'))).toBe(false);
  await Promise.all([client.close(), narrow.client.close()]);
});

test.each([false, true])('a cancelled request leaves its run going (2026 protocol: %s)', async (modern) => {
  const release = hold();
  const { call, client } = await overHttp(url, { modern });
  const cancelling = new AbortController();
  const text = `Plan: give up, ${modern}.`;
  call('review', { text }, { signal: cancelling.signal }).catch(() => {});
  await expect.poll(() => model.calls.at(-1).prompt, PATIENT).toContain(text);
  cancelling.abort();
  expect(await call('job_status', { wait_seconds: 0.3 })).toMatchObject({ status: 'running' });
  release();
  expect(await call('job_status')).toMatchObject({ status: 'reviewed' });
  await client.close();
});

test('a worker gets no token, and outlives a server that is stopped in the middle of its call', async () => {
  const release = hold();
  const { call } = await overHttp(url, { modern: true });
  call('review', { text: 'Plan: restart.' }).catch(() => {});
  await expect.poll(() => model.calls.at(-1).prompt, PATIENT).toContain('Plan: restart.');
  if (process.platform === 'linux') {
    const workers = world.processes().filter(({ command }) => command.includes('worker.cjs'));
    expect(workers.map(({ pid }) => readFileSync(`/proc/${pid}/environ`).includes(TOKEN))).toEqual([false]);
  }
  server.kill('SIGTERM');
  expect(await server).toMatchObject({ exitCode: 0, stdout: '' });
  release();
  expect((await world.run(['result', '--wait', '30s', '--json'])).json.status).toBe('reviewed');
});
