import { createHash } from 'node:crypto';
import { truncateSync, utimesSync } from 'node:fs';
import { pack } from '@adv-review/core/material/packing/index';
import { deltaOf, keepCopies } from '@adv-review/core/material/target/delta';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AWS_KEY, changedLines, fileOf, numbered, paths, project, skips, utf16 } from './setup.ts';

const rows = (count, mark = 'a') => Array.from({ length: count }, (_, i) => `${i},${mark},1234567890\n`).join('');
const records = (count) =>
  JSON.stringify(
    Array.from({ length: count }, (_, id) => ({ id, name: 'abcdef' })),
    null,
    1,
  );

/** The change as it is on disk, as a commit, and as a piped diff. */
async function inEachForm(world) {
  const working = await world.resolve();
  world.commit();
  return [working, await world.resolve({ commit: 'HEAD' }), await world.resolve({ text: world.git('show') })];
}

test('large data is listed with its size, while small data, small edits and settings are reviewed', async () => {
  const world = await project({ 'a.js': 'one\n', 'gone.csv': rows(110_000, 'g'), 'edited.csv': rows(40_000, 'e') });
  const data = {
    'stray.tsv': `${rows(9000)}${AWS_KEY}\n`,
    'records.json': records(20_000),
    'dump.sql': "INSERT INTO t VALUES (1, 'abc');\n".repeat(20_000),
    'output.txt': numbered(70_000),
  };
  const reviewed = {
    'a.js': 'two\n',
    'edited.csv': `${rows(40_000, 'e')}new\n`,
    'package.json': records(20_000).replaceAll('name', 'other'),
    'schema.sql': 'CREATE TABLE t (id int);\n'.repeat(25_000),
    'small.csv': rows(10),
  };
  world.write({ ...data, ...reviewed, 'gone.csv': null });
  for (const target of await inEachForm(world)) {
    expect(paths(target)).toEqual(Object.keys(reviewed));
    expect(skips(target)).toMatchObject({ 'gone.csv': 'data (2.1 MB)', 'stray.tsv': 'data (161 kB)' });
    expect(changedLines(target, 'edited.csv')).toEqual(['+new']);
    expect(target.secrets).toMatchObject([{ file: 'stray.tsv', line: 9001 }]);
  }
});

test('neither a crowd of small data files, nor a rewritten or huge one, fills the review', async () => {
  const world = await project({ 'wide.csv': utf16(rows(9000)) });
  const crowd = Array.from({ length: 100 }, (_, i) => [`fixtures/${i}.json`, records(400)]);
  world.write({
    ...Object.fromEntries(crowd),
    'a.js': 'a\n',
    'wide.csv': utf16(rows(9000, 'b')),
    'huge.csv': rows(999),
  });
  truncateSync(world.path('huge.csv'), 300e6);
  const target = await world.resolve();
  expect(skips(target)).toMatchObject({ 'huge.csv': 'data (300.0 MB)', 'wide.csv': expect.stringMatching(/^data/) });
  expect(pack(target).length).toBeLessThan(9);
});

