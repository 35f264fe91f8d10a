import { symlinkSync } from 'node:fs';
import { parseDiff } from '@adv-review/core/material/target/diff';
import { resolveText } from '@adv-review/core/material/target/text';
import { splitLines } from '@adv-review/core/system/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AWS_KEY, changedLines, fileOf, numbered, paths, project, skips, utf16 } from './setup.ts';

test('a plan is one whole file, however it was saved and even when it quotes a diff', async () => {
  const plan = `# Plan\n\nUse ${AWS_KEY}.\n\`\`\`diff\n--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-one\n+${AWS_KEY}\n\`\`\`\n`;
  const world = await project({ 'docs/a.md': plan, 'docs/wide.md': utf16(plan.replaceAll('\n', '\r\n')) });
  const target = await world.resolve({ file: 'a.md' }, { cwd: 'docs' });
  expect(target).toMatchObject({ artifact: 'plan', files: [{ path: 'docs/a.md', change: 'whole' }] });
  expect(target.files[0].hunks[0].lines).toHaveLength(10);
  expect(target.secrets).toMatchObject([
    { file: 'docs/a.md', line: 3 },
    { file: 'docs/a.md', line: 9 },
  ]);
  const wide = await world.resolve({ file: 'docs/wide.md' });
  expect(wide.files[0].hunks).toEqual(target.files[0].hunks);
  expect(await world.resolve({ text: plan, artifact: 'prompt' })).toMatchObject({ thread: null, artifact: 'prompt' });
});

test('empty input and secret files are refused', async () => {
  const world = await project({ '.env': 'A=b\n', 'empty.md': '\uFEFF\r\n' });
  symlinkSync('.env', world.path('plan.md'));
  for (const options of [{ text: ' \n' }, { file: 'empty.md' }])
    await expect(world.resolve(options)).rejects.toThrow(/empty/);
  for (const file of ['.env', 'plan.md']) await expect(world.resolve({ file })).rejects.toThrow(/secret file/);
});

test('a diff gives the same files in each form that git prints, and keeps its secret files back', async () => {
  const secret = (value) => `${numbered(9, 'HIDDEN')}LAST=${value}\n`;
  const world = await project({
    'src/a.js': `${numbered(9)}\n-- x\n`,
    '.env': secret('hidden'),
    'old.js': numbered(9, 'old'),
  });
  world.git('mv', 'old.js', 'new.js');
  const files = {
    'src/a.js': `${numbered(9)}\n++ y\n${AWS_KEY}\n`,
    '.env': secret('hidden2'),
    'a.png': '\0\0\0',
    'yarn.lock': 'l\n',
  };
  world.commit(files, 'Subject\n\n- a point\n\nCo-authored-by: Codex <noreply@openai.com>');
  const expected = await world.resolve({ commit: 'HEAD' });
  const commands = [['show'], ['show', '--color=always'], ['show', '--no-prefix'], ['format-patch', '-1', '--stdout']];
  for (const text of commands.map((command) => world.git(...command))) {
    for (const form of [text, text.replaceAll('\n', '\r\n'), text.replace(/ +$/gm, '')]) {
      const target = await world.resolve({ text: form });
      expect(target.files).toEqual(expected.files);
      expect(skips(target)).toEqual(skips(expected));
      expect(target.secrets).toEqual(expected.secrets);
      expect(target.description).toContain('a point');
      expect(target.signatures.map(({ name }) => name)).toEqual(expected.signatures.map(({ name }) => name));
    }
    const wrapped = await resolveText({ text: `Review this.\n\n\`\`\`\n${text}\n\`\`\`\n` }, world.context());
    expect(wrapped.text).not.toMatch(/hidden/i);
    expect(wrapped.text).toContain('+++ y');
    expect(wrapped.notes.join()).toContain('.env');
  }
});

test('plain, cut and hand-edited diffs lose no line', async () => {
  const world = await project(null);
  const text = [
    ...[
      '--- a.c\t2024-01-01 10:00:00',
      '+++ a.c\t2024-01-02 10:00:00',
      '@@ -1,40 +1,40 @@',
      '-cut',
      'unindented',
      '+short',
    ],
    ...['--- a/b.c', '+++ b/b.c', '@@ -1 +1 @@', '-one', '+more', '+than', '', '+counted', '@@', '+unnumbered'],
    ...['[snip]', '+stray'],
  ].join('\n');
  const target = await world.resolve({ text });
  expect(fileOf(target, 'a.c').hunks[0].lines).toEqual(['-cut', ' unindented', '+short']);
  expect(changedLines(target, 'b.c')).toEqual(['-one', '+more', '+than', '+counted', '+unnumbered']);
  expect(changedLines(target, paths(target)[2])).toEqual(['+[snip]', '++stray']);
  expect(target.notes).toHaveLength(1);
});

