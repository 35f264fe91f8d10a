import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { openCopy } from '@adv-review/core/repository/open';
import { replaceIn } from '@adv-review/core/repository/tools/replace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { project, utf16 } from '../material/target/setup.ts';
import { link, privateKey, token, toolsOf } from './open.ts';

const copyOf = (world) => openCopy({ root: world.project, tree: { kind: 'live' } }, world.context());

async function apply(world, copy) {
  expect(await world.exec('git', ['apply'], { input: await copy.patch() })).toMatchObject({ exitCode: 0 });
}

test('edits are seen by every tool, touch no file, and make a patch that keeps each byte', async () => {
  const world = await project({
    'run.sh': 'one\n',
    'dos.txt': '\uFEFFa\r\nb\r\nc\n',
    'wide.txt': utf16('a\r\nb\r\n'),
    'latin.txt': Buffer.from('caf\xe9\n', 'latin1'),
    'old/gone.txt': 'two\n',
    lib: 'a file\n',
    '.gitattributes': '*.sh -diff\n',
  });
  chmodSync(world.path('run.sh'), 0o755);
  const copy = copyOf(world);
  const { edit, read, search, list } = toolsOf(copy);
  const replies = await Promise.all([
    edit({ path: 'run.sh', old: 'one', new: 'one\n$& two' }),
    edit({ path: 'run.sh', old: 'one\n', new: '' }),
    edit({ path: 'dos.txt', old: 'a\nb', new: 'a\nx\ny' }),
    edit({ path: 'wide.txt', new: 'a\né\n', old: null }),
    edit({ path: 'latin.txt', old: 'caf', new: 'the caf' }),
    edit({ path: 'old/gone.txt', delete: true }),
    edit({ path: 'lib', delete: 'true' }),
    edit({ path: 'lib/né w.js', new: 'two' }),
    edit({ path: 'blank', new: '' }),
  ]);
  expect(replies.filter((reply) => reply.startsWith('!'))).toEqual([]);
  expect(await search({ pattern: 'two' })).toBe('run.sh:1:$& two\nlib/né w.js:1:two');
  expect([await list('lib'), await read('old/gone.txt')]).toEqual(['né w.js', expect.stringMatching(/^!/)]);
  expect(await copy.read('dos.txt')).toBe('a\nx\ny\nc\n');
  expect(world.git('status', '--short')).toBe(' M run.sh');

  expect(await copy.patch()).toContain('\n+$& two\n');
  await apply(world, copy);
  expect(
    ['run.sh', 'dos.txt', 'wide.txt', 'latin.txt', 'lib/né w.js', 'blank'].map((name) =>
      readFileSync(world.path(name)),
    ),
  ).toEqual([
    Buffer.from('$& two\n'),
    Buffer.from('\uFEFFa\r\nx\r\ny\r\nc\n'),
    utf16('a\r\né\r\n'),
    Buffer.from('the caf\xe9\n', 'latin1'),
    Buffer.from('two'),
    Buffer.alloc(0),
  ]);
  expect(statSync(world.path('run.sh')).mode & 0o100).toBeTruthy();
  expect(existsSync(world.path('old/gone.txt'))).toBe(false);
});