/** Commits the files as Git LFS would, and leaves them on disk. Only those in `stored` are in its store. */
function commitToLfs(world, files: Record<string, string>, stored: string[] = []) {
  for (const [name, content] of Object.entries(files)) {
    const id = createHash('sha256').update(content).digest('hex');
    world.write({ [name]: `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize ${content.length}\n` });
    if (stored.includes(name)) world.write({ [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: content });
  }
  world.commit();
  world.write(files);
  for (const name of Object.keys(files)) utimesSync(world.path(name), 1, 1);
}

test('a file in Git LFS is compared by its content', async () => {
  const world = await project({ '.gitattributes': '*.model filter=lfs\n' });
  const files = { 'a.model': rows(160_000), 'b.png': '\0\0\0', 'c.py': numbered(9), 'd.keystore': '\0\0' };
  commitToLfs(world, files, ['c.py']);
  await expect(world.resolve()).rejects.toMatchObject({ code: 'nothing-to-review' });

  world.write({ 'a.model': rows(160_000, 'b'), 'c.py': numbered(10), 'new.model': rows(60_000) });
  const working = await world.resolve();
  expect(skips(working)).toEqual({ 'a.model': 'Git LFS (3.1 MB)', 'new.model': 'Git LFS (1.1 MB)' });
  expect(changedLines(working, 'c.py')).toEqual(['+line 10']);

  world.write({ 'new.model': null });
  commitToLfs(world, { ...files, 'b.png': '\0', 'c.py': numbered(10), 'e.py': 'e\n' }, ['c.py']);
  const commit = await world.resolve({ commit: 'HEAD' });
  expect(changedLines(commit, 'c.py')).toEqual(['+line 10']);
  expect(skips(commit)).toEqual({ 'b.png': 'Git LFS (1 kB)', 'e.py': 'unreadable' });
  expect(commit.incomplete).toEqual([{ path: 'e.py', reason: expect.stringContaining('git lfs fetch') }]);
});

function notebook(sources: string[][], output = 'A', indent = 1) {
  const data = { 'image/png': `iVBOR${output.repeat(300)}`.replace(/\W/g, ''), 'text/html': [`<p>${output}</p>`] };
  const cells = sources.map((lines) => ({
    cell_type: 'code',
    execution_count: 1,
    metadata: {},
    outputs: [{ data, output_type: 'display_data' }],
    source: lines.map((line) => `${line}\n`),
  }));
  return `${JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, indent)}\n`;
}

test("of a notebook, the cells' source is reviewed, and what they printed is only searched for credentials", async () => {
  const [before, after] = [
    [['a = 1'], ['plot("a")']],
    [['a = 1'], ['plot("b")']],
  ];
  const world = await project({ 'a.ipynb': notebook(before), 'rerun.ipynb': notebook([['r']]) });
  const plot = 'B'.repeat(5000);
  world.write({
    'a.ipynb': notebook(after, plot),
    'rerun.ipynb': notebook([['r']], ` ${AWS_KEY} `),
    'one-line.ipynb': notebook([['x', 'y']], plot, 0),
    'broken.ipynb': `<<<<<<< HEAD\n${notebook([['z']], plot)}`,
  });
  const named = await world.resolve({ file: 'a.ipynb' });
  const [working, commit, piped] = await inEachForm(world);
  for (const target of [named, working, commit, piped])
    expect(JSON.stringify(target.files)).not.toContain('B'.repeat(300));
  for (const target of [working, commit]) {
    expect(changedLines(target, 'a.ipynb')).toEqual(['-plot("a")', '+plot("b")']);
    expect(changedLines(target, 'one-line.ipynb')).toEqual(['+# %% [code]', '+x', '+y']);
    expect(changedLines(target, 'broken.ipynb').join()).toMatch(/<<<<<<< HEAD.*"z/);
    expect(skips(target)).toEqual({ 'rerun.ipynb': 'notebook output' });
    expect(target.secrets).toMatchObject([{ file: 'rerun.ipynb' }]);
  }
  expect(changedLines(named, 'a.ipynb')).toContain('+plot("b")');
  expect(changedLines(piped, 'a.ipynb').join()).toContain('plot(\\"b\\")');
});

test("a notebook's lines keep their numbers in the file, and a follow-up shows each later edit", async () => {
  const cells = fc.array(fc.array(fc.constantFrom(...'abcdefgh'), { maxLength: 5 }), { minLength: 1, maxLength: 4 });
  const versions = fc.sample(fc.tuple(cells, cells), { seed: 1, numRuns: 25 });
  const save = (pick) => Object.fromEntries(versions.map((pair, at) => [`${at}.ipynb`, notebook(pick(pair))]));
  const world = await project(save(([before]) => before));
  const saved = save(([, after]) => after);
  world.write(saved);
  const target = await world.resolve();
  for (const { path, hunks } of target.files) {
    const inFile = saved[path].split('\n');
    for (const { newStart, lines } of hunks) {
      for (const [at, line] of lines.filter((one) => one[0] !== '-').entries())
        expect(inFile[newStart + at - 1]).toContain(line.includes('%%') ? '"source"' : `"${line.slice(1)}\\n"`);
    }
  }
  const [repository, copies] = [{ root: world.project, context: world.context() }, world.path('~/copies')];
  await keepCopies(repository, target, target.change.files, copies);
  world.write(save(([, after]) => after.with(0, [...after[0], 'later'])));
  const later = await world.resolve();
  const since = later.change.files.map((file) => ({
    ...file,
    from: target.change.files.find(({ path }) => path === file.path)?.to ?? file.from,
  }));
  const delta = { files: await deltaOf(repository, later, since, copies) };
  for (const path of Object.keys(saved)) expect(fileOf(delta, path) && changedLines(delta, path)).toContain('+later');
});
