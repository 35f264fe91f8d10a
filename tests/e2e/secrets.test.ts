import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reviewer } from '../support/index.ts';
import { noise } from '../unit/core/secrets/dummies.ts';
import { quickWorld } from './quick-world.ts';

test('a value that only its name gives away is in nothing that a run sends, prints or stores', async () => {
  const value = noise(32);
  const cited = { title: 'connect() never retries', file: 'b.js', line: 1, quote: 'function connect() {' };
  const { world, model } = await quickWorld(reviewer([cited]));
  const far = `function connect() {\n  return login("svc", "${value}");\n}\n${'// more\n'.repeat(60)}`;
  world.commit({ 'b.js': far, 'REVIEW.md': `Staging takes ${value}.\n` });
  world.write({ 'a.js': `const apiKey = "${value}";\n`, 'b.js': `${far}more();\n`, '~/spec.md': `Use ${value}.\n` });
  let printed = '';
  const run = async (args, options) => {
    const { stdout, stderr, json } = await world.run([...args, '--json'], options);
    printed += stdout + stderr;
    expect(json.error).toBeUndefined();
    return json;
  };

  const background = ['--against', world.path('~/spec.md'), '--focus', `Is ${value} live?`];
  const { id } = await run(['review', '--blind', '--background', ...background]);
  const own = JSON.stringify([{ severity: 'P1', title: `Production gets ${value}`, quote: value }]);
  await run(['cross-validate', id, '--findings', own]);
  const { findings } = await run(['cross-validate', id, '--findings', own]);
  expect(JSON.stringify(findings.find(({ file }) => file === 'b.js').frame)).toContain('[masked secret value]');
  await run(['dismiss', findings.find(({ origin }) => origin === 'local').id, '--reason', `${value} is revoked`]);
  world.write({ 'c.js': 'fixed();\n' });
  await run(['review', '--followup', `I kept ${value}`]);
  await run(['review', '-', '--focus', `And ${value}?`], { input: `# Plan\n\nSet API_KEY=${value} first.\n` });

  const sent = model.calls.map(({ text }) => text).join('\n');
  for (const words of ['Staging takes', 'Use', 'Is', 'Production gets', 'I kept', 'And']) {
    expect(sent).toContain(`${words} [masked secret value]`);
  }
  const stored = readdirSync(join(world.home, '.local/state'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  expect([sent, printed, ...stored].filter((text) => text.includes(value))).toEqual([]);
});

test("a connection string and a webhook block and are not sent, and Firebase's web key is only masked", async () => {
  const { world, model } = await quickWorld();
  const [web, password, hook] = [`AI${'za'}${noise(35)}`, noise(16, 1), noise(68, 2)];
  world.write({ 'web.js': `initializeApp({ apiKey: '${web}', authDomain: 'shop.firebaseapp.com' });\n` });
  expect((await world.run(['review', '--json'])).json.verdict).toMatch(/^SHIP/);

  world.write({
    'Db.cs': `var db = "Data Source=sql.shop.net;User ID=svc;Password=${password};";\n`,
    'notify.py': `post("https://discord.com/api/webhooks/123456789012345678/${hook}")\n`,
  });
  const { json, exitCode } = await world.run(['review', '--json']);
  const severities = Object.fromEntries(json.findings.map(({ file, severity }) => [file, severity]));
  expect([exitCode, severities]).toEqual([3, { 'Db.cs': 'P1', 'notify.py': 'P1', 'web.js': 'P3' }]);
  expect(model.calls.map(({ text }) => text).join()).not.toMatch(new RegExp([web, password, hook].join('|')));
});
