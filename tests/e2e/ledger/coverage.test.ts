import { renameSync } from 'node:fs';
import { check, getResult } from '@adv-review/core/library';
import { describe, expect, test } from 'vitest';
import { reviewer } from '../../support/index.ts';
import { branch, FIXED, LIB } from '../branch-world.ts';
import { CART, held, numberedFiles, until } from '../quick-world.ts';

describe('coverage', () => {
  test('adds up: only an edit is sent, and commits, the index and a range need no call', async () => {
    const { world, model, round, verdict, sent, here } = await branch();
    world.write(numberedFiles(2, 40));
    expect(await check(here)).toMatchObject({ kind: 'check', status: 'partial', next: 'adv-review review' });
    await round(reviewer());
    world.commit();
    world.write({ 'cart.js': `${CART}export const empty = [];\n` });
    expect((await check(here)).coverage.unconfirmed).toEqual(['cart.js']);

    expect(await round(reviewer())).toMatchObject({
      verdict: 'SHIP',
      coverage: { earlier: { linesSent: 1, lines: 84 } },
    });
    expect(sent()).toMatch(/outline.*f0\.js.*\+export const empty/s);
    expect(sent()).not.toMatch(/value_0_1|\+export function total/);
    world.git('add', '--all');
    expect([await verdict({ staged: true }), await verdict({ uncommitted: true })]).toEqual(['SHIP', 'SHIP']);
    world.commit();
    expect(await round(reviewer(), { commit: 'main..work' })).toMatchObject({ cached: true, verdict: 'SHIP' });
    expect(model.calls).toHaveLength(2);
  });

  test('the last commit of a branch that was reviewed as a whole is covered', async () => {
    const { world, round, verdict } = await branch();
    world.commit();
    world.commit({ 'cart.js': FIXED });
    await round(reviewer());
    expect(await verdict({ commit: 'HEAD' })).toBe('SHIP');
    expect(await verdict({ commit: 'HEAD~1' })).toBe('REVIEW_NEEDED');
  });

  test('half of a confirmed change is not confirmed', async () => {
    const { world, round, verdict, sent } = await branch();
    world.write({ 'lib.js': `${LIB}export const guard = true;\n` });
    await round(reviewer());
    world.git('add', 'cart.js');
    expect(await verdict({ staged: true })).toBe('REVIEW_NEEDED');
    await round(reviewer(), { staged: true });
    expect(sent()).toContain('+export function total');
  });

  test('dropping or renaming one file of a large step sends only that', async () => {
    const { world, round, verdict, sent } = await branch();
    world.write(numberedFiles(3, 300));
    await round(reviewer());
    world.write({ 'cart.js': null });
    renameSync(world.path('src/m0/f0.js'), world.path('src/moved.js'));
    expect(await verdict()).toBe('REVIEW_NEEDED');
    await round(reviewer());
    expect(sent()).toMatch(/-export function total/);
    expect(sent()).not.toMatch(/\+export const value_/);
    expect(await verdict()).toBe('SHIP');
  });

  test('after a rebase, only a file whose base changed is reviewed again', async () => {
    const { world, round, verdict, onMain, sent, here } = await branch();
    world.commit({ 'lib.js': `${LIB}export const last = 1;\n` });
    await round(reviewer());
    onMain({ 'lib.js': `// Constants.\n${LIB}`, 'other.js': 'export {};\n' });
    world.git('rebase', 'main');
    expect((await check(here)).coverage.unconfirmed).toEqual(['lib.js']);
    await round(reviewer());
    expect(sent()).not.toContain('function total');
    expect(await verdict()).toBe('SHIP');
  });

  test.for([
    [{}, { focus: 'races' }, false],
    [{ focus: 'races' }, {}, true],
    [{ stance: 'standard' }, {}, false],
    [{ effort: 'low' }, {}, false],
    [{ effort: 'max' }, { effort: 'low' }, true],
    [{}, { against: 'README.md' }, false],
  ])('a review with %j, for a request with %j, counts: %s', async ([had, wanted, isCovered]) => {
    const { round, verdict } = await branch();
    await round(reviewer(), had);
    expect((await verdict(wanted)) === 'SHIP').toBe(isCovered);
  });

  test('a mode, a link and a bare rename are content too', async () => {
    const { world, round, verdict } = await branch();
    world.git('mv', 'lib.js', 'constants.js');
    await world.exec('sh', ['-c', 'ln -s cart.js link.js']);
    await round(reviewer());
    world.commit();
    expect(await verdict()).toBe('SHIP');
    await world.exec('sh', ['-c', 'chmod +x constants.js']);
    expect(await verdict()).toBe('REVIEW_NEEDED');
  });

  test('an edit during a review is not covered by it, and the result says that it is stale', async () => {
    const { world, model, round, verdict, here } = await branch();
    const slow = held();
    const running = round(slow.script);
    await until(() => model.calls.length > 0);
    world.write({ 'cart.js': FIXED });
    slow.release();
    const { id, stale, head } = await running;
    expect([stale, head, await verdict()]).toEqual([true, world.git('rev-parse', 'HEAD'), 'REVIEW_NEEDED']);
    const { stdout, exitCode } = await world.run(['result']);
    expect([stdout.split('\n')[0], exitCode]).toEqual([expect.stringMatching(/STALE/), 0]);
    world.commit({ 'cart.js': CART });
    expect((await getResult({ id, ...here })).stale).toBeUndefined();
  });
});
