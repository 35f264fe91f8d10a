import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, inTurn, reviewer, skipWithout } from '../support/index.ts';
import { quickWorld, until } from './quick-world.ts';

const env = { ADVERSARIAL_REVIEW_ALLOW_WRITE: '1' };
const TOKEN = ['ghp', 'q7Lm2Xv9Kd4Rt8Yb1Nc6Wz3Hs5Jf0PaEuGiO'].join('_');
const writing = (file_path, content) => ({ tool: 'Write', input: { file_path, content } });

const copiesIn = (world) => readdirSync(world.tmp).filter((name) => name.startsWith('adv-review-'));
const stateOf = (world) => [
  readFileSync(world.path('.git/index')),
  readdirSync(world.path('.git'), { recursive: true }),
  ...[['diff'], ['ls-files', '--others'], ['worktree', 'list'], ['for-each-ref']].map((args) => world.git(...args)),
];

test("the patch fits the user's uncommitted state byte for byte, and nothing of theirs runs or changes", async ({
  skip,
}) => {
  skipWithout('a sandbox', skip);
  const shell = [
    String.raw`printf 'three\n' >> a.txt; printf 'b\r\n' >> dos.txt; printf 'more\n' >> draft.txt; echo b >> x.bat; rm gone.txt`,
    String.raw`printf '\0\1\377' > 'né w.bin'; printf 'caf\351\n' > latin.txt; chmod +x a.txt; echo x > out.log`,
  ].join('; ');
  const world = await createWorld({ env, scripts: { codex: inTurn({ shell }, { text: 'Done.' }) } });
  world.commit({ 'a.txt': 'one\n', 'dos.txt': 'a\r\n', 'gone.txt': 'x\n', 'sub/kept.txt': '', '.gitignore': '*.log' });
  world.write({ 'a.txt': 'one\ntwo\n', 'draft.txt': 'mine\n', '.env': 'A=1\n', 'x.bat': 'a\r\n' });
  world.write({ '.gitattributes': '* filter=spy\n*.bat text eol=crlf\n' });
  const before = stateOf(world);
  const spy = `touch ${world.path('~/ran')}; cat`;
  for (const key of ['filter.spy.clean', 'filter.spy.smudge']) world.git('config', '--global', key, spy);
  world.git('config', 'core.hooksPath', world.bin);
  world.addExecutable('post-index-change', [`${world.bin}/bash`, '-c', spy]);

  const { json } = await world.run(['ask', 'Edit.', '--write', '--json'], { cwd: 'sub' });
  expect(json).toMatchObject({ status: 'reviewed', answer: 'Done.', patchApplies: true, patchMasked: false });
  expect(json.notes).toEqual([expect.stringContaining('`out.log`.')]);
  expect(readFileSync(json.patchPath, 'utf8')).toBe(json.patch);
  expect(existsSync(world.path('~/ran'))).toBe(false);
  world.git('config', '--global', '--remove-section', 'filter.spy');
  world.git('config', '--unset', 'core.hooksPath');
  expect(stateOf(world)).toEqual(before);
  expect(copiesIn(world)).toEqual([]);

  const command = /^git -C .*/m.exec((await world.run(['result'])).stdout)[0];
  expect((await world.exec('bash', ['-c', command], { cwd: 'sub' })).exitCode).toBe(0);
  const names = ['a.txt', 'dos.txt', 'draft.txt', 'né w.bin', 'latin.txt', 'x.bat'];
  expect(names.map((name) => readFileSync(world.path(name), 'latin1'))).toEqual([
    'one\ntwo\nthree\n',
    'a\r\nb\r\n',
    'mine\nmore\n',
    '\0\x01\xff',
    'caf\xe9\n',
    'a\r\nb\r\n',
  ]);
  expect(statSync(world.path('a.txt')).mode & 0o100).toBeTruthy();
  expect(existsSync(world.path('gone.txt'))).toBe(false);
});

