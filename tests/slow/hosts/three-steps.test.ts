import { expect, test } from 'vitest';
import {
  commandFor,
  findingIds,
  HOST_FINDINGS,
  hostWorld,
  lastRun,
  partner,
  playing,
  reviewed,
  SESSIONS,
  shell,
  start,
  TAGS,
  threeSteps,
} from '../../e2e/hosts/scripted-host.ts';
import { expectThreeSteps } from '../../e2e/hosts/sessions.ts';
import { skipWithout } from '../../support/index.ts';

test.for([
  ['grok', 'codex'],
  ['pi', 'claude'],
])('after install, %s runs the three steps and %s reviews', async ([host, other]) => {
  const world = await hostWorld({ [host]: playing(threeSteps), [other]: partner });
  await world.run(['install']);

  expect((await world.exec(host, SESSIONS[host])).stdout).toMatch(TAGS);
  expect(await lastRun(world)).toEqual(reviewed(host, other));
});

const inside = (program, args) =>
  playing(function* () {
    return yield* shell(`${program} ${args.map((arg) => `'${arg}'`).join(' ')} </dev/null`);
  });

/** The first script plays the host, and the second the same tool called as a reviewer. */
const asHost = (script) => (request) => (request.schema ? partner(request) : script(request));

test('Codex inside Claude runs the three steps as Codex, let out of its sandbox by the rule, and Claude reviews', async ({
  skip,
}) => {
  skipWithout('a sandbox', skip);
  const world = await hostWorld({ claude: asHost(inside('codex', SESSIONS.codex)), codex: playing(threeSteps) });
  await world.run(['install', '--allow']);

  expect((await world.exec('claude', ['--allowedTools=Bash', '-p', 'Delegate'])).stdout).toMatch(TAGS);
  expect(await lastRun(world)).toEqual(reviewed('codex', 'claude'));
});

test('Claude inside Codex runs the three steps as Claude, with no approval asked, and Codex reviews', async () => {
  const world = await hostWorld({ codex: asHost(inside('claude', SESSIONS.claude)), claude: playing(threeSteps) });
  await world.run(['install']);

  expect((await world.exec('codex', ['exec', '--sandbox', 'danger-full-access', 'Delegate'])).stdout).toMatch(TAGS);
  expect(await lastRun(world)).toEqual(reviewed('claude', 'codex'));
});

test("without approval, Codex's sandbox gives the degraded banner and the way out, and no reviewer starts", async ({
  skip,
}) => {
  skipWithout('a sandbox', skip);
  const world = await hostWorld({ codex: playing(threeSteps), claude: partner });
  await world.run(['install']);

  const { stdout } = await world.exec('codex', SESSIONS.codex);
  expect(stdout).toMatch(/DEGRADED MODE.*sandbox.*require_escalated.*install codex --allow/s);
  expect(world.models.claude.calls).toEqual([]);
});

test.for([
  ['codex', ['exec', '--sandbox', 'read-only', '$adversarial-review'], 'claude'],
  ['claude', SESSIONS.claude, 'codex'],
])(
  'with a space and an accent in the path, %s reviews unasked and without a file, but cannot dismiss',
  async ([host, args, other], { skip }) => {
    if (host === 'codex') skipWithout('a sandbox', skip);
    const script = playing(function* (skill) {
      const run = yield* start(skill);
      const report = yield* shell(commandFor(skill, '--findings', { ...run, JSON: HOST_FINDINGS }));
      const FINDING = findingIds(report)[0];
      yield* shell(commandFor(skill, ' dismiss ', { FINDING, TEXT: 'Intended' }));
      return report;
    });
    const world = await hostWorld({ [host]: script, [other]: partner });
    world.env.XDG_DATA_HOME = world.path('~/Zoë Smith/data');
    await world.run(['install', '--allow']);

    expect((await world.exec(host, args)).stdout).toMatch(TAGS);
    expect(await lastRun(world)).toEqual(reviewed(host, other));
    expect(world.models[host].calls.at(-1).toolResults.at(-1)).toMatch(/requires approval|nothing was changed/);
  },
);

test.for(['copilot', 'gemini'])('after install --allow, %s runs the three steps but cannot dismiss', (host) =>
  expectThreeSteps(host),
);
