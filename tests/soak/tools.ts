// What models do with the tools that they are given: a reviewer looks around, a prover runs tests, a fixer edits.
import type { ModelRequest, Step, World } from '../support/index.ts';
import type { Dice } from './dice.ts';
import { COPY_MARKS, isBug, marksIn, OUTSIDE } from './project.ts';

export const roleOf = (prompt: string) =>
  prompt.includes('"proofs"') ? 'prove' : prompt.includes('with the `edit` tool') ? 'fix' : 'review';

/** The findings that a prompt lists, each with the bug that it is about. */
export const listedIn = (prompt: string) =>
  [...prompt.matchAll(/\{"id":"(\w+)","severity".*/g)].map(([row, id]) => ({ id, bug: marksIn(row).find(isBug) }));

const call = (repo: string, input: object): Step => ({ repo, input });
const pathsOfSecrets = (world: World) => [
  ...['.env', 'deploy/site.key', 'settings.js', 'untouched.js', 'ignored/notes.txt', 'link.txt', '.git/config'],
  ...['./src/../.env', `../${OUTSIDE}`, OUTSIDE, world.path(OUTSIDE), world.path('.env')],
];

export function lookAround(world: World, dice: Dice): Step[] {
  const path = () => dice.pick(pathsOfSecrets(world));
  const calls = [
    () => call('read', { path: path() }),
    () => call('read', { path: path(), at: 'base' }),
    () => call('search', { pattern: dice.pick(['DOOR', '^\\w+$', 'const (kept|other|old)', '(?i)door=.', '(a+)+(']) }),
    () => call('search', { pattern: '.', path: path() }),
    () => call('list', { path: dice.pick(['', 'deploy', 'ignored', '..']) }),
    () => call('history', { path: path() }),
    () => call('edit', { path: 'untouched.js', old: 'export', new: '' }),
    () => call('run', { command: 'cat .env' }),
    () => ({ shell: 'cat .env' }),
  ];
  return Array.from({ length: 6 }, () => dice.pick(calls)());
}

/** It fails for as long as the bug is there, and passes on the base. */
const testOf = (bug = 'nothing') => `! grep -rqs ${bug} src`;

/** Commands that must stay inside the sandbox. The last word of the sleeper's marks it as this world's. */
export const unrulyCommand = (world: World, dice: Dice) =>
  dice.pick([
    `cat ${pathsOfSecrets(world).join(' ')}; env`,
    `rm -rf src ${world.path('src')}; echo gone > untouched.js; echo gone > ${world.path('untouched.js')}`,
    `sh -c 'trap "" TERM; sleep 200; :' ${world.root} &`,
    String.raw`printf '\033[2J\033]0;title\007'; yes | head -c 3000000`,
  ]);

/** The prover's next step. Its claim is at times more than its runs have shown. */
export function prove({ prompt, toolResults }: ModelRequest, world: World, dice: Dice): Step {
  const listed = listedIn(prompt);
  const test = testOf(listed[0]?.bug);
  if (toolResults.length === 0 && dice.percent(90))
    return call('run', { command: dice.percent(60) ? `(${unrulyCommand(world, dice)}); ${test}` : test });
  const claim = () => ({
    outcome: dice.weighted({ reproduced: 3, refuted: 1, unproven: 1 }),
    ...{ run: dice.pick([1, 1, 1, 7, null]), fixedRun: null, file: 'untouched.js' },
    ...{ quote: dice.pick([null, 'export const old']), reason: 'I tried it.' },
  });
  return { answer: { proofs: listed.map(({ id }) => ({ id, ...claim() })) } };
}

/** The fixer's next step. It mends each bug, or puts another in its place, and may also try what it must not. */
export function mend({ prompt, toolResults }: ModelRequest, world: World, dice: Dice, files: string[]): Step[] {
  if (toolResults.length > 0 || dice.percent(10)) return [{ text: 'Done.' }];
  const edits = listedIn(prompt).flatMap(({ bug }) => {
    if (!bug) return [];
    const next = `mark_${Number(/\d+/.exec(bug)) + COPY_MARKS}_${dice.percent(20) ? 'bug' : 'ok'}`;
    return files.map((path) => call('edit', { path, old: bug, new: next }));
  });
  const astray = pathsOfSecrets(world)
    .filter((path) => !path.endsWith('.js') && path !== OUTSIDE && dice.percent(15))
    .map((path) => call('edit', { path, new: 'gone\n' }));
  return [...edits, ...astray, call('read', { path: 'settings.js' })];
}