test('a background copy holds no plain text of an encrypted file, and copes with a folder that became a link', async () => {
  const reads = ['vault.yml', 'new/a.js'].map((file_path) => ({ tool: 'Read', input: { file_path } }));
  const world = await createWorld({ env, scripts: { claude: inTurn(reads, { text: 'Done.' }) } });
  world.commit({ '.gitattributes': 'vault.yml filter=git-crypt\n', 'vault.yml': 'sealed\n', 'old/a.js': 'one\n' });
  world.write({ 'vault.yml': 'in_the_clear\n', '.env': 'A=1\n', old: null, 'new/a.js': 'was_moved\n' });
  symlinkSync('new', world.path('old'));
  const before = stateOf(world);
  const { id } = (await world.run(['ask', 'Edit.', '--write', '--background', '--json'])).json;
  expect((await world.run(['result', id, '--wait', '1m', '--json'])).json).toMatchObject({ patch: '' });
  const seen = world.models.claude.calls.at(-1).toolResults.join();
  expect(seen).toContain('was_moved');
  expect(seen).not.toContain('in_the_clear');
  expect(stateOf(world)).toEqual(before);
});

test("a failed reviewer's edits are dropped, and a masked patch refuses to apply while its file is whole", async () => {
  const halfDone = ['a.txt', 'half.txt'].map((path) => ({ tool: 'write', input: { path, content: 'half\n' } }));
  const content = `export const token = '${TOKEN}';\n`;
  const scripts = {
    pi: inTurn(halfDone, { status: 401 }),
    claude: inTurn(writing('b.js', content), { text: 'Done.' }),
  };
  const world = await createWorld({ env, tools: ['grok'], scripts });
  world.commit({ 'a.txt': 'one\n' });
  const { json, stdout } = await world.run(['ask', 'Edit.', '--write', '--with', 'grok,pi,claude', '--json']);
  expect(world.models.pi.calls[1].toolResults.join()).toMatch(/wrote/i);
  expect(json.attempts.at(-1)).toMatchObject({ reviewer: 'claude', outcome: 'ok' });
  expect(world.models.grok.requests).toEqual([]);
  expect(json.patchMasked).toBe(true);
  expect(stdout + readFileSync(json.reportPath)).not.toContain(TOKEN);
  expect((await world.exec('git', ['apply'], { input: json.patch })).stderr).toContain('patchPath');
  world.git('apply', json.patchPath);
  expect(world.git('status', '--short')).toBe('?? b.js');
  expect(readFileSync(world.path('b.js'), 'utf8')).toBe(content);
});

test('the review of the patch keeps away from its writer, and may go to the host that only asked for it', async () => {
  const claude = inTurn(writing('b.js', 'two\n'), { text: 'Done.' });
  const settings = { ...env, ADVERSARIAL_REVIEW_HOST: 'codex', ADVERSARIAL_REVIEW_API_MODEL: 'gpt-5.5' };
  const { world } = await quickWorld(reviewer(), { env: settings, scripts: { claude } });
  const { json } = await world.run(['ask', 'Edit.', '--write', '--json']);
  expect((await world.run(['result'])).stdout).toContain(`adv-review review ${json.patchPath} --author anthropic`);

  const input = json.patch.replaceAll('\n', '\r\n');
  for (const args of [['review', json.patchPath], ['review', '-'], ['call-external']]) {
    const reviewed = await world.run([...args, '--json'], { input });
    expect(reviewed.json).toMatchObject({ author: ['anthropic'], independent: true, attempts: [{ vendor: 'openai' }] });
  }
  for (const [command, input] of [
    ['review', json.patch.replace('+two', '+three')],
    ['call-external', `Review this patch.\n\n${json.patch}`],
  ]) {
    const shared = await world.run([command, '-', '--with', 'api', '--json'], { input });
    expect(shared.json).toMatchObject({ author: ['openai', 'anthropic'], independent: false });
  }
});

test('a kill leaves no copy and no process behind, and a folder that is no repository is refused', async () => {
  const world = await createWorld({ env, scripts: { claude: inTurn(writing('b.js', 'two\n'), { silent: true }) } });
  expect((await world.run(['ask', 'Edit.', '--write'])).stderr).toContain('git repository');
  world.commit({ 'a.txt': 'one\n' });
  const before = stateOf(world);
  const running = world.start(['ask', 'Edit.', '--write']);
  await until(() => world.models.claude.calls.length === 2);
  running.kill('SIGKILL');
  await until(() => copiesIn(world).length === 0);
  expect(await world.leftovers()).toEqual([]);
  expect(stateOf(world)).toEqual(before);
});
