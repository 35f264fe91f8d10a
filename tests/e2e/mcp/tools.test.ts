import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { reviewer } from '../../support/index.ts';
import { BUG, overStdio, PATIENT, worldWithChange } from './clients.ts';

const { world, model, hold } = await worldWithChange((request) => {
  if (request.prompt.includes('NOBODY-HOME')) return { status: 404 };
  return request.prompt.includes('rcpt-') ? reviewer([BUG])(request) : { text: 'Use a median.' };
});
const mcp = await overStdio(world, { name: 'codex-mcp-client', env: { ADVERSARIAL_REVIEW_HOST: undefined } });

afterAll(() => mcp.client.close());

test('the seven tools have strict inputs, outputs and annotations, in a small listing', () => {
  const readOnly = Object.fromEntries(mcp.tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]));
  expect(readOnly).toEqual({
    review: true,
    check: true,
    cross_validate: false,
    ask: true,
    job_status: true,
    cancel: false,
    doctor: true,
  });
  for (const { inputSchema, outputSchema } of mcp.tools) {
    expect(inputSchema.additionalProperties).toBe(false);
    expect(outputSchema.required.length).toBeGreaterThan(0);
  }
  expect(JSON.stringify(mcp.tools).length).toBeLessThan(9500);
});

test.each(['review', 'ask'])(
  '%s takes every option of its command that is not about printing or writing',
  async (name) => {
    const { stdout } = await world.run([name, '--help']);
    const flags = [...stdout.matchAll(/^ +--([a-z-]+) {2}/gm)].map(([, flag]) => flag.replace('-', '_'));
    const { properties } = mcp.tools.find((tool) => tool.name === name).inputSchema;
    const leftOut = ['version', 'format', 'json', 'fail_on', 'stdin', 'write', 'artifact'];
    expect(flags).toContain('with');
    expect(flags.filter((flag) => !properties[flag] && !leftOut.includes(flag))).toEqual([]);
  },
);

test('a review returns inline with progress, a repeat calls no model, and the repository is untouched', async () => {
  const progress = [];
  const first = await mcp.call('review', { cwd: world.project }, { onprogress: (event) => progress.push(event) });
  expect(first).toMatchObject({
    status: 'reviewed',
    verdict: 'REVIEW_NEEDED',
    host: 'codex',
    independent: true,
    isError: false,
  });
  expect(first.findings).toMatchObject([{ title: BUG.title, evidence: 'verified' }]);
  expect(first.markdown).toContain(BUG.title);
  expect(progress.map((event) => event.progress)).toEqual(progress.map((_, index) => index + 1));
  expect(progress.some(({ message }) => message.includes(first.id))).toBe(true);

  expect(await mcp.call('review', { wait_seconds: 0 })).toMatchObject({ cached: true, verdict: 'REVIEW_NEEDED' });
  expect(await mcp.call('review', { dry_run: true })).toMatchObject({ status: 'dry-run', verdict: null, calls: 0 });
  expect(await mcp.call('review', { dry_run: true, fresh: true })).toMatchObject({ calls: 1 });
  expect(await mcp.call('check')).toMatchObject({
    verdict: 'REVIEW_NEEDED',
    next: expect.stringContaining('call review'),
  });
  expect(model.calls).toHaveLength(1);
  expect(await mcp.call('review', { with: 'api:kimi-k2' })).not.toHaveProperty('cached');
  expect(model.calls).toHaveLength(2);
  expect(world.git('status', '--porcelain', '--ignored')).toBe(' M mean.js');
});

test('a blind review gives its brief at once, and is merged without a shell or a file', async () => {
  const release = hold();
  const blind = await mcp.call('review', { blind: true, focus: 'arithmetic' });
  const { id } = blind;
  expect(blind).toMatchObject({ status: 'running', findings: [], next: expect.stringContaining('cross_validate') });
  expect(blind.markdown).toContain(blind.brief.trim());
  const early = await mcp.call('cross_validate', { id, findings: [{ ...BUG, severity: 'P0' }], wait_seconds: 0 });
  expect(early).toMatchObject({ status: 'running', next: expect.stringContaining('cross_validate') });
  release();

  const sealed = await mcp.call('job_status', { id });
  expect(sealed).toMatchObject({ status: 'reviewed', verdict: null, findings: [] });
  expect(sealed.markdown).not.toMatch(/Divides|no findings/);
  const merged = await mcp.call('cross_validate', { id });
  expect(merged).toMatchObject({ verdict: 'DO_NOT_MERGE', findings: [{ origin: 'cross-validated' }] });
  const corrected = await mcp.call('cross_validate', { id, findings: [], same: [['f0', 'f1']], distinct: null });
  expect(corrected.markdown).not.toContain('already sealed');
  const again = await mcp.call('cross_validate', { id, findings: [] });
  expect(again.isError).toBe(true);
  for (const { markdown } of [blind, early, sealed, merged, again])
    expect(markdown).not.toMatch(/adv-review |findings\.json/);
});