test('a secret file stays withheld after a line that breaks its hunk', async () => {
  const world = await project(null);
  const text =
    '--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-A=hidden\n+A=hidden\n[snip]\n+B=hidden\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n+seen\n';
  const result = await resolveText({ text }, world.context());
  expect(result.text).not.toContain('hidden');
  expect(result.text).toContain('+seen');
});

test.each(['    $&', '> $&', '$& '])('a secret file is withheld from a diff whose lines became "%s"', async (form) => {
  const world = await project(null);
  const diff = 'diff --git a/.env b/.env\n--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-A=b\n+A=hidden\n';
  const { text } = await resolveText({ text: `Before.\n\n${diff.replace(/.+/g, form)}\nAfter.\n` }, world.context());
  expect(text).not.toContain('hidden');
  expect(text).toContain('After.');
});

test('whatever is cut from a diff or put into it, each line is in a hunk, in a header or outside', () => {
  const pieces = [
    'diff --git a/x b/x',
    '--- a/x',
    '+++ b/x',
    '@@ -1,2 +1,2 @@',
    '@@',
    '',
    '-- ',
    'GIT binary patch',
    '\\ No',
    '+',
    '-',
    ' ',
    'x',
  ];
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }), (drawn) => {
    const lines = drawn.map((line, index) => (line.length === 1 ? `${line} #${index}#` : line));
    const sections = parseDiff(lines);
    const outside = lines.filter((_, at) => !sections.some(({ start, end }) => start <= at && at < end));
    const kept = [...outside, ...sections.flatMap(({ file }) => file.hunks.flatMap((hunk) => hunk.lines))];
    const marks = (some) => (some.join().match(/#\d+#/g) ?? []).sort();
    expect(marks(kept)).toEqual(marks(lines));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('the hunks of any change, even of lines that look like a diff, turn the old file into the new', async () => {
  const line = fc.constantFrom(
    '-- a/x',
    '++ b/x',
    '@@ -1 +1 @@',
    'diff --git a/x b/x',
    '- ',
    '-',
    '',
    ' ',
    '\\ x',
    'é',
    'x',
  );
  const text = fc.array(line, { maxLength: 30, size: 'max' }).map((lines) => lines.map((one) => `${one}\n`).join(''));
  const pairs = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 200 });
  const side = (which) => Object.fromEntries(pairs.map((pair, index) => [index, pair[which]]));
  const world = await project(side(0));
  world.write(side(1));
  const { stdout } = await world.exec('git', ['diff', '--unified=1']);
  for (const target of [await world.resolve(), await world.resolve({ text: stdout })]) {
    for (const [index, [before, after]] of pairs.entries()) {
      const lines = splitLines(before);
      for (const hunk of fileOf(target, String(index))?.hunks ?? []) {
        const without = (sign) => hunk.lines.filter((one) => one[0] !== sign).map((one) => one.slice(1));
        expect(lines.splice(Math.max(0, hunk.newStart - 1), without('+').length, ...without('-'))).toEqual(
          without('+'),
        );
      }
      expect(lines).toEqual(splitLines(after));
    }
  }
});

test('a diff that is cut is incomplete, wherever the cut shows, and one that was only trimmed is not', async () => {
  const world = await project({ 'a.js': 'one\n', 'z.js': 'one\nend\n\n\n' });
  world.commit({ 'a.js': numbered(200), empty: '', 'z.js': 'two\nend\n\n\n' });
  const whole = world.git('show', '--stat', '--patch');
  const upTo = (text) => whole.slice(0, whole.indexOf(text));
  const gaps = async (text) => (await world.resolve({ text })).incomplete;
  expect(await gaps(whole.trim())).toBeUndefined();
  const cuts = [
    [upTo('+line 31'), 'a.js', '170 lines'],
    [whole.replace(/\+line 31\n[\s\S]*\+line 200/, '[... truncated ...]'), 'a.js', 'cut short'],
    [upTo('@@ -1,4'), 'z.js', 'header'],
    [upTo('+two'), 'z.js', 'cut short'],
    [upTo('diff --git a/z.js'), 'empty', '2 of the 3 files'],
  ];
  for (const [text, path, why] of cuts)
    expect(await gaps(text)).toEqual([{ path, reason: expect.stringContaining(why) }]);
});
