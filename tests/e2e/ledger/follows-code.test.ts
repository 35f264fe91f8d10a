import { renameSync } from 'node:fs';
import { findings } from '@adv-review/core/library';
import { describe, expect, test } from 'vitest';
import { reviewer } from '../../support/index.ts';
import { BAD_LIB, branch, DIVIDES, FIXED, LIB, states } from '../branch-world.ts';
import { allFixed, CART, EMPTY_CART } from '../quick-world.ts';

describe('a blocker follows the code', () => {
  const MOVES = {
    'a commit': ({ world }) => world.commit(),
    'a renamed branch': ({ world }) => world.git('branch', '-m', 'renamed'),
    'a rewrite of its line, on a renamed branch': ({ world }) => {
      world.git('branch', '-m', 'renamed');
      world.write({ 'lib.js': LIB.replace('constant20 = 20', 'twenty = half(40)') });
    },
    'a rewrite of its line, on a new branch': ({ world }) => {
      world.git('checkout', '-b', 'next');
      world.commit({ 'lib.js': LIB.replace('constant20 = 20', 'twenty = half(40)') });
    },
    'a rename of its file': ({ world }) => world.commit({ 'lib.js': null, 'numbers.js': BAD_LIB }),
    'an amend and a rebase': ({ world, onMain }) => {
      world.commit();
      world.write({ 'lib.js': `${BAD_LIB}// More.\n` });
      world.git('commit', '--all', '--amend', '--no-edit');
      onMain({ 'lib.js': `// Constants.\n${LIB}` });
      world.git('rebase', 'main');
    },
    'a cherry-pick into another worktree': ({ world, here }) => {
      const commit = world.commit();
      world.git('worktree', 'add', '-b', 'other', world.path('~/other'), 'main');
      world.git('-C', world.path('~/other'), 'cherry-pick', '-x', commit);
      here.cwd = world.path('~/other');
    },
    'a move of the repository': ({ world, here }) => {
      renameSync(world.project, world.path('~/moved'));
      here.cwd = world.path('~/moved');
    },
  };
  test.for(Object.keys(MOVES))('through %s, though later reviewers overlook it', async (move) => {
    const setup = await branch();
    const { world, round, verdict } = setup;
    world.write({ 'cart.js': null, 'lib.js': BAD_LIB });
    const [{ id }] = (await round(reviewer([DIVIDES]))).findings;
    MOVES[move](setup);
    expect(await round(reviewer())).toMatchObject({ verdict: 'REVIEW_NEEDED', findings: [{ id }] });
    expect(await verdict()).toBe('REVIEW_NEEDED');
  });

  test('but not to a branch without it, and once merged it is inherited', async () => {
    const { world, round, verdict, sent, here } = await branch();
    world.commit({ 'lib.js': BAD_LIB });
    const [{ id }] = (await round(reviewer([DIVIDES]))).findings;
    world.git('checkout', '-b', 'other', 'main');
    world.commit({ 'lib.js': LIB.replace('constant20 = 20', 'constant20 = 21') });
    expect(await round(reviewer())).toMatchObject({ verdict: 'SHIP', findings: [] });
    expect(sent()).not.toContain('divide');
    expect(await findings(here)).toMatchObject([{ id, branches: ['work'] }]);

    world.git('checkout', 'main');
    world.git('merge', '--squash', 'work');
    world.commit();
    world.git('checkout', '-b', 'third');
    world.write({ 'note.js': 'export const note = 1;\n' });
    expect(await round(reviewer())).toMatchObject({ verdict: 'SHIP', findings: [{ id, state: 'inherited' }] });
    expect(await verdict()).toBe('SHIP');
  });

  test.for([
    ['a changed line', FIXED],
    ['an added guard', CART.replace('  return', '  if (items.length === 0) return 0;\n  return')],
    ['an indentation', CART.replace('  return', '    return')],
  ])('a fix that is %s holds through later edits, and only where it is', async ([, fixed]) => {
    const { world, round, verdict } = await branch();
    const broken = world.commit();
    await round(reviewer([EMPTY_CART]));
    world.commit({ 'cart.js': fixed });
    expect(states(await round(allFixed))).toEqual(['fixed']);
    world.commit({ 'cart.js': `// Sums.\n${fixed}` });
    expect(await round(reviewer())).toMatchObject({ verdict: 'SHIP', findings: [] });
    expect(await verdict({ commit: broken })).toBe('REVIEW_NEEDED');
    world.write({ 'cart.js': `// Sums.\n${CART}` });
    expect(states(await round(reviewer()))).toEqual(['open']);
  });

  test('a fix may be rewritten, but a revert of it blocks even after both were merged', async () => {
    const { world, round } = await branch();
    await round(reviewer([EMPTY_CART]));
    world.write({ 'cart.js': FIXED });
    await round(allFixed);
    world.commit({ 'cart.js': CART.replace('price)', 'price, ZERO)') });
    expect((await round(reviewer())).verdict).toBe('SHIP');
    world.git('branch', '--force', 'main');
    world.git('checkout', '-b', 'undo');
    world.write({ 'cart.js': CART });
    expect(states(await round(reviewer()))).toEqual(['open']);
  });
});
