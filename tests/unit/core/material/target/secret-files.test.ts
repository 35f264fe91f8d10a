import { generateKeyPairSync } from 'node:crypto';
import { openRepository } from '@adv-review/core/repository/open';
import { expect, test } from 'vitest';
import { AWS_KEY, changedLines, fileOf, numbered, paths, project, skips, utf16 } from './setup.ts';

const tfvars = (isPublic) => `db_password = "hush"\npublic = ${isPublic}\ntoken = "hush-2024"\n`;

test('tracked settings are reviewed with their secrets masked, there and elsewhere, and stay closed in the tree', async () => {
  const world = await project({ 'prod.tfvars': tfvars(false), '.npmrc': '_auth=hush\r\n' });
  world.write({
    'prod.tfvars': tfvars(true),
    '.npmrc': '_auth=hush2\r\npublic=true\r\n',
    'README.md': 'Use hush-2024.\n',
  });
  const working = await world.resolve();
  world.commit();
  for (const target of [
    working,
    await world.resolve({ commit: 'HEAD' }),
    await world.resolve({ text: world.git('show') }),
  ]) {
    expect(changedLines(target, 'prod.tfvars')).toEqual(['-public = false', '+public = true']);
    expect(changedLines(target, '.npmrc')).toContain('+public=true');
    expect(JSON.stringify(target)).not.toContain('hush');
    expect(target).toMatchObject({ skipped: [], secrets: [] });
    expect(target.incomplete).toBeUndefined();
  }
});

test('a hunk in the middle of a long secret is masked by the whole file, and withheld without it', async () => {
  const text = (last) => `key = <<EOT\n${numbered(9, '  hush =')}  hush = ${last}\n${numbered(9, '  hush =')}EOT\n`;
  const world = await project({ 'a.tfvars': text('a'), 'wide.env': utf16('PASS=hush\nA=1\n') });
  world.write({ 'a.tfvars': text('b'), 'wide.env': utf16('PASS=hush\nA=2\n'), 'a.js': 'a\n' });
  world.git('add', '--all');
  const [working, piped] = [await world.resolve(), await world.resolve({ text: world.git('diff', 'HEAD') })];
  expect(JSON.stringify([working, piped])).not.toContain('hush');
  expect(changedLines(working, 'wide.env')).toEqual(['-A=1', '+A=2']);
  expect(working.incomplete).toBeUndefined();
  expect(piped.incomplete.map(({ path }) => path)).toEqual(['a.tfvars', 'wide.env']);
});

test('a tracked secret file that cannot be shown is incomplete, unless its header says all or the base exempts it', async () => {
  const names = ['.netrc', '.env', 'gone.key', 'old.key', 'test/a.key'];
  const world = await project({
    ...Object.fromEntries(names.map((name) => [name, `hush ${name}\n`])),
    '.reviewignore': 'test/\n',
  });
  world.git('mv', 'old.key', 'new.key');
  world.write({ '.netrc': 'hush\n', '.env': 'hush\n', 'gone.key': null, 'test/a.key': 'hush\n' });
  world.write({ 'ca.pem': '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n' });
  world.git('add', '--all');
  world.write({ 'local.env': 'A=hush\n' });
  const target = await world.resolve();
  expect(paths(target)).toEqual(['ca.pem', 'gone.key', 'new.key']);
  expect(fileOf(target, 'gone.key')).toMatchObject({ change: 'deleted', hunks: [] });
  expect(Object.keys(skips(target))).toEqual(['.env', '.netrc', 'local.env', 'test/a.key']);
  expect(target.incomplete.map(({ path }) => path)).toEqual(['.env', '.netrc']);
  expect(JSON.stringify(target)).not.toContain('hush');
});

test('what an ignored secret file holds gets out through no copy', async () => {
  const env = 'HOST=db.internal\nPASSWORD=hush-2024\nUSER=ann\n';
  const world = await project({ '.gitignore': '.env\n.pgpass\nold/\n' });
  world.write({ '.env': env, '.pgpass': 'db:5432:*:ann:hush\n', 'old/a.p12.bak': 'x', '.env 2': 'x' });
  world.write({
    'env-backup': env,
    'pg.txt': 'db:5432:*:ann:hush\n',
    '.env.example': env,
    'a.js': "login('hush-2024');\n",
  });
  const target = await world.resolve();
  expect(paths(target)).toEqual(['.env.example', 'a.js']);
  expect(JSON.stringify(target)).not.toContain('hush');
  const { read } = openRepository(target, world.context());
  for (const path of ['.env 2', 'old/a.p12.bak', 'env-backup', 'pg.txt']) expect(await read(path)).toBeUndefined();
  expect(await read('a.js')).toBe("login('[masked secret value]');\n");
  expect(target.maskedFiles).toEqual(expect.arrayContaining(['a.js', '.env.example']));
});

test('a credential that the base already holds is masked and no finding, when moved or copied', async () => {
  const [copied, fresh] = ['M3VT6YCK7GSE2WQD', 'P4XN7HDL2RTB6KWC'].map((rest) => AWS_KEY.slice(0, 4) + rest);
  const world = await project({ 'a.js': `${numbered(20)}'${AWS_KEY}'\n`, 'kept.js': `'${copied}'\n` });
  world.write({ 'a.js': numbered(20), 'b.js': `'${AWS_KEY}'\n'${copied}'\n'${fresh}'\n` });
  const working = await world.resolve();
  world.commit();
  for (const target of [working, await world.resolve({ commit: 'HEAD' })]) {
    expect(target.secrets).toMatchObject([{ file: 'b.js', line: 3 }]);
    expect(target.notes.join()).toContain('b.js:1, b.js:2');
    expect(JSON.stringify(target)).not.toContain(AWS_KEY.slice(0, 4));
  }
  expect((await world.resolve({ text: world.git('show') })).secrets.map(({ line }) => line)).toEqual([2, 3]);
});

test('so is a private key that is copied into a test with other quoting', async () => {
  const pem = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  const key = `${pem}`.replace(/(?<=^(.+\n){3})./, '+');
  const world = await project({ 'test/a.pem': key });
  world.write({
    'a.yml': `key: |\n${key.replace(/^/gm, '  ')}\n`,
    'b.js': `const key = ${JSON.stringify(key)};\n`,
  });
  expect(await world.resolve()).toMatchObject({ secrets: [], notes: [expect.stringMatching(/a\.yml.*b\.js/)] });
});
