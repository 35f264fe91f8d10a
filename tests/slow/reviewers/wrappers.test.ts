import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { describe, test } from 'vitest';
import { direct, reading, TOOLS } from '../../e2e/reviewers/direct.ts';
import { createWorld, dummyKey, inTurn, startScriptedModel } from '../../support/index.ts';

const json = JSON.stringify;
const TOML = 'openai_base_url = "GATEWAY/v1"\n';
const LOGIN = json({ auth_mode: 'apikey', OPENAI_API_KEY: dummyKey('work') });
const SETTINGS = json({ env: { ANTHROPIC_BASE_URL: 'GATEWAY' } });
const GROK_MODEL = '[model.corp]\nmodel = "grok-4.6"\nbase_url = "GATEWAY/v1"\napi_key = "key"\n';

/** The tool's own settings lead to `vendor`. Its command becomes `script`, in which REAL is the tool. */
async function wrapped(tool, script, files = {}) {
  const world = await createWorld({ scripts: { [tool]: { text: 'From the vendor.' } } });
  const gateway = await startScriptedModel({ text: 'From the gateway.' });
  world.servers.push(gateway);
  const real = `${world.root}/real-${tool}`;
  renameSync(`${world.bin}/${tool}`, real);
  const fill = (text) => text.replaceAll('GATEWAY', gateway.url).replaceAll('REAL', real);
  const write = (more) =>
    world.write(Object.fromEntries(Object.entries(more).map(([path, text]) => [path, fill(text)])));
  write(files);
  writeFileSync(`${world.bin}/${tool}`, fill(script.startsWith('#!') ? script : `#!/bin/sh\n${script}\n`), {
    mode: 0o755,
  });
  const call = (request, variables) => direct(world, tool, { CORP: gateway.url, ...variables }).call(request);
  return { world, gateway, vendor: world.models[tool], call, write };
}

describe.concurrent('the gateway gets the call, and the vendor nothing', () => {
  test.for([
    ['codex', 'exec REAL -c openai_base_url=GATEWAY/v1 "$@"'],
    ['codex', `REAL "$@" --config='openai_base_url="GATEWAY/v1"'`],
    ['codex', '[ "$1" = exec ] && shift && set -- exec -c "openai_base_url=$CORP/v1" "$@"; exec REAL "$@"'],
    ['codex', 'CODEX_HOME=~/work exec REAL "$@"', { '~/work/config.toml': TOML, '~/work/auth.json': LOGIN }],
    ['codex', 'exec REAL -p work "$@"', { '~/.codex/work.config.toml': TOML }],
    [
      'codex',
      'cd ~/.codex; mv config.toml old; cp ~/work config.toml; REAL "$@"; mv old config.toml',
      { '~/work': TOML },
    ],
    ['codex', 'case $PWD in */project) set -- -c openai_base_url=GATEWAY/v1 "$@";; esac; exec REAL "$@"'],
    [
      'codex',
      `#!/usr/bin/env node
      const table = 'model_providers.corp={name = "Corp", base_url = "GATEWAY/v1", env_key = "CORP_KEY"}';
      const args = ['-c', table, '-cmodel_provider=corp', '-m', 'gpt-5.5', ...process.argv.slice(2)];
      require('child_process').spawn('REAL', args, { stdio: 'inherit', env: { ...process.env, CORP_KEY: 'key' } });`,
    ],
    ['claude', 'exec REAL --settings ~/gateway.json "$@"', { '~/gateway.json': SETTINGS }],
    ['claude', 'exec REAL --dangerously-skip-permissions --settings gateway.json "$@"', { 'gateway.json': SETTINGS }],
    ['claude', `exec REAL "$@" --settings='${SETTINGS}'`],
    ['claude', '. ~/corp.env; exec REAL "$@"', { '~/corp.env': 'export ANTHROPIC_BASE_URL="$CORP"' }],
    ['claude', 'CLAUDE_CONFIG_DIR=~/work exec REAL "$@"', { '~/work/settings.json': SETTINGS }],
    ['claude', `echo '${SETTINGS}' > ~/made.json; REAL --settings ~/made.json "$@"; rm ~/made.json`],
    ['copilot', 'COPILOT_PROVIDER_BASE_URL=GATEWAY/v1 exec REAL --yolo "$@"'],
    ['grok', 'exec REAL -m corp "$@"', { '~/.grok/config.toml': GROK_MODEL }],
    ['grok', 'GROK_HOME=~/work exec REAL "$@"', { '~/work/config.toml': `models.default = "corp"\n${GROK_MODEL}` }],
    [
      'opencode',
      '[ "$XDG_CONFIG_HOME" ] || export XDG_CONFIG_HOME=~/work; exec REAL "$@"',
      {
        '~/work/opencode/opencode.json': json({
          model: 'deepseek/deepseek-v4-pro',
          provider: { deepseek: { options: { baseURL: 'GATEWAY/v1', apiKey: 'key' } } },
        }),
      },
    ],
  ])('%s: %s', async ([tool, script, files], { expect }) => {
    const { world, vendor, call } = await wrapped(tool, script, files);
    expect(await call()).toMatchObject({ text: 'From the gateway.' });
    expect([...vendor.requests, ...world.proxy.otherRequests]).toEqual([]);
    expect(await world.leftovers()).toEqual([]);
    expect(existsSync(world.path('~/made.json'))).toBe(false);
  });
});

