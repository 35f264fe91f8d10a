import { describe, expect, test } from 'vitest';
import { COPILOT, lacksGh, refuse } from '../../support/github/index.ts';
import { setUp } from './setup.ts';

const counted = (reviewed, comments) =>
  `Copilot reviewed ${reviewed} out of 2 changed files in this pull request and generated ${comments} comments.`;
const WITH = ['--with', 'copilot'];

describe.skipIf(lacksGh)('--with copilot', () => {
  test('asks, leaves nothing running, and collects only a later review of the same commit', async () => {
    const { world, hub, model, review } = await setUp();
    const older = hub.pull.head.sha;
    hub.push({ 'more.js': 'export {};\n' });
    hub.addReview(COPILOT, { body: counted(2, 'no') });
    const { id, status } = (await review(WITH)).json;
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

    const again = (await review(WITH)).json.id;
    hub.addReview(COPILOT, { body: counted(2, 'no new') });
    expect((await world.run(['result', again, '--json'])).json.findings).toEqual(json.findings);
  });

  test('takes no refusal, part of a review or silence for a pass', async () => {
    const { world, hub, review } = await setUp();
    const collect = async (body, ...args) => {
      const { id } = (await review([...WITH, ...args])).json;
      if (body) hub.addReview(COPILOT, { body });
      const { exitCode, json } = await world.run(['result', id, '--json', '--wait', '1m']);
      return [exitCode, json.status, json.attempts[0].outcome];
    };
    const refusal = 'Copilot was unable to review this pull request because the user has reached their quota limit.';
    expect(await collect(refusal)).toEqual([2, 'degraded', 'quota']);
    expect(await collect(counted(1, 'no'))).toEqual([3, 'partial', 'ok']);
    expect(await collect('', '--timeout', '0.1')).toEqual([2, 'degraded', 'timeout']);

    const { id } = (await review(WITH)).json;
    expect((await world.run(['cancel', id, '--json'])).json.status).toBe('cancelled');
  });

  test('is an error without a pull request, in a chain, or as a default', async () => {
    const { world, hub, review } = await setUp();
    const runs = await Promise.all([
      world.run(['review', ...WITH]),
      review(['--with', 'copilot,api']),
      review([], { env: { ADVERSARIAL_REVIEW_WITH: 'copilot' } }),
    ]);
    for (const run of runs) expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('--pr') });
    expect(hub.posts).toEqual([]);
  });
});
