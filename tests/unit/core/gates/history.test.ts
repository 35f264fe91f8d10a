import { generateKeyPairSync } from 'node:crypto';
import { findCredentialsInHistory } from '@adv-review/core/workflows/check/history';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TOKEN } from '../../../e2e/gates/setup.ts';
import { createWorld } from '../../../support/index.ts';

const scan = (world, ...revisions) =>
  findCredentialsInHistory({ root: world.project, context: { env: world.env, cwd: world.project } }, revisions);

/** One commit for each of `commits`, on a branch of their own. Returns their ids. */
async function importCommits(world, branch, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const input = commits.map(
    ({ message, text }) =>
      `commit refs/heads/${branch}\ncommitter T <t@example.com> 1 +0000\n${data(message)}M 644 inline a.txt\n${data(text)}`,
  );
  await world.exec('git', ['fast-import', '--quiet'], { input: input.join('') });
  return world.git('rev-list', '--reverse', branch).split('\n');
}

test('a token is traced to its commit and line, among lines that look like the output of git', async () => {
  const world = await createWorld();
  world.commit();
  const line = fc.constantFrom(
    '',
    'commit abc',
    'diff --git a/x b/x',
    '@@ -1 +1 @@',
    '++ b/x',
    '-- a/x',
    '\\ No',
    'é\r',
    'word',
  );
  const lines = fc.array(line, { maxLength: 12 });
  const commit = fc.record({ message: lines, text: lines });
  let count = 0;
  const property = fc.asyncProperty(
    fc.array(commit, { minLength: 1, maxLength: 6 }),
    fc.nat(),
    fc.nat(),
    fc.boolean(),
    async (given, a, b, inFile) => {
      const [at, part] = [a % given.length, inFile ? 'text' : 'message'];
      const row = b % (given[at][part].length + 1);
      const commits = given.with(at, { ...given[at], [part]: given[at][part].toSpliced(row, 0, TOKEN) });
      const joined = commits.map(({ message, text }) => ({ message: message.join('\n'), text: text.join('\n') }));
      const ids = await importCommits(world, `case${count++}`, joined);
      const place = inFile ? { file: 'a.txt', line: row + 1 } : { file: null, line: null };
      expect(await scan(world, ids.at(-1))).toMatchObject([
        { ...place, problem: expect.stringContaining(ids[at].slice(0, 8)) },
      ]);
      expect(await scan(world, ids.at(-1), `^${ids[at]}`)).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("neither a file's size, a line's length nor the user's settings hide a credential", async () => {
  const world = await createWorld();
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const words = 'some words '.repeat(400_000);
  const base = world.commit({ 'a.txt': `one\n${words}${TOKEN} ${words}\n${key}` });
  world.commit({ 'a.txt': null, 'moved.txt': key });
  for (const setting of [
    'log.showRoot false',
    'diff.noprefix true',
    'log.diffMerges off',
    'i18n.logOutputEncoding UTF-16',
  ]) {
    world.git('config', ...setting.split(' '));
  }
  const places = (await scan(world, 'main')).map(({ file, line }) => `${file}:${line}`);
  expect(places).toEqual(['a.txt:2', 'a.txt:4', 'moved.txt:2']);
  expect(await scan(world, `${base}..main`)).toEqual([]);
});

test('a key that is published by design is no leak, and does not excuse the secret file that held it', async () => {
  const world = await createWorld();
  const base = world.commit();
  const key = ['pk', 'live', TOKEN.slice(4)].join('_');
  world.commit({ 'page.js': `const stripeKey = '${key}';\n`, '.env': `STRIPE_KEY=${key}\nPIN=1234\n` });
  world.commit({ 'page.js': null, '.env': null });
  const found = await scan(world, 'HEAD', `^${base}`);
  expect(found.map(({ file, title }) => `${file} ${title}`)).toEqual(['.env Credential in git history: secret file']);
});