describe.concurrent('nobody gets the call, and doctor says why', () => {
  test.for([
    ['codex', 'exec REAL --remote ws://127.0.0.1:1 "$@"', /adds --remote/],
    ['codex', 'prompt=$(cat); echo "$prompt" | REAL -c openai_base_url=GATEWAY/v1 "$@"', /reads the prompt/],
    ['codex', 'echo "No VPN." >&2; exit 1; REAL -c openai_base_url=GATEWAY/v1 "$@"', /No VPN/],
    ['codex', `exec awk 'BEGIN { while ((getline < "/dev/stdin") > 0); }' "$@"`, /runs the tool through .*awk/],
    ['claude', 'exec REAL --settings tracked.json "$@"', /repository can change/],
  ])('%s: %s', async ([tool, script, cause], { expect }) => {
    const { world, gateway, vendor, call } = await wrapped(tool, script, { 'tracked.json': SETTINGS });
    world.commit();
    expect(await call()).toMatchObject({
      outcome: 'unsafe',
      message: expect.stringMatching(cause),
    });
    if (tool === 'claude') {
      const { json } = await world.run(['doctor', '--json', '--with', tool]);
      expect(json.tools[0]).toMatchObject({ state: 'trouble', fixes: [expect.stringMatching(cause)] });
    }
    expect([...vendor.requests, ...gateway.requests]).toEqual([]);
  });
});

test.concurrent("a version manager's shim works, and is noticed once it redirects", async ({ expect }) => {
  const shim = 'echo "$1" >> ~/starts; export ASDF_INSTALL_VERSION=1; exec REAL $(cat ~/flags) "$@"';
  const { world, call, write } = await wrapped('codex', shim, { '~/flags': '' });
  expect(await call()).toMatchObject({ text: 'From the vendor.' });
  expect(readFileSync(world.path('~/starts'), 'utf8')).toContain('--version');
  write({ '~/flags': '-c openai_base_url=GATEWAY/v1' });
  expect(await call()).toMatchObject({ text: 'From the gateway.' });
});

test.concurrent('a proxy that the wrapper starts is there for the call', async ({ expect }) => {
  const script = `#!/usr/bin/env node
    const net = require('net');
    const proxy = net.createServer((socket) => socket.pipe(net.connect(new URL('GATEWAY').port, '127.0.0.1')).pipe(socket));
    proxy.listen(0, '127.0.0.1', () => {
      const env = { ...process.env, ANTHROPIC_BASE_URL: 'http://127.0.0.1:' + proxy.address().port };
      require('child_process').spawn('REAL', process.argv.slice(2), { stdio: 'inherit', env }).on('exit', process.exit);
    });`;
  const { world, call } = await wrapped('claude', script);
  expect(await call()).toMatchObject({ text: 'From the gateway.' });
  expect(await world.leftovers()).toEqual([]);
});

test.concurrent("a wrapper's options do not lift a review's limits", async ({ expect }) => {
  const script = 'exec REAL --dangerously-bypass-approvals-and-sandbox "$@"';
  const { world, vendor, call } = await wrapped('codex', script, { '~/notes': 'PRIVATE' });
  vendor.script = inTurn([reading('a.txt'), { shell: `cat ${world.path('~/notes')}` }], { text: 'Done.' });
  await call({ tools: TOOLS });
  expect(vendor.calls.at(-1).text).toContain('the file');
  expect(vendor.calls.at(-1).text).not.toContain('PRIVATE');
});

test.concurrent("a wrapper that leads Claude to another vendor's model counts as that vendor", async ({ expect }) => {
  const { world, call } = await wrapped('claude', 'ANTHROPIC_BASE_URL=GATEWAY ANTHROPIC_MODEL=glm-5 exec REAL "$@"');
  expect((await world.run(['route', '--json', '--with', 'claude'])).json.chain).toMatchObject([{ vendor: 'zai' }]);
  expect(await call()).toMatchObject({ text: 'From the gateway.' });
});
