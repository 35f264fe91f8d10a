import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { createServer } from 'node:net';
import { checkSandbox } from '@adv-review/core/repository/sandbox/sandbox';
import { fingerprint } from '@adv-review/core/secrets/copies';
import { expect, test } from 'vitest';
import { addLinks, createWorld, skipWithout } from '../../../../support/index.ts';
import { open, runAlone, sandboxWorld, WAYS } from './open.ts';

test.for(WAYS)('with %s, a command reads and writes nothing of the user’s', async (way, { skip }) => {
  const world = await sandboxWorld(skip, way);
  world.env.API_TOKEN = 'canary variable';
  addLinks(world, { 'way-out': world.path('~/notes.txt') });
  const tree = world.commit({
    '.gitignore': 'node_modules\nlocal.txt\n',
    '.gitattributes': 'vault.txt filter=git-crypt\n',
    '.env.example': 'A=',
    ...Object.fromEntries(
      ['.env', 'deploy/id_rsa', 'vault.txt', 'linked.conf', 'named.conf'].map((name) => [name, 'canary']),
    ),
  });
  addLinks(world, { '.env.local': 'linked.conf' });
  const closed = [
    ...['~/notes.txt', '~/.cargo/credentials.toml', '~/.m2/settings.xml', '~/.local/state/adversarial-review/x'],
    ...['~/bin/deploy', '~/.local/share/keyrings/login', 'local.txt', '.git/note', `${world.tmp}/other`],
    ...['node_modules/dep/.env', 'node_modules/dep/.git/config', 'node_modules/dep/server.pem'],
  ];
  world.write(Object.fromEntries(closed.map((name) => [name, 'canary'])));
  const certificates = '-----BEGIN CERTIFICATE-----\n';
  world.write({ 'node_modules/dep/index.js': 'installed\n', 'node_modules/dep/cacert.pem': certificates });
  world.env.PATH += `:${world.path('~/bin')}`;
  const { output } = await open(world, { closedFiles: ['named.conf'] });

  const paths = [...closed.map((name) => world.path(name)), 'way-out'].join(' ');
  const look = `cat ${paths} /proc/[0-9]*/environ; env; grep -r canary . ~ ${world.root} -h; true`;
  expect(await output(tree, `(${look}) 2>/dev/null | tr -d '\\0'`)).not.toMatch(/^canary|canary variable/m);
  expect(await output(tree, 'find . -type f | LC_ALL=C sort')).toBe(
    './.env.example\n./.gitattributes\n./.gitignore\n./node_modules/dep/cacert.pem\n./node_modules/dep/index.js\n',
  );

  const targets = [world.path('~/new'), `${world.root}/new`, world.path('new'), `${world.tmp}/new`];
  const write = 'echo changed > node_modules/dep/index.js && echo > ~/cache && echo > "$TMPDIR/x" && echo > left';
  await output(tree, `for f in way-out ${targets.join(' ')}; do echo changed > $f; done; ${write}`);
  expect(targets.filter(existsSync)).toEqual([]);
  expect(readFileSync(world.path('~/notes.txt'), 'utf8')).toBe('canary');
  expect(readFileSync(world.path('node_modules/dep/index.js'), 'utf8')).toBe('installed\n');
  const left = 'cat node_modules/dep/index.js; ls ~/cache "$TMPDIR/x" left 2>/dev/null; true';
  expect(await output(tree, left)).toBe('installed\n');
});

test('a command reaches its own servers, and none of ours', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  const tree = world.commit({
    'reach.js': `const net = require('node:net');
      const reach = (to) => new Promise((done) => net.connect(to).on('connect', () => done('yes')).on('error', () => done('no')));
      const serve = (at) => new Promise((done) => { const server = net.createServer().listen(at, () => done(server.address())); });
      (async () => {
        const [port, ...paths] = process.argv.slice(2);
        for (const to of [{ host: '127.0.0.1', port }, ...paths]) console.log(await reach(to));
        const own = await serve({ host: 'localhost', port: 0 });
        console.log(await reach({ host: 'localhost', port: own.port }), await reach(await serve('own.sock')));
        process.exit();
      })();`,
  });
  world.write({ 'node_modules/x': '' });
  const sockets = [`${world.tmp}/s`, world.path('node_modules/s')];
  const servers = [{ host: '127.0.0.1', port: 0 }, ...sockets].map((at) => createServer().listen(at));
  world.servers.push(...servers);
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const { port } = servers[0].address() as { port: number };
  const { output } = await open(world);
  expect(await output(tree, `node reach.js ${port} ${sockets.join(' ')}`)).toBe('no\nno\nno\nyes yes\n');
});

