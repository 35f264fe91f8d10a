import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, renameSync, statfsSync } from 'node:fs';
import { freemem } from 'node:os';
import { checkSandbox } from '@adv-review/core/repository/sandbox/sandbox';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { addLinks, skipWithout } from '../support/index.ts';
import { findProgram } from '../support/world/programs.ts';
import { open, runAlone, sandboxWorld, WAYS } from '../unit/core/repository/sandbox/open.ts';

vi.mock('node:os', { spy: true });
vi.mock('node:fs', { spy: true });

test.for(WAYS)('with %s, a run has exactly its tree, whichever came before', async (way, { skip }) => {
  skipWithout('bubblewrap', skip);
  const world = await sandboxWorld(skip, way);
  const root = `${world.root}/it's a:b,c\\ $é`;
  world.commit();
  const git = (input, ...args) =>
    execFileSync('git', args, { cwd: root, env: world.env, input: Buffer.from(input, 'latin1') })
      .toString()
      .trim();
  renameSync(world.project, root);
  const ids = Object.fromEntries(['a', '..'].map((text) => [text, git(text, 'hash-object', '-w', '--stdin')]));
  const MODES = { f: '100644', x: '100755', l: '120000' };
  const names = fc.constantFrom('a', 'b', '-r', "q' \n*", 'caf\xe9');
  const leaf = fc.tuple(fc.constantFrom('f', 'x', 'l'), fc.constantFrom('a', '..'));
  const folderOf = (entry) => fc.dictionary(names, entry, { minKeys: 1, maxKeys: 3 });
  const trees = folderOf(fc.oneof(leaf, folderOf(fc.oneof(leaf, folderOf(leaf)))));
  const store = (folder) => {
    const describe = (each) =>
      Array.isArray(each) ? `${MODES[each[0]]} blob ${ids[each[1]]}` : `040000 tree ${store(each)}`;
    const entries = Object.entries(folder).map(([name, each]) => `${describe(each)}\t${name}\0`);
    return git(entries.join(''), 'mktree', '-z');
  };
  const list = (folder, above) =>
    Object.entries(folder).flatMap(([name, each]) =>
      Array.isArray(each)
        ? `${above}/${name} ${each.join(' ')}`
        : [`${above}/${name} d`, ...list(each, `${above}/${name}`)],
    );
  const command = String.raw`find . -mindepth 1 -printf '|%p ' \( -type d -printf d -o -type l -printf 'l %l' \
    -o \( -perm -u+x -printf 'x ' -o -printf 'f ' \) -exec cat {} \; \) | iconv -f latin1 -t utf8; rm -rf ./*`;

  const check = async (some) => {
    const { output, close } = await open(world, { root });
    for (const tree of some)
      expect((await output(store(tree), command)).split('|').slice(1).sort()).toEqual(list(tree, '.').sort());
    await close();
  };
  await fc.assert(fc.asyncProperty(fc.array(trees, { minLength: 5, maxLength: 5 }), check), { seed: 1, numRuns: 12 });
});

test.for(WAYS)('with %s, Python loads the tree’s code however the project is installed', async (way, { skip }) => {
  skipWithout('python', skip);
  const world = await sandboxWorld(skip, way);
  const sources = (word) => ({ 'src/linked.py': `print('${word}')`, 'plugin/src/copied.py': `print('${word}')` });
  const [base, head] = ['base', 'head'].map((word) => world.commit(sources(word)));
  world.write(sources('live'));
  await world.exec('/usr/bin/python3', ['-m', 'venv', '--without-pip', '.venv']);
  const site = `.venv/lib/${readdirSync(world.path('.venv/lib'))[0]}/site-packages`;
  const origin = (folder, dir_info) => JSON.stringify({ url: `file://${world.path(folder)}`, dir_info });
  world.write({
    [`${site}/linked.pth`]: world.path('src'),
    [`${site}/linked-1.dist-info/direct_url.json`]: origin('.', { editable: true }),
    [`${site}/copied.py`]: "print('live')",
    [`${site}/copied-1.dist-info/direct_url.json`]: origin('plugin', {}),
    '.venv/bin/check': `#!${world.path('.venv/bin/python')}\nimport linked, copied`,
  });
  chmodSync(world.path('.venv/bin/check'), 0o755);
  expect((await world.exec(world.path('.venv/bin/check'))).stdout).toBe('live\nlive\n');
  const { output } = await open(world);
  expect([await output(head, 'check'), await output(base, 'check')]).toEqual(['head\nhead\n', 'base\nbase\n']);

  const root = `${world.root}/worktree`;
  world.git('worktree', 'add', root, base);
  addLinks(world, { [`${root}/.venv`]: world.path('.venv') });
  expect(await (await open(world, { root })).output(head, 'check')).toBe('head\nhead\n');
});

