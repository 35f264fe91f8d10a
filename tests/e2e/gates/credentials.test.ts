import { expect, test } from 'vitest';
import { idIn, pushWorld, QUOTA, TOKEN } from './setup.ts';

const tokenFor = (letter) => TOKEN.slice(0, -1) + letter;
const LINE = `const token = '${TOKEN}';\n`;

test.concurrent('a token that a later commit removed refuses the push until its commit is rewritten', async () => {
  const { world, partner, push } = await pushWorld();
  const culprit = world.commit({ 'key.js': LINE }).slice(0, 8);
  const first = await push('main');
  expect(first.exitCode).toBe(1);
  expect(first.stderr).toMatch(new RegExp(`Rewrite that commit.*${culprit}.*rotate`));
  expect(first.stderr).not.toMatch(new RegExp(`no-verify|${TOKEN}`));

  world.commit({ 'key.js': null });
  const refused = { exitCode: 1, sent: [], stderr: expect.stringContaining(culprit) };
  expect(await push('main')).toMatchObject(refused);
  const { script } = partner;
  partner.script = QUOTA;
  world.commit({ 'a.js': 'more_work\n' });
  expect(await push('main')).toMatchObject(refused);
  world.write({
    '~/.config/adversarial-review/config.json': '{',
    '~/.local/state/adversarial-review/dismissals/x.json': '',
  });
  expect(await push('main')).toMatchObject(refused);

  world.write({ '~/.config': null, '~/.local/state': null });
  partner.script = script;
  world.git('rebase', '--onto', 'origin/main', 'HEAD~1');
  expect(await push('main')).toMatchObject({ exitCode: 0, sent: ['more_work'] });
  expect(world.git('-C', '../remote.git', 'log', '--patch')).not.toContain(TOKEN);
});

test.concurrent('merges, messages, tags, notes, secret files and files that git calls binary are all searched', async () => {
  const { world, push } = await pushWorld();
  const hidden = {
    '.env': `TOKEN=${tokenFor('a')} hush_hush\n`,
    'prod.env': 'PIN=hush_hush\n',
    'package-lock.json': `"${tokenFor('b')}"\n`,
    'wide.txt': Buffer.from(`\uFEFFone\r\n${tokenFor('c')}\r\n`, 'utf16le'),
    'é "odd".dat': `commit abc\ndiff --git a/x b/x\n${tokenFor('d')}`,
    '.gitattributes': '*.dat -diff\n',
  };
  world.commit(hidden);
  world.commit(Object.fromEntries(Object.keys(hidden).map((name) => [name, null])));
  const message = world.commit({}, `Deploy\n\ndiff --git a/x b/x\n-${tokenFor('e')}`);
  world.git('checkout', '-b', 'side', 'origin/main');
  world.commit({ 'side.js': `'${tokenFor('f')}'\n` });
  world.commit({ 'side.js': null });
  world.git('checkout', 'main');
  world.git('merge', '--no-commit', 'side');
  world.commit({ 'merged.js': `one\n'${tokenFor('g')}'\n` });
  world.commit({ 'merged.js': null });
  world.git('notes', 'add', '-m', tokenFor('h'));
  const note = world.git('ls-tree', '--name-only', 'refs/notes/commits');
  world.git('tag', '-m', tokenFor('i'), 'inner', 'origin/main');
  world.git('tag', '-m', 'Outer', 'outer', 'inner');
  world.write({ '../blob': tokenFor('j') });
  world.git('tag', 'blob', world.git('hash-object', '-w', '../blob'));

  const { exitCode, stderr } = await push('main outer blob refs/notes/commits');
  expect(exitCode).toBe(1);
  expect(stderr).not.toMatch(new RegExp(`hush_hush|${TOKEN.slice(0, -1)}`));
  const { findings } = (await world.run(['result', '--json'])).json;
  const places = findings.map(({ file, line, problem }) => (file ? `${file}:${line}` : problem.split(' holds')[0]));
  const tag = (name) => `The tag object ${world.git('rev-parse', '--short=8', name)}`;
  const files = [
    '.env:1',
    'prod.env:null',
    'package-lock.json:1',
    'wide.txt:2',
    'é "odd".dat:3',
    'side.js:1',
    'merged.js:2',
  ];
  const others = [`${note}:1`, `The message of commit ${message.slice(0, 8)}`, tag('outer'), tag('blob')];
  expect(places.sort()).toEqual([...files, ...others].sort());
});

test.concurrent('what the remote has already is no blocker, but is one for a remote that lacks it', async () => {
  const { world, push } = await pushWorld();
  world.commit({ 'key.js': LINE });
  world.git('push', '--no-verify');
  world.commit({ 'copy.js': `export ${LINE}` });
  world.commit({ 'copy.js': null });
  world.git('checkout', '-b', 'old', 'main~3');
  world.commit({ 'a.js': 'old_work\n' });
  world.git('merge', '--no-edit', 'origin/main');
  expect((await push('main old')).exitCode).toBe(0);

  world.git('init', '--bare', '../public.git');
  world.git('remote', 'add', 'public', '../public.git');
  expect(await push('main', '.', 'public')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('key.js') });
});

test.concurrent('one dismissal settles a dummy, also after an amend, and covers no other token', async () => {
  const { world, push } = await pushWorld();
  const dismiss = (id) => world.run(['dismiss', id, '--reason', 'A dummy.']);
  world.commit({ 'key.js': LINE, 'other.js': `use('${tokenFor('a')}');\n` });
  const { findings } = (await world.run(['review', '--json'])).json;
  expect(findings[0].recommendation).toMatch(/rewrite that commit.*rotate/is);
  await dismiss(findings.find(({ file }) => file === 'other.js').id);
  const { stderr } = await push('main');
  await dismiss(idIn(stderr));
  world.git('commit', '--amend', '-m', 'Other words');
  expect((await push('main')).exitCode).toBe(0);

  world.commit({ 'key.js': LINE.replace(TOKEN, tokenFor('b')), 'other.js': `use('${tokenFor('c')}');\n` });
  expect(await push('main')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('history') });
  const states = (await world.run(['result', '--json'])).json.findings.map(({ state }) => state);
  expect(states).toEqual(['new', 'new']);
});
