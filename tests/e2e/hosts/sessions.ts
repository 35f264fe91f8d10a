// What is asked of Copilot, Gemini CLI and OpenCode, both in the suite and in the slow one.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { addApi } from '../../support/index.ts';
import {
  commandFor,
  findingIds,
  hostWorld,
  lastRun,
  partner,
  playing,
  reviewed,
  SESSIONS,
  shell,
  stepsWithoutFile,
  TAGS,
} from './scripted-host.ts';

export const VENDORS = { copilot: 'openai', gemini: 'google', opencode: 'deepseek' };

/** A host whose reviewer costs no process. OpenCode is set to ask before a command, as the others do by default. */
export async function sessionWorld(host, script, options = {}) {
  const world = await hostWorld({ [host]: script }, options);
  await addApi(world, partner, 'kimi-k3');
  if (host === 'opencode') {
    const path = world.path('~/.config/opencode/opencode.json');
    const permission = { bash: 'ask' };
    world.write({ [path]: JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), permission }) });
  }
  return world;
}

export async function expectReviewOf(world, host) {
  expect(await lastRun(world)).toEqual(reviewed(host, 'api'));
  expect((await world.run(['result', '--json'])).json.author).toEqual([VENDORS[host]]);
}

/** With `--allow` alone, the three steps ask for nothing, and `dismiss` still does. */
export async function expectThreeSteps(host, env = (_world) => ({})) {
  let report = '';
  const script = playing(function* (sent, request) {
    const steps = yield* stepsWithoutFile(sent, request);
    report = steps.report;
    yield* shell(commandFor(steps.skill, ' dismiss ', { FINDING: findingIds(report)[0], TEXT: 'Intended' }));
    return 'Done.';
  });
  const world = await sessionWorld(host, script);
  Object.assign(world.env, env(world));
  await world.run(['install', '--allow']);

  const { stdout, stderr } = await world.exec(host, SESSIONS[host]);
  expect(report, stdout + stderr).toMatch(TAGS);
  expect(stdout + stderr).toMatch(/denied|auto-rejecting/i);
  const { json } = await world.run(['result', '--json']);
  expect(json).toMatchObject({ host, status: 'reviewed', independent: true, author: [VENDORS[host]] });
  expect(json.findings.map(({ state }) => state)).toEqual(['new', 'new', 'new']);
  expect(json.findings.map(({ title }) => title).join()).toContain("the cart's `$(store)` => a; b | c");
}
