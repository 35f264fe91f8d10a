import { beforeEach, describe, expect, test } from 'vitest';
import { setUp } from '../../e2e/github/setup.ts';
import { overStdio } from '../../e2e/mcp/clients.ts';
import { COPILOT, refuse } from '../../support/github/index.ts';
import { CHECKOUT, skipWithout } from '../../support/index.ts';

const counted = (reviewed, comments) =>
  `Copilot reviewed ${reviewed} out of 2 changed files in this pull request and generated ${comments} comments.`;
const request = (world, ...args) => world.run(['request-copilot', '--pr', '7', '--json', ...args]);

describe('request-copilot', () => {
  beforeEach(({ skip }) => skipWithout('gh', skip));

  test('asks, leaves nothing running, and collects only a later review of the same commit', async () => {
    const { world, hub, model } = await setUp();
    const older = hub.pull.head.sha;
    hub.push({ 'more.js': 'export {};\n' });
    hub.addReview(COPILOT, { body: counted(2, 'no') });
    const { id, status } = (await request(world)).json;
    expect([status, hub.posts.map(({ body }) => body)]).toEqual(['running', [{ reviewers: [COPILOT] }]]);
    expect(await world.leftovers()).toEqual([]);

    hub.addReview(COPILOT, { body: counted(2, 'no'), commit_id: older });
    hub.addReview('stranger', { body: counted(2, 'no') });
    expect((await world.run(['result', id])).exitCode).toBe(4);

    const comment = { path: 'refund.js', line: 3, body: 'The amount is not checked.' };
    hub.intercept = () => {
      hub.intercept = undefined;
      hub.addReview(COPILOT, { body: counted(2, 1), comments: [comment] });
      return refuse(502, 'Server Error');
    };
    const { exitCode, json } = await world.run(['result', id, '--wait', '1m', '--json']);
    expect(json).toMatchObject({ status: 'reviewed', verdict: 'REVIEW_NEEDED', independent: false });
    expect(json.findings).toMatchObject([{ file: 'refund.js', line: 3, evidence: 'verified', reviewers: ['copilot'] }]);
    expect([exitCode, model.calls]).toEqual([3, []]);

    hub.garble = ({ method }) => method === 'POST' && refuse(502, 'Server Error');
    const again = (await request(world)).json.id;
    hub.addReview(COPILOT, { body: counted(2, 'no new') });
    expect((await world.run(['result', again, '--json'])).json.findings).toEqual(json.findings);
  });

  test('is not asked where the project leaves out a vendor, since its model may be of any', async () => {
    const { world, hub } = await setUp({ head: { '.adv-review.json': '{}' } });
    hub.advanceTrunk({ '.adv-review.json': '{"without": ["openai"]}' });
    expect((await request(world)).json.error).toMatch(/^Copilot was not asked: .*openai is left out/);
    expect(hub.posts).toEqual([]);
  });

  test('takes no refusal, part of a review or silence for a pass', async () => {
    const { world, hub } = await setUp();
    const collect = async (body, ...args) => {
      const { id } = (await request(world, ...args)).json;
      if (body) hub.addReview(COPILOT, { body });
      const { exitCode, json } = await world.run(['result', id, '--json', '--wait', '1m']);
      return [exitCode, json.status, json.attempts[0].outcome];
    };
    const refusal = 'Copilot was unable to review this pull request because the user has reached their quota limit.';
    expect(await collect(refusal)).toEqual([2, 'degraded', 'quota']);
    expect(await collect(counted(1, 'no'))).toEqual([3, 'partial', 'ok']);
    hub.push({ 'a.js': '1\n', 'b.js': '2\n' });
    expect(await collect(counted(2, 'no'))).toEqual([3, 'partial', 'ok']);
    expect(await collect('', '--timeout', '0.1')).toEqual([2, 'degraded', 'timeout']);

    const { id } = (await request(world)).json;
    expect((await world.run(['cancel', id, '--json'])).json.status).toBe('cancelled');
  });

  test('is a function of the library, and a failed request leaves no earlier verdict for `result` to find', async () => {
    const { world, hub, review } = await setUp();
    await review();
    expect(await world.run(['request-copilot'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('--pr'),
    });
    expect((await world.run(['result'])).exitCode).toBe(1);

    const { requestCopilot, getResult } = await import(`${CHECKOUT}/dist/index.cjs`);
    const here = { env: world.env, cwd: world.project };
    const { id } = await requestCopilot({ pr: 7, failOn: 'never', ...here });
    hub.addReview(COPILOT, { body: counted(2, 'no') });
    expect(await getResult({ id, ...here })).toMatchObject({ verdict: 'SHIP', failOn: 'never' });
  });

  test('is named by every `with` that asks for Copilot, and GitHub hears nothing', async () => {
    const { world, hub, model, review } = await setUp();
    const library = await import(`${CHECKOUT}/dist/index.cjs`);
    const { call, client } = await overStdio(world);
    world.write({ '~/other/adversarial-review/config.json': '{"with": ["copilot"]}' });
    const runs = await Promise.all([
      ...['copilot', 'api,Copilot', 'copilot:gpt-5'].map((chain) => review(['--with', chain])),
      review([], { env: { ADVERSARIAL_REVIEW_WITH: 'copilot' } }),
      review([], { env: { ADVERSARIAL_REVIEW_WITH: undefined, XDG_CONFIG_HOME: `${world.home}/other` } }),
    ]);
    const results = [
      ...runs.map(({ json }) => json),
      await call('review', { pr: 7, with: 'copilot' }),
      await library.review({ pr: 7, with: ['copilot'], env: world.env, cwd: world.project }),
    ];
    const error = expect.stringContaining('`adv-review request-copilot --pr N`');
    for (const result of results) expect(result).toMatchObject({ status: 'failed', error });
    expect([hub.requests, model.calls]).toEqual([[], []]);
    await client.close();
  });
});
