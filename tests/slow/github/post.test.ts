import { beforeEach, describe, expect, test } from 'vitest';
import { OVERDRAWN, setUp, UNDOCUMENTED } from '../../e2e/github/setup.ts';
import { REFUND, refuse } from '../../support/github/index.ts';
import { reviewer, skipWithout } from '../../support/index.ts';
import { ofType } from '../../unit/core/report/parse-markdown.ts';

const isWrite = ({ method, path }) => method === 'POST' && path !== '/graphql';
const withoutMarker = (body) => body.slice(body.indexOf('\n') + 1);

describe('post', () => {
  beforeEach(({ skip }) => skipWithout('gh', skip));

  test('publishes one inert review on the reviewed commit, with nothing of this machine in it', async () => {
    const { world, hub, say, review } = await setUp({
      base: { 'limits.js': 'export const MOST_REFUNDS_A_DAY = 3;\n' },
      head: { 'refund.js': REFUND, 'limits.js': null },
    });
    const removed = { title: 'The daily limit is gone', file: 'limits.js', line: 1, quote: 'MOST_REFUNDS_A_DAY = 3;' };
    const impact = `Ask @octocat <img src=x> ![a](https://a.example/b) about ${world.project}/refund.js and ${world.home}/x`;
    say(reviewer([{ ...OVERDRAWN, impact }, UNDOCUMENTED, removed], { summary: impact }));
    const { id, pr } = (await review(['--focus', 'a private remark'])).json;
    hub.push({ 'refund.js': `// Pushed after the review.\n${REFUND}` });

    const dry = await world.run(['post', id, '--dry-run', '--json']);
    expect(hub.posts).toEqual([]);
    const { exitCode, json } = await world.run(['post', id, '--json']);
    expect(json).toMatchObject({ posted: true, url: hub.reviews[0].html_url, inline: 2, inBody: 1, repeated: 0 });
    expect([exitCode, hub.posts.map(({ body }) => body)]).toEqual([0, dry.json.reviews]);
    const { body, comments, ...rest } = hub.posts[0].body;
    expect(rest).toEqual({ event: 'COMMENT', commit_id: pr.head });
    expect(comments).toMatchObject([
      { path: 'refund.js', line: 3, side: 'RIGHT' },
      { path: 'limits.js', line: 1, side: 'LEFT' },
    ]);
    expect(body).toMatch(/REVIEW_NEEDED.*pushed since.*The README omits/s);
    for (const text of [body, comments[0].body].map(withoutMarker)) {
      expect(text).not.toMatch(new RegExp(`${world.root}|private remark`));
      expect(text).toContain('about refund.js');
      expect(ofType(text, 'html', 'image', 'link')).toEqual([]);
      expect(ofType(text, 'codespan').map((token) => token.text)).toContain('@octocat');
    }
  });

  test("repeats nothing, even with no stored state, and believes no other account's marker", async () => {
    const { world, hub, say, review } = await setUp();
    world.env.GH_TOKEN = 'github-actions[bot]';
    say([OVERDRAWN, UNDOCUMENTED]);
    const { id, findings } = (await review()).json;
    hub.addReview('stranger', (await world.run(['post', id, '--dry-run', '--json'])).json.reviews[0]);
    for (let n = 0; n < 100; n++) hub.reviews.push({ ...hub.reviews[0], id: n, body: 'Nice.' });
    for (let n = 0; n < 100; n++) hub.comments.push({ ...hub.comments[0], id: n, body: 'Nice.' });

    expect((await world.run(['post', id, '--json'])).json).toMatchObject({ inline: 1, inBody: 1, repeated: 0 });
    expect((await world.run(['post', id, '--json'])).json).toMatchObject({ posted: false, repeated: 2 });
    expect(hub.posts).toHaveLength(1);
    await world.run(['dismiss', findings[1].id, '--reason', 'Documented elsewhere.']);
    expect((await world.run(['post', id, '--json'])).json).toMatchObject({ posted: true, repeated: 1 });
    expect(hub.reviews.at(-1).body).toContain('Documented elsewhere.');

    hub.push({ 'refund.js': `// Refunds.\n\n${REFUND}` });
    world.env.XDG_STATE_HOME = `${world.root}/another-machine`;
    const reworded = {
      title: 'Refund amount is not checked against the balance',
      problem: 'It can exceed what was paid.',
    };
    const unawaited = {
      title: 'A gateway failure goes unnoticed',
      line: 6,
      quote: 'gateway.send(order.card, amount);',
    };
    say([{ ...OVERDRAWN, ...reworded, line: 5 }, UNDOCUMENTED, { ...unawaited, file: 'refund.js' }]);
    const later = await world.run(['post', (await review()).json.id, '--json']);
    expect(later.json).toMatchObject({ inBody: 0, repeated: 2, reviews: [{ comments: [{ line: 6 }] }] });
    expect(hub.reviews.at(-1).body).toContain(reworded.title);
  });

  test('loses no finding to a 422, and reports a refusal in one line', async () => {
    const { world, hub, say, review } = await setUp();
    say([OVERDRAWN, UNDOCUMENTED]);
    const { id } = (await review()).json;
    hub.intercept = (request) => isWrite(request) && refuse(403, 'Resource not accessible by integration');
    expect(await world.run(['post', id])).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/^.*403.*\n$/) });

    // GitHub's diff is no longer the one that was reviewed.
    hub.intercept = ({ body }) =>
      body?.comments?.length && refuse(422, 'Unprocessable Entity', 'Line could not be resolved');
    expect((await world.run(['post', id, '--json'])).json).toMatchObject({ posted: true, inline: 0, inBody: 2 });
    expect(hub.reviews).toHaveLength(1);
    for (const { problem } of [OVERDRAWN, UNDOCUMENTED]) expect(hub.reviews[0].body).toContain(problem);
  });

  test('takes a 422 for a bad line only when it is one, and posts on a commit that a push replaced', async () => {
    const { world, hub, say, review } = await setUp();
    say([OVERDRAWN]);
    const { id, pr } = (await review()).json;
    hub.authorGit('reset', '--hard', 'main');
    hub.push({ 'refund.js': `// Rewritten.\n${REFUND}` });
    const refusedOnce = async (cause) => {
      const before = hub.posts.length;
      expect(await world.run(['post', id])).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(cause) });
      expect(hub.posts.length - before).toBe(1);
    };
    const draft = hub.addReview('maintainer', { state: 'PENDING' });
    await refusedOnce(/pending review.*Submit or discard/);
    draft.state = 'COMMENTED';
    const invalid = (...errors) => refuse(422, 'Validation Failed', ...errors);
    hub.intercept = (request) => isWrite(request) && invalid('lock prevents review');
    await refusedOnce(/lock prevents/);
    hub.intercept = (request) =>
      isWrite(request) && { ...invalid({ code: 'abuse', field: 'base' }), headers: { 'retry-after': '60' } };
    await refusedOnce(/rate limit.*in 60s/);

    const answers = [invalid({ code: 'custom', message: 'was submitted too quickly' })];
    hub.intercept = (request) => isWrite(request) && answers.pop();
    expect((await world.run(['post', id, '--json'])).json).toMatchObject({ posted: true, inline: 1, notes: [] });
    expect(hub.reviews.at(-1).commit_id).toBe(pr.head);
  });

  test("reads back after a server's error, and takes neither an older review nor a stranger's for the new one", async () => {
    const { world, hub, review } = await setUp();
    const clean = (await review()).json.id;
    hub.garble = (request) => isWrite(request) && refuse(502, 'Server Error');
    expect((await world.run(['post', clean, '--json'])).json).toMatchObject({
      posted: true,
      url: hub.reviews[0]?.html_url,
    });
    const forced = { env: { ADVERSARIAL_REVIEW_FORCE_DEGRADED: '1' } };
    expect((await world.run(['post', (await review(['--fresh'], forced)).json.id])).exitCode).toBe(0);
    expect([hub.posts.length, hub.reviews.length]).toEqual([2, 2]);

    expect((await world.run(['post', clean, '--json'])).json).toMatchObject({
      posted: false,
      notes: [expect.stringContaining('A later run')],
    });

    // As the first release wrote it, without a time.
    hub.reviews[1].body = `<!-- adv-review:1 ${btoa('{"findings":[],"outcome":"other"}')} -->`;
    hub.intercept = (request) => isWrite(request) && hub.addReview('stranger', request.body) && refuse(504, 'Timeout');
    expect(await world.run(['post', clean])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('504') });
    expect(hub.posts).toHaveLength(3);
  });

  test('never posts a pass for a review that did not happen in full', async () => {
    const { world, hub, say, review } = await setUp();
    const post = (id) => world.run(['post', id]);
    await post((await review([], { env: { ADVERSARIAL_REVIEW_FORCE_DEGRADED: '1' } })).json.id);
    say((request) => reviewer([], { receipts: request.prompt.match(/rcpt-\w{8}/) })(request));
    await post((await review()).json.id);
    const headings = hub.reviews.map(({ body }) => body.split('\n')[1]);
    expect(headings).toEqual([expect.stringMatching(/DEGRADED/), expect.stringMatching(/REVIEW_NEEDED.*partial/)]);

    say([]);
    const sealed = (await review(['--blind', '--fresh'])).json.id;
    say(() => ({ silent: true }));
    const running = (await review(['--background', '--fresh'])).json.id;
    const refused = await Promise.all([post(sealed), post(running)]);
    await world.run(['cancel', running]);
    refused.push(await post(running));
    expect(refused.map(({ exitCode, stderr }) => [exitCode, /sealed|running|cancelled/.exec(stderr)?.[0]])).toEqual([
      [1, 'sealed'],
      [1, 'running'],
      [1, 'cancelled'],
    ]);
    expect(hub.reviews).toHaveLength(2);
  });
});
