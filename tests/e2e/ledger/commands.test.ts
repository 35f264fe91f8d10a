import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, dismiss, findings, stats } from '@adv-review/core/library';
import { describe, expect, test } from 'vitest';
import { reviewer } from '../../support/index.ts';
import { BAD_LIB, branch, states } from '../branch-world.ts';
import { EMPTY_CART } from '../quick-world.ts';

describe('the commands', () => {
  test('dismiss takes several ids or prefixes and can be undone; purge keeps findings; stats counts them', async () => {
    const { world, round, verdict, here } = await branch();
    const { findings: found } = await round(reviewer([EMPTY_CART, { title: 'No test covers it' }]));
    const [first, second] = found.map(({ id }) => id);
    const report = (await world.run(['check'])).stdout;
    expect(report.trimEnd().split('\n').at(-2)).toBe(`adv-review dismiss ${first} ${second} --reason 'WHY'`);
    expect((await world.run(['dismiss', first, 'fnothing', '--reason', 'x'])).exitCode).toBe(1);
    expect(await findings(here)).toHaveLength(2);

    await world.run(['dismiss', first.slice(0, 6), second, '--reason', 'Intended.']);
    expect([await verdict(), await findings(here)]).toEqual(['SHIP', []]);
    await dismiss({ id: first, undo: true, ...here });
    expect(await stats(here)).toMatchObject([{ reviewer: 'api', calls: 1, findings: { open: 1, dismissed: 1 } }]);

    await world.run(['purge', '--here']);
    expect(states(await round(reviewer()))).toEqual(['open', 'dismissed']);
    await world.run(['purge', '--ledger']);
    expect(await findings({ all: true, ...here })).toEqual([]);
  });

  test("a blind brief's command shows the change, new files included and secret ones not", async () => {
    const { world, round } = await branch();
    world.write({ 'lib.js': BAD_LIB, '.env': 'PASSWORD=hunter2-hunter2\n', "it's new.js": 'export const odd = 1;\n' });
    const { brief } = await round(reviewer(), { blind: true });
    const { stdout } = await world.exec('sh', ['-c', /```sh\n(.*)\n```/.exec(brief)[1]], { cwd: '~/' });
    for (const line of ['+export function total', '+export const constant20 = divide', '+export const odd'])
      expect(stdout).toContain(line);
    expect(stdout).not.toContain('hunter2');
  });

  test('a sealed run shows nowhere and makes check exit 4, until an hour has passed', async () => {
    const { world, round, here } = await branch();
    const { id } = await round(reviewer([EMPTY_CART]), { blind: true });
    const { exitCode, json } = await world.run(['check', '--json']);
    expect([exitCode, json.sealed, json.findings, await findings(here)]).toEqual([4, [id], [], []]);

    world.write({ '~/later.cjs': 'const { now } = Date; Date.now = () => now() + 3_700_000;' });
    const later = await world.run(['check', '--json'], {
      env: { NODE_OPTIONS: `--require ${world.path('~/later.cjs')}` },
    });
    expect([later.exitCode, states(later.json)]).toEqual([3, ['open']]);
  });

  test('check finds a credential with no review, and it can be dismissed', async () => {
    const { world, round, verdict, here } = await branch();
    world.write({ 'aws.js': `export const id = '${['AKIA', 'Q3EGRI7ZB4XK2M6W'].join('')}';\n` });
    const [{ id, origin }] = (await check(here)).findings;
    await dismiss({ id, reason: 'A test key.', ...here });
    await round(reviewer());
    expect([origin, await verdict()]).toEqual(['local', 'SHIP']);
  });

  test('any damaged, missing or newer file of a ledger is an error that names it and the way out', async () => {
    const { world, round, here } = await branch();
    await round(reviewer([EMPTY_CART]));
    const folder = world.path('~/.local/state/adversarial-review/ledgers');
    const paths = readdirSync(folder, { recursive: true }).flatMap((name) =>
      name.endsWith('.json') ? join(folder, name) : [],
    );
    expect(paths).toHaveLength(5);
    for (const path of paths) {
      const text = readFileSync(path, 'utf8');
      for (const [content, wayOut] of [
        [text.slice(0, 20), 'purge --ledger'],
        ['{"format":3}', 'Upgrade'],
      ]) {
        writeFileSync(path, content);
        const { status, error } = await check(here);
        expect([status, error]).toEqual(['failed', expect.stringMatching(`${path}.*${wayOut}`)]);
      }
      rmSync(path);
      expect((await check(here)).verdict).not.toBe('SHIP');
      writeFileSync(path, text);
    }
  });
});