test('a C project builds, and has neither the kernel’s keyrings nor vsock', async ({ skip }) => {
  for (const need of ['a C compiler', 'bubblewrap'] as const) skipWithout(need, skip);
  const world = await sandboxWorld(skip);
  const tree = world.commit({
    Makefile: 'main: main.c\n',
    'main.c': `#include <errno.h>
      #include <stdio.h>
      #include <sys/socket.h>
      #include <sys/syscall.h>
      #include <unistd.h>
      #define SHOW(call) puts((call) < 0 && errno == ENOSYS ? "closed" : "open")
      int main(void) {
        SHOW(syscall(SYS_keyctl, -1));
        SHOW(socket(AF_VSOCK, -1, 0));
        SHOW(socket(AF_INET, SOCK_STREAM, 0));
      }`,
  });
  world.write({ main: 'stale' });
  expect(await (await open(world)).output(tree, 'make -s && ./main')).toBe('closed\nclosed\nopen\n');
});

test('a run is stopped for too many processes, or when memory or disk runs low', async ({ skip }) => {
  skipWithout('bubblewrap', skip);
  const world = await sandboxWorld(skip);
  const tree = world.commit();
  const { run } = await open(world);
  const many = `perl -e 'fork or last for 1..2300; sleep 60'`;
  expect(await run({ tree, command: many })).toMatchObject({ kind: 'stopped', why: 'processes' });
  vi.mocked(freemem).mockReturnValueOnce(100).mockReturnValueOnce(9);
  expect(await run({ tree, command: 'sleep 60' })).toMatchObject({ kind: 'stopped', why: 'memory' });
  for (const bavail of [100, 9]) vi.mocked(statfsSync).mockReturnValueOnce({ bavail } as never);
  expect(await run({ tree, command: 'sleep 60' })).toMatchObject({ kind: 'stopped', why: 'disk' });
  expect(world.processes().filter(({ command }) => /^(perl|sleep)/.test(command))).toEqual([]);
});

test('a file that our parent left open is closed to the command', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  const job = { tree: world.commit(), command: 'cat <&77; ls -l /proc/*/fd; echo end' };
  world.write({ '~/canary': 'canary' });
  const { stdout } = await world.exec('bash', ['-c', '"$@" 77<~/canary', '-', process.execPath, ...runAlone(job)]);
  expect(JSON.parse(stdout).output).toMatch(/end\n$/);
  expect(stdout).not.toContain('canary');
});

test.for(WAYS)('with %s, it needs no root, and removes what a run locked', async (way, { skip }) => {
  const world = await sandboxWorld(skip, way);
  const command = 'echo run > node_modules/dep; cat node_modules/dep; mkdir -p locked/in; chmod 0 locked';
  const job = { tree: world.commit({ a: '' }), command };
  world.write({ 'node_modules/dep': '' });
  const isRoot = process.getuid() === 0;
  if (isRoot) execFileSync('chown', ['-Rh', '65534:65534', world.root]);
  const before = isRoot ? 'process.setgid(65534); process.setuid(65534);' : '';
  const { stdout, stderr } = await world.exec(process.execPath, runAlone(job, before));
  expect(stdout || stderr).toBe('{"kind":"exited","exitCode":0,"output":"run\\n"}\n');
  expect(readdirSync(world.tmp)).toEqual([]);
});

test('a kill in the middle of the first checkout leaves nothing', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  const files = Object.fromEntries(Array.from({ length: 10_000 }, (_, at) => [`d${at % 500}/${at}`, '']));
  const child = world.exec(process.execPath, runAlone({ tree: world.commit(files), command: 'sleep 60' }));
  const hasBegun = () => readdirSync(world.tmp).flatMap((name) => readdirSync(`${world.tmp}/${name}`));
  await expect.poll(hasBegun, { timeout: 30_000, interval: 5 }).toContain('index-1');
  child.kill('SIGKILL');
  expect(await world.leftovers(20_000)).toEqual([]);
  expect(readdirSync(world.tmp)).toEqual([]);
});

test('where user namespaces are forbidden, the check says so', async ({ skip }) => {
  skipWithout('bubblewrap', skip);
  const world = await sandboxWorld(skip);
  const bwrap = findProgram('bwrap');
  world.addExecutable('bwrap', [bwrap, '--unshare-user', '--disable-userns', '--dev-bind', '/', '/', bwrap]);
  expect(await checkSandbox({ env: world.env, cwd: world.project })).toEqual({
    works: false,
    problem: expect.stringMatching(/^bwrap: .*namespace/),
    fix: expect.stringContaining('user namespaces'),
  });
});