test('an edit can neither show, guess nor lose a masked value', async () => {
  const password = ['Xq7', 'Lm2Kd9Rt4Yb8'].join('');
  const key = privateKey();
  const source = `const password = '${password}';\nconst a = '${token(1)}';\nconst b = '${token(2)}';\n${key.text}`;
  const world = await project({ 'a.js': source });
  const copy = copyOf(world);
  const { edit, read } = toolsOf(copy);
  const change = (old, text) => edit({ path: 'a.js', old, new: text });
  expect(await change("'Xq7", "'")).toBe(await change("'Xq8", "'"));
  expect(await change('const password', 'const word')).toMatch(/^!.*no longer be known/);
  expect(await change('const password', 'let dbPassword')).toBe('Edited.');
  expect(await change('-----BEGIN PRIVATE', 'no')).toBe('Edited.');
  expect(await change('-----END PRIVATE', 'no')).toMatch(/^!.*no longer be known/);
  const [a, b] = ['a', 'b'].map((name) => `const ${name} = '[masked GitHub token]';\n`);
  expect(await change(a + b, `  ${b}  ${a}`)).toBe('Edited.');
  expect(await change(`${b}  ${a}`, (a + b).replaceAll('const', 'let'))).toMatch(/^!It is unclear/);
  expect(await change(a, 'const a = process.env.A;\n')).toBe('Edited.');
  for (const value of [password, token(2), ...key.lines]) expect(await read('a.js')).not.toContain(value.slice(4, 12));
  await apply(world, copy);
  expect(readFileSync(world.path('a.js'), 'utf8')).toBe(
    `let dbPassword = '${password}';\n  const b = '${token(2)}';\n  const a = process.env.A;\nno KEY-----\n${key.lines.join('\n')}\n-----END PRIVATE KEY-----\n`,
  );
});

test('an edit of the shown text is the same edit of the real text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n'), maxLength: 8 });
  const property = fc.property(fc.tuple(text, text, text, text, text), fc.constantFrom('\n', '\r\n'), (parts, end) => {
    const [head, middle, old, tail, replacement] = parts;
    const whole = (value, edited) => `top\n${head}${value}${middle}<${edited}>${tail}`;
    const saved = (edited) => whole('s3cret', edited).replaceAll('\n', end);
    const shown = (edited) => whole('[masked key]', edited);
    const result = replaceIn({ text: saved(old), shown: shown(old) }, `<${old}>`, `<${replacement}>`);
    expect(result).toEqual({ text: saved(replacement), shown: shown(replacement) });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('what is closed, ignored, installed or behind a link cannot be written', async () => {
  const world = await project({ 'a.js': 'x\nx\n', '.gitignore': '*.log\nnode_modules\n', 'node_modules/m/i.js': 'x' });
  link(world, { out: world.home, alias: 'a.js' });
  const copy = copyOf(world);
  const { edit } = toolsOf(copy);
  const paths = [
    '.env',
    '.git/hooks/pre-commit',
    'x/.Git./config',
    'git~1/x',
    '../x',
    'out/x',
    'alias',
    'a.log',
    '',
    'A.js',
  ];
  for (const path of [...paths, 'node_modules/m/i.js', 'node_modules/m/new.js', 'a.js/x', 'a\nb'])
    expect(await edit({ path, new: 'y' }), path).toMatch(/^!(?!That failed)/);
  for (const input of [{ old: 'x', new: 'y' }, { old: '', new: 'y' }, { old: 'x\nx' }, {}, { new: 'y'.repeat(6e6) }])
    expect(await edit({ path: 'a.js', ...input })).toMatch(/^!/);
  expect(await copy.patch()).toBe('');
});

test('a copy rolls back, and becomes a tree object outside the repository', async () => {
  const world = await project({ 'a.js': 'one\n', 'b.js': 'one\n' });
  world.write({ 'b.js': 'staged\n' });
  world.git('add', 'b.js');
  const copy = openCopy(await world.resolve({ staged: true }), world.context());
  const { edit } = toolsOf(copy);
  await edit({ path: 'a.js', new: 'two\n' });
  const rollBack = copy.checkpoint();
  await edit({ path: 'a.js', new: 'three\n' });
  await edit({ path: 'c.js', new: 'three\n' });
  rollBack();
  expect(copy.edits()).toEqual([
    { path: 'a.js', mode: '100644', before: Buffer.from('one\n'), after: Buffer.from('two\n') },
  ]);

  const tree = await copy.writeTree(world.path('~/objects'));
  expect(() => world.git('cat-file', '-e', tree)).toThrow();
  await apply(world, copy);
  world.git('add', '--all');
  expect(world.git('write-tree')).toBe(tree);
});