test('a toolchain under HOME runs, and what lies beside it stays closed', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  const programs = {
    '~/sdk/ruby-3/bin/ruby': '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../lib/version"',
    '~/.pyenv/shims/python': `#!/bin/sh\nexec ${world.home}/.pyenv/versions/3/python`,
    '~/.pyenv/versions/3/python': '#!/bin/sh\necho python',
    '../moved/bin/cargo':
      '#!/bin/sh\ncat "$CARGO_HOME/registry/crate"; [ "$(uname)" = Darwin ] || touch "$CARGO_HOME/lock"',
  };
  world.write({ ...programs, '~/sdk/ruby-3/lib/version': 'ruby\n', '../moved/registry/crate': 'crate\n' });
  world.write({
    '~/sdk/ruby-3/etc/gemrc': 'canary',
    '../moved/credentials.toml': 'canary',
    '~/.local/bin/x': 'canary',
    '~/bin/x': 'canary',
  });
  for (const name of Object.keys(programs)) chmodSync(world.path(name), 0o755);
  addLinks(world, { '~/sdk/current': 'ruby-3', '~/.local/bin/ruby': '../../sdk/current/bin/ruby' });
  const folders = ['~/.local/bin', '~/.pyenv/shims', '../moved/bin'].map((name) => world.path(name));
  Object.assign(world.env, {
    PATH: [...folders, world.bin].join(':'),
    CARGO_HOME: world.path('../moved'),
    GOPATH: world.home,
  });
  const { output } = await open(world);
  const command = `ruby; python; cargo; grep -rs canary ${world.home} ../moved; true`;
  expect(await output(world.commit(), command)).toBe('ruby\npython\ncrate\n');
});

test('how a command ended is told truly, and its output is masked', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  const tree = world.commit();
  const { run, output } = await open(world, { fingerprints: fingerprint(['correct-horse-battery'], 'salt') });
  const forged = 'echo "bwrap: No permissions" > /dev/stderr; { echo >&3; } 2>/dev/null; exit 1';
  expect(await run({ tree, command: forged })).toEqual({
    kind: 'exited',
    exitCode: 1,
    output: 'bwrap: No permissions\n',
  });
  expect(await run({ tree, command: 'no-such-program' })).toMatchObject({ kind: 'exited', exitCode: 127 });
  expect(await run({ tree: 'f'.repeat(40), command: 'true' })).toMatchObject({ kind: 'broken' });

  const text = await output(tree, String.raw`seq 100000; printf 'correct-\033[1mhorse-battery it'\''s\n'; cat`);
  expect(text).toMatch(/^\[earlier output left out\]\n[\d\n]+100000\n\[masked secret value\] it's\n$/);
  expect(text.length).toBeLessThan(17_000);
});

test('a loop, endless output, a daemon and a cancelled run leave nothing behind', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  const tree = world.commit();
  const { run, close } = await open(world);
  const daemon = `perl -MPOSIX -e 'fork and exit; setsid; sleep 60' ${world.root}`;
  const loop = `echo begun; trap '' TERM; ${daemon}; while :; do sleep 1; done`;
  const endings = await Promise.all([
    run({ tree, command: loop, timeoutMs: 300 }),
    run({ tree, command: 'yes' }),
    run({ tree, command: `${daemon}; mkdir -p locked/in; chmod 0 locked` }),
    run({ tree, command: loop }, AbortSignal.timeout(200)).catch((error) => error.name),
  ]);
  expect(endings).toMatchObject([
    { kind: 'stopped', why: 'time' },
    { kind: 'stopped', why: 'output' },
    { kind: 'exited', exitCode: 0 },
    'TimeoutError',
  ]);
  const running = run({ tree, command: loop }).catch((error) => error.name);
  await close();
  expect(await running).toBe('AbortError');
  expect(await world.leftovers()).toEqual([]);
  expect(readdirSync(world.tmp)).toEqual([]);
});

test('when we are killed, the command and its copy go too', async ({ skip }) => {
  skipWithout('/proc', skip);
  const world = await sandboxWorld(skip);
  const job = { tree: world.commit(), command: 'mkdir -p locked/in; chmod 0 locked; sleep 60 & sleep 61' };
  const child = world.exec(process.execPath, runAlone(job));
  await expect.poll(() => world.processes().map(({ command }) => command), { timeout: 30_000 }).toContain('sleep 61');
  child.kill('SIGKILL');
  expect(await world.leftovers()).toEqual([]);
  expect(readdirSync(world.tmp)).toEqual([]);
});

test('a copy that was abandoned a day ago is swept, and one in use is not', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  for (const name of ['old', 'new']) world.write({ [`${world.tmp}/adv-review-box-${name}/file`]: '' });
  utimesSync(`${world.tmp}/adv-review-box-old`, 0, 0);
  await checkSandbox({ env: world.env, cwd: world.project });
  expect(readdirSync(world.tmp)).toEqual(['adv-review-box-new']);
});

test('a sandbox that does not start is never a failing test', async ({ skip }) => {
  skipWithout('bubblewrap', skip);
  const world = await sandboxWorld(skip);
  const tree = world.commit();
  const { run } = await open(world);
  world.addExecutable('bwrap', ['/bin/sh', '-c', 'echo "bwrap: No permissions" >&2; exit 1']);
  expect(await run({ tree, command: 'false' })).toEqual({ kind: 'broken', problem: 'bwrap: No permissions' });
  await expect(open(world)).rejects.toMatchObject({
    code: 'no-sandbox',
    message: expect.stringContaining('No permissions'),
  });

  const bare = await createWorld();
  expect(await checkSandbox({ env: bare.env, cwd: bare.project })).toMatchObject({
    works: false,
    fix: expect.stringContaining('apt install bubblewrap'),
  });
  expect(readdirSync(bare.tmp)).toEqual([]);
});