test('a degraded review and bad input are errors with no verdict', async () => {
  const degraded = await mcp.call('review', { text: 'NOBODY-HOME', with: 'api:kimi-gone' });
  expect(degraded).toMatchObject({ status: 'degraded', verdict: null, isError: true, brief: expect.any(String) });
  expect(degraded.markdown).toMatch(/^⚠️ DEGRADED MODE/);
  expect(degraded.markdown).not.toMatch(/adv-review |--with/);

  for (const [tool, args, cause] of [
    ['review', { file: 'missing.md' }, 'missing.md'],
    ['review', { file: '.' }, 'regular file'],
    ['review', { cwd: 'nowhere' }, 'nowhere'],
    ['review', { cwd: world.home }, 'cwd'],
    ['review', { staged: true, base: 'main' }, 'staged and base'],
    ['job_status', { id: '../elsewhere' }, 'no run'],
    ['cancel', { id: 'r00000000-0000' }, 'no run'],
  ]) {
    const error = expect.stringContaining(cause);
    expect(await mcp.call(tool, args)).toMatchObject({ status: 'failed', verdict: null, isError: true, error });
  }
  for (const [tool, args, cause] of [
    ['ask', { text: 'Fix it', write: true }, 'write'],
    ['review', { wait_seconds: 'soon' }, 'expected number'],
    ['cross_validate', { id: 'x', file: 'findings.json' }, 'file'],
  ]) {
    expect(await mcp.call(tool, args)).toEqual({ isError: true, markdown: expect.stringContaining(cause) });
  }
});

test('a call that fills in every option reviews what it names, and a name is never taken for a mark', async () => {
  const { properties } = mcp.tools.find(({ name }) => name === 'review').inputSchema;
  const filled = (mark) => Object.fromEntries(Object.keys(properties).map((key) => [key, mark]));
  const target = async (args) => {
    const { target, markdown } = await mcp.call('review', { ...args, dry_run: 'true' });
    return target ?? markdown;
  };
  const usual = await target({});
  expect(usual).toContain('uncommitted work');
  for (const mark of [null, '', [], false, 0, 'null', 'None']) expect(await target(filled(mark))).toBe(usual);
  world.write({ '~/plans/a.md': '# Plan\n\nMove the table.\n', '~/plans/null': 'Stray output.\n' });
  expect(await target({ cwd: '~/plans', file: 'a.md', pr: 0, commit: 'null' })).toContain('a.md');
  expect(await target({ cwd: `file://${world.home}`, file: '$HOME/plans/a.md' })).toContain('a.md');
  expect(await target({ ...filled('null'), cwd: '~/plans' })).toMatch(/file: "null" may mark it as unused/);

  world.git('branch', 'none');
  world.git('update-ref', 'refs/remotes/origin/default', 'HEAD');
  expect(await target({ base: 'none', focus: 'none', commit: '' })).toContain('against none');
  expect(await target({ base: 'default' })).toContain('not a commit');
  world.git('update-ref', '-d', 'refs/remotes/origin/default');
});

test('ask answers, and doctor says who would', async () => {
  expect(await mcp.call('ask', { text: 'Mean or median?' })).toMatchObject({ answer: 'Use a median.', isError: false });
  expect(await mcp.call('doctor')).toMatchObject({ ready: true, host: 'codex', chain: ['api'] });
});

test('a client of the 2026 protocol is known by its name too', async () => {
  const env = { ADVERSARIAL_REVIEW_HOST: undefined };
  const { call, client } = await overStdio(world, { name: 'grok-shell', modern: true, env });
  expect(client.getNegotiatedProtocolVersion()).toMatch(/^2026/);
  expect(await call('review', { text: 'A plan by Grok.' })).toMatchObject({
    status: 'reviewed',
    host: 'grok',
    author: ['xai'],
  });
  await client.close();
});

test('only the mcp command loads the SDK', async () => {
  const loadsSdk = async (...args) => {
    const { stderr } = await world.run(args, { env: { NODE_DEBUG: 'module' } });
    const files = [...stderr.matchAll(/ load "(.+?\/dist\/.+?)"/g)].map(([, file]) => readFileSync(file, 'utf8'));
    return files.some((text) => text.includes('notifications/progress'));
  };
  expect([await loadsSdk('mcp'), await loadsSdk('review', '--background')]).toEqual([true, false]);
});

test('only the cancel tool stops a run', async () => {
  const release = hold();
  const request = new AbortController();
  const call = mcp.call('review', { text: 'Plan: give up early.' }, { signal: request.signal }).catch(() => {});
  await expect.poll(() => model.calls.at(-1).prompt, PATIENT).toContain('give up early');
  request.abort();
  await call;
  const { id, ...running } = await mcp.call('job_status', { wait_seconds: 0.3 });
  expect(running).toMatchObject({ status: 'running', verdict: null, markdown: expect.stringContaining('job_status') });
  await expect(mcp.call('job_status', { id }, { timeout: 50 })).rejects.toThrow();
  expect(await mcp.call('job_status', { id, wait_seconds: 0.3 })).toMatchObject({ status: 'running' });
  expect(await mcp.call('cancel', { id })).toMatchObject({ status: 'cancelled', isError: false });
  release();
  expect(mcp.errors).toEqual([]);
});

test('stdout holds only protocol, garbage is passed over, and the server ends with its client but the run goes on', async () => {
  const release = hold();
  const server = world.start(['mcp'], { stdin: 'pipe' });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } };
  server.stdin.write('{"cut\n');
  send({ id: 1, method: 'initialize', params });
  send({ id: 2, method: 'tools/call', params: { name: 'review', arguments: { text: 'Plan: hang up.' } } });
  await expect.poll(() => model.calls.at(-1).prompt, PATIENT).toContain('hang up');
  server.stdin.end();
  const { exitCode, stdout } = await server;
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ id: 1, result: { serverInfo: { name: 'adv-review' } } });
  release();
  expect(await mcp.call('job_status')).toMatchObject({ status: 'reviewed', target: 'piped text' });
});
