import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { quickWorld } from '../e2e/quick-world.ts';
import { createWorld, inTurn, reviewer } from '../support/index.ts';

const env = { ADVERSARIAL_REVIEW_ALLOW_WRITE: '1' };
const TOKEN = ['ghp', 'q7Lm2Xv9Kd4Rt8Yb1Nc6Wz3Hs5Jf0PaEuGiO'].join('_');
const editing = (input) => ({ repo: 'edit', input });
const writing = (path, content) => editing({ path, new: content });

const stateOf = (world) => [
  readFileSync(world.path('.git/index')),
  readdirSync(world.path('.git'), { recursive: true }),
  ...[['diff'], ['ls-files', '--others'], ['worktree', 'list'], ['for-each-ref']].map((args) => world.git(...args)),
];

test("the patch fits the user's uncommitted state byte for byte, and nothing of theirs runs or changes", async () => {
  const edits = [
    editing({ path: 'a.txt', old: 'two\n', new: 'two\nthree\n' }),
    ...['dos.txt', 'x.bat'].map((path) => writing(path, 'a\nb\n')),
    writing('draft.txt', 'mine\nmore\n'),
    writing('out.log', 'x'),
    editing({ path: 'gone.txt', delete: true }),
  ];
  const { world, model } = await quickWorld(inTurn(edits, { text: 'Done.' }), { env });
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
  expect(model.calls.at(-1).toolResults.join()).toContain('Git ignores that path');
  expect(readFileSync(json.patchPath, 'utf8')).toBe(json.patch);
  expect(existsSync(world.path('~/ran'))).toBe(false);
  world.git('config', '--global', '--remove-section', 'filter.spy');
  world.git('config', '--unset', 'core.hooksPath');
  expect(stateOf(world)).toEqual(before);
  expect(await world.leftovers()).toEqual([]);

  expect((await world.run(['result'])).stdout).toContain(`adv-review apply ${json.id}`);
  expect((await world.run(['apply'], { cwd: 'sub' })).exitCode).toBe(0);
  const names = ['a.txt', 'dos.txt', 'draft.txt', 'x.bat'];
  expect(names.map((name) => readFileSync(world.path(name), 'latin1'))).toEqual([
    'one\ntwo\nthree\n',
    'a\r\nb\r\n',
    'mine\nmore\n',
    'a\r\nb\r\n',
  ]);
  expect(existsSync(world.path('gone.txt'))).toBe(false);
});

test('in the background too, an encrypted file is closed, and a value from .env is masked in the patch', async () => {
  const steps = [{ repo: 'read', input: { path: 'vault.yml' } }, editing({ path: 'a.js', old: 'one', new: 'two' })];
  const { world, model } = await quickWorld(inTurn(steps, { text: 'Done.' }), { env });
  world.commit({
    '.gitattributes': 'vault.yml filter=git-crypt\n',
    'vault.yml': 'sealed\n',
    'a.js': "one('hush-2024')\n",
  });
  world.write({ 'vault.yml': 'in_the_clear\n', '.env': 'PASSWORD=hush-2024\n' });
  const { id } = (await world.run(['ask', 'Edit.', '--write', '--background', '--json'])).json;
  const { json, stdout } = await world.run(['result', id, '--wait', '1m', '--json']);
  expect(json).toMatchObject({ patchMasked: true, patchApplies: true });
  expect(stdout + model.calls.at(-1).text).not.toMatch(/in_the_clear|hush-2024/);
  expect(readFileSync(json.patchPath, 'utf8')).toContain("+two('hush-2024')");
});

test("a failed reviewer's edits are dropped, and a masked patch refuses to apply while its file is whole", async () => {
  const halfDone = ['a.txt', 'half.txt'].map((path) => writing(path, 'half\n'));
  const content = `export const token = '${TOKEN}';\n`;
  const scripts = {
    pi: inTurn(halfDone, { status: 401 }),
    claude: inTurn(writing('b.js', content), { text: 'Done.' }),
  };
  const world = await createWorld({ env, scripts });
  world.commit({ 'a.txt': 'one\n' });
  const { json, stdout } = await world.run(['ask', 'Edit.', '--write', '--with', 'pi,claude', '--json']);
  expect(world.models.pi.calls[1].toolResults.join()).toContain('Created.');
  expect(json.attempts.at(-1)).toMatchObject({ reviewer: 'claude', outcome: 'ok' });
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
  expect((await world.run(['result'])).stdout).toContain(`adv-review review ${json.patchPath}`);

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

test('a folder that is no repository is refused', async () => {
  const world = await createWorld({ env });
  expect((await world.run(['ask', 'Edit.', '--write'])).stderr).toContain('git repository');
});
