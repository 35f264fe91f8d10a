import { createHash } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { openRepository } from '@adv-review/core/repository/open';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { numbered, project, utf16 } from '../material/target/setup.ts';
import { inEveryView, privateKey, token, toolsFor, toolsOf } from './open.ts';

const KEY = privateKey();
const LONG = Array.from({ length: 2500 }, (_, at) => `row ${at + 1} ${'é😀'.repeat(at % 37)}`);
const hash = (text) => createHash('sha256').update(text).digest('hex');
const pointer = (text) => `version https://git-lfs.github.com/spec/v1\noid sha256:${hash(text)}\nsize ${text.length}\n`;

let world: Awaited<ReturnType<typeof project>>;
let views: Awaited<ReturnType<typeof inEveryView>>;
beforeAll(async () => {
  world = await project({
    'src/a.js': 'one\n',
    'src/gone.js': 'needle\n',
    'src/b.ts': 'const Needle = call(1);\n',
    'long.txt': `${LONG.join('\n')}\n`,
    'key.txt': KEY.text,
    'wide.txt': utf16('a\r\nneedle é\r\n'),
    'latin.txt': Buffer.from('needle caf\xe9\n', 'latin1'),
    'min.js': `${'x'.repeat(50_000)}needle${'y'.repeat(50_000)}`,
    'slow.txt': `${'a'.repeat(50)}!\n`,
    'image.png': Buffer.from('\x89PNG\0\0\0\x01needle', 'latin1'),
    'huge.txt': 'needle\n'.repeat(800_000),
    'here.dat': pointer('stored\n'),
    'remote.dat': pointer('absent\n'),
    empty: '',
  });
  const id = hash('stored\n');
  world.write({ [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: 'stored\n' });
  world.write({ 'src/a.js': 'needle two\n', 'src/gone.js': null, 'src/new\n.js': 'needle\n' });
  views = await inEveryView(world);
});

/** Follows the notes to the end. */
async function allPages(tool, input) {
  const rows = [];
  for (let from = input.from; ; ) {
    const text = await tool({ ...input, from });
    rows.push(...text.split('\n').filter((row) => !row.startsWith('[')));
    from = /\[For more, pass from: (\d+)\]/.exec(text)?.[1];
    if (!from) return rows;
  }
}

test('a search finds the reviewed lines, in any encoding', async () => {
  for (const { search } of views) {
    expect((await search({ pattern: 'needle' })).split('\n').sort()).toEqual([
      '"src/new\\n.js":1:needle',
      'latin.txt:1:needle caf⟦E9⟧',
      `min.js:1:[…]${'x'.repeat(60)}needle${'y'.repeat(174)}[…]`,
      'src/a.js:1:needle two',
      'wide.txt:2:needle é',
    ]);
    expect(await search({ pattern: '(?i)NEEDLE[[:space:]]=|^one', path: 'src/**/*.{js,ts}' })).toBe(
      'src/b.ts:1:const Needle = call(1);',
    );
    expect(await search({ pattern: '(?i)É$', path: 'w*.txt' })).toBe('wide.txt:2:needle é');
    expect(await search({ pattern: 'call\\(1\\)' })).toMatch(/^src\/b.ts:1/);
  }
});

test('a commit and the index stay as they were, whatever happens to the folder', async () => {
  const world = await project();
  world.write({ 'a.js': 'two\n' });
  const [working, ...stored] = await inEveryView(world);
  world.commit({ 'a.js': 'three\n', 'later.js': 'three\n' }, 'Later');
  expect(await working.read('a.js')).toBe('1\tthree');
  for (const { read, search, list, history } of stored) {
    expect([await read('a.js'), await list({}), await search({ pattern: 't' })]).toEqual([
      '1\ttwo',
      'a.js',
      'a.js:1:two',
    ]);
    expect(await history('a.js')).not.toContain('Later');
  }
});

test('pages join up to the whole, and a key is masked on any page', async () => {
  const property = fc.asyncProperty(
    fc.nat(2499),
    fc.nat(900),
    fc.constantFrom(...views),
    async (start, count, tools) => {
      const rows = await allPages(tools.read, { path: 'long.txt', from: start + 1, to: start + 1 + count });
      expect(rows).toEqual(LONG.map((line, at) => `${at + 1}\t${line}`).slice(start, start + count + 1));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 5 });
  const { read, search } = views[2];
  const hits = LONG.flatMap((line, at) => (/^row \d*7 /.test(line) ? `long.txt:${at + 1}:${line}` : []));
  expect(await allPages(search, { pattern: '^row \\d*7 ' })).toEqual(hits);
  for (let line = 2; line <= 7; line++)
    expect(await read({ path: 'key.txt', from: line, to: line })).toBe(
      `${line}\t[masked private key]\n[The file has 8 lines]`,
    );

  const names = Array.from({ length: 400 }, (_, at) => `${'n'.repeat(80)}${1000 + at}`);
  world.write(Object.fromEntries(names.map((name) => [`node_modules/${name}`, ''])));
  expect(await allPages(views[0].list, { path: 'node_modules' })).toEqual(names);
});

test('what cannot be done gets a short error that says why', async () => {
  for (const { read, search, list } of views) {
    expect(await read('huge.txt')).toMatch(/^!.*too large/);
    expect(await read('image.png')).toMatch(/^!.*binary/);
    expect(await read('src')).toMatch(/^!.*Use list/);
    expect(await list('src/a.js')).toMatch(/^!.*Use read/);
    expect(await read('SRC/a.js')).toMatch(/^!.*Did you mean src\?/);
    expect(await read('src/gone.js')).toMatch(/^!There is no such path/);
    expect(await read({ path: 'src/a.js', from: 9 })).toBe('!The file has only 1 line.');
    expect(await read({ file_path: 'a' })).toMatch(/^!read takes path, .*file_path/);
    expect(await read('x'.repeat(100_000))).toMatch(/^!/);
    expect(await search({ pattern: 'call(' })).toMatch(/^!.*no valid regular expression/);
    expect(await read({ path: 'src/gone.js', from: '1', to: null, at: 'base' })).toBe('1\tneedle');
    expect(await read({ path: 'empty', at: '' })).toBe('[The file is empty]');
    expect(await read('min.js')).toHaveLength(2005);
  }
  const { read, search } = views[2];
  expect(await search({ pattern: '^(a+)+$', path: 'slow.txt' })).toMatch(/^!.*takes too long/);
  expect([await read('here.dat'), await read('remote.dat')]).toEqual([
    '1\tstored',
    expect.stringMatching(/^!.*Git LFS/),
  ]);
  truncateSync(world.path('huge.txt'), 3e9);
  expect(await views[0].read('huge.txt')).toMatch(/^!.*too large/);
});

test('no search tells two repositories apart that differ only in their secrets', async () => {
  const secretsOf = (seed) => ({
    token: token(seed),
    key: privateKey(seed),
    password: `p${seed}-${'Zq9'.repeat(seed * 3)}`,
  });
  const both = [secretsOf(1), secretsOf(2)];
  const twins = [];
  for (const { token, key, password } of both) {
    const world = await project({
      'a.js': `const token = '${token}'; // one\nconnect('${password}');\n`,
      'b.txt': key.text,
      'c.txt': utf16(`token ${token}\n`),
      'd.txt': Buffer.from(`caf\xe9 ${token}\n`, 'latin1'),
      'e.js': `old('${token}');\n`,
      'f.js': numbered(150, 'token'),
      '.gitignore': '.env\n',
    });
    world.write({ '.env': `DB_PASSWORD=${password}\n`, 'e.js': `const token = use('${token}');\n` });
    twins.push(await inEveryView(world));
  }
  const escaped = (text) => text.replace(/[+]/g, '\\+');
  const guess = fc
    .tuple(
      fc.constantFrom(...both.flatMap(({ token, key, password }) => [token, key.lines[1], password])),
      fc.nat(6),
      fc.nat(9),
    )
    .map(([value, start, length]) => escaped(value.slice(start, start + length + 1)));
  const piece = fc.oneof(
    guess,
    guess,
    fc.constantFrom('token', 'masked', '\\[', 'key', 'E9', "'", '.*', '.{40}', '\\b', '^', '$'),
  );
  const pattern = fc
    .array(fc.tuple(piece, fc.constantFrom('', '|', '|', '.*')), { minLength: 1, maxLength: 3 })
    .chain((pieces) => {
      const joined = pieces.flat().slice(0, -1).join('');
      return fc.constantFrom(joined, `(?i)${joined}`, `^(?!.*(${joined})).*token`, `(?=.*(${joined}))`);
    });
  const property = fc.asyncProperty(pattern, fc.nat(2), fc.nat(3), async (pattern, view, from) => {
    const [one, other] = await Promise.all(twins.map((views) => views[view].search({ pattern, from })));
    expect(one).toBe(other);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
  const { search } = twins[0][0];
  expect(await search({ pattern: "token = '.*';" })).toBe("a.js:1:const token = '[masked GitHub token]'; // one");
  expect(await search({ pattern: '\\[masked secret' })).toBe("a.js:2:connect('[masked secret value]');");
  expect(await search({ pattern: 'ghp_' })).toMatch(/^\[No match/);
});

test('a search of a folder finds each line that the pattern matches', async () => {
  const atom = fc.constantFrom(
    ...'a b ab É é \\. . [ab-] [^a] [\\]é] \\w \\s \\x61 \\b ^ $ 😀 ] \\{ a{2} é+ b*'.split(' '),
  );
  const { pattern } = fc.letrec<{ pattern: string }>((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 4 },
      atom,
      fc.tuple(tie('pattern'), fc.constantFrom('', '', '|'), tie('pattern')).map((parts) => parts.join('')),
      fc
        .tuple(fc.constantFrom('(', '(?:', '(?!'), tie('pattern'), fc.constantFrom(')', ')?', ')+', ')*', '){2}', '|)'))
        .map((parts) => parts.join('')),
    ),
  }));
  const line = fc.string({ unit: fc.constantFrom(...'aabAé. -]{😀'), minLength: 1, maxLength: 5 });
  const lines = fc.sample(line, { seed: 1, numRuns: 40 });
  const saved = (text, at) => [`${text}\n`, `\uFEFF${text}\r\n`, text][at % 3];
  const world = await project(Object.fromEntries(lines.map((text, at) => [`${100 + at}`, saved(text, at)])));
  const { search } = toolsOf(openRepository({ root: world.project, tree: { kind: 'live' } }, world.context()));
  const property = fc.asyncProperty(pattern, fc.boolean(), async (source, ignoresCase) => {
    const regex = new RegExp(source, ignoresCase ? 'i' : '');
    const hits = lines.flatMap((text, at) => (regex.test(text) ? `${100 + at}:1:${text}` : []));
    expect(await allPages(search, { pattern: (ignoresCase ? '(?i)' : '') + source })).toEqual(hits);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
  expect(await search({ pattern: `${'('.repeat(60)}zz${')+'.repeat(60)}` })).toMatch(/^\[No match/);
});

test('a sparse, blobless clone fetches the file that is read, and nothing for a search', async () => {
  const world = await project({
    'a.js': 'one\n',
    'far/b.js': 'one far\n',
    'far/c.js': 'one more\n',
    'far/.npmrc': 'a=b\n',
  });
  world.git('config', 'uploadpack.allowFilter', 'true');
  world.git('clone', '--filter=blob:none', '--sparse', `file://${world.project}`, '../clone');
  const missing = () =>
    world.git('-C', '../clone', 'rev-list', '--objects', '--missing=print', 'HEAD').match(/^\?/gm).length;
  const context = world.context({ cwd: '../clone' });
  for (const tree of [{ kind: 'snapshot', treeish: 'HEAD' }, { kind: 'live' }] as const) {
    const { read, search } = toolsOf(openRepository({ root: context.cwd, tree }, context));
    const before = missing();
    expect(await search({ pattern: 'one' })).toMatch(/^a\.js:1:one\n\[3 files not searched/);
    expect(missing()).toBe(before);
    expect(await read('far/b.js')).toBe('1\tone far');
    expect(missing()).toBe(2);
  }
});

test('a file that git is told to overlook is searched as it is on disk, and a plan has no base', async () => {
  const world = await project({ 'a.js': 'one\n', 'forced.log': 'two\n', 'plan.md': 'A plan.\n' });
  world.git('update-index', '--assume-unchanged', 'a.js');
  world.write({ 'a.js': 'two\n', '.gitignore': '*.log\n' });
  const { read, search } = await toolsFor(world, { file: 'plan.md' });
  expect(await search({ pattern: 'two' })).toBe('a.js:1:two\nforced.log:1:two');
  expect(await read({ path: 'a.js', at: 'base' })).toMatch(/^!There is no base/);
});

test('the working folder is read before any commit, and where a file and a folder have traded places', async () => {
  const world = await project(null);
  world.git('init');
  world.write({ 'a/x': 'one\n', b: 'one\n', 'gone/x': 'one\n', 'big.dat': 'one\n', '.git/lfs/objects/00/x': '' });
  world.git('add', '--all');
  world.write({ a: null, b: null, gone: null, '.git/info/attributes': '*.dat filter=lfs\n' });
  world.write({ a: 'one\n', 'b/x': 'one\n' });
  const { search, list, history } = toolsOf(
    openRepository({ root: world.project, tree: { kind: 'live' } }, world.context()),
  );
  expect([await list({}), await search({ pattern: 'one' })]).toEqual(['a\nb/\nbig.dat', 'a:1:one\nb/x:1:one']);
  expect(await history('a')).toBe('[No commits]');
});
