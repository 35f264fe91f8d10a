import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { listOf, onGitHub, onGitLab, UNAWAITED } from '../../e2e/ci/setup.ts';
import { OVERDRAWN, UNDOCUMENTED } from '../../e2e/github/setup.ts';
import { numberedFiles } from '../../e2e/quick-world.ts';
import { REFUND } from '../../support/hosted.ts';
import { reviewer, skipWithout } from '../../support/index.ts';

describe('on GitHub', () => {
  beforeEach(({ skip }) => skipWithout('gh', skip));

  test('a comment of the first release is known again, and its finding is not posted twice', async () => {
    const { hub, bot, say, job } = await onGitHub();
    const marker = (said) => `<!-- adv-review:1 ${btoa(JSON.stringify(said))} -->`;
    const gist = { id: 'fbcdfghj', severity: 'P1', ...OVERDRAWN };
    hub.addReview(bot, {
      body: `${marker({ findings: [], outcome: 'a1' })}\n## adv-review: REVIEW_NEEDED`,
      comments: [{ path: 'refund.js', line: 3, body: `${marker({ findings: [gist] })}\n### P1` }],
    });
    say([{ ...OVERDRAWN, title: 'Refund amount is not checked against the balance' }]);
    expect([(await job()).exitCode, (await job()).exitCode]).toEqual([3, 3]);
    expect([hub.reviews.length, hub.comments.length]).toEqual([2, 1]);
    expect(hub.reviews[1].body).toContain(hub.comments[0].html_url);
  });

  test.for([
    [400, 40, false],
    [2500, 1, true],
  ])('a change of %i files of %i lines keeps its blocker. Coverage is lost: %s', async ([files, lines, isLost]) => {
    const { host, say, job, posts } = await onGitHub({ head: { 'refund.js': REFUND, ...numberedFiles(files, lines) } });
    say((request) => reviewer(request.prompt.includes(OVERDRAWN.quote) ? [OVERDRAWN] : [])(request));
    const first = await job('--max-calls=100');
    expect([first.exitCode, first.json.notes.join().includes('outgrown')]).toEqual([3, isLost]);
    expect(posts().every(({ body }) => body.length <= 65_536)).toBe(true);
    host.push({ 'refund.js': `// Refunds.\n${REFUND}` });
    say([]);
    const { exitCode, json } = await job('--max-calls=100');
    expect([exitCode, json.coverage.earlier?.linesSent]).toEqual([3, isLost ? undefined : 1]);
  });
});

describe('on GitLab', () => {
  beforeEach(({ skip }) => skipWithout('glab', skip));

  test('a developer reviews and posts by number or URL, on a host that glab is logged in to', async () => {
    const { world, host: lab, say, posts, lineComments } = await onGitLab({ host: 'git.corp.test' });
    const review = (pr) => world.run(['review', '--pr', pr, '--json']);
    say([OVERDRAWN, UNDOCUMENTED]);
    const { json } = await review('7');
    expect(json).toMatchObject({
      target: expect.stringContaining('merge request acme/web/shop!7'),
      pr: { url: lab.request.web_url },
    });
    // The reviewed version is on the second page by now.
    lab.push({ 'list.js': listOf('first') });
    for (let n = 0; n < 100; n++) lab.versions.unshift(lab.versions[0]);
    const dry = await world.run(['post', json.id, '--dry-run', '--json']);
    expect([dry.json.inline, lab.notes]).toEqual([1, []]);
    expect((await world.run(['post', json.id, '--json'])).json).toMatchObject({ posted: true, inline: 1, inBody: 1 });
    expect([posts().length, lineComments()[0].position.head_sha]).toEqual([1, json.pr.head]);
    expect((await world.run(['post', json.id, '--json'])).json).toMatchObject({ posted: false, repeated: 2 });

    world.git('remote', 'set-url', 'origin', 'git@git.corp.test:contributor/shop.git');
    expect((await review(`${lab.request.web_url}/diffs?x=1`)).json.pr.head).toBe(lab.request.sha);
    expect((await review('7')).json.error).toMatch(/no merge request 7 in git.corp.test\/contributor\/shop/);
    expect((await world.run(['request-copilot', '--pr', lab.request.web_url])).stderr).toContain('only on GitHub');
    const asked = lab.requests.length;
    expect((await review('https://other.test/acme/shop/-/merge_requests/7')).json.error).toMatch(
      /not logged in to other.test/,
    );
    expect(lab.requests).toHaveLength(asked);
  });

  test.for([undefined, 'git.corp.test'])('GitLab may be installed in a folder. Host: %s', async (host, { skip }) => {
    if (!host) skipWithout('a recent glab', skip);
    const { world, job, posts } = await onGitLab({ host, folder: '/code' });
    const { json } = await (host ? world.run(['ci', '--pr', '7', '--post', '--json']) : job());
    expect([json.verdict, posts().length]).toEqual(['SHIP', 1]);
  });

  test("git is lent glab's token, with a user's name", async () => {
    const { world, host: lab, runner } = await onGitLab();
    // As a private project's server would, this serves only a git that has both.
    const door = `${world.root}/door.sh`;
    const asked = `printf 'url=${lab.root}\\n' | git credential fill >${world.root}/login || exit 128`;
    const clean = 'unset GIT_DIR GIT_WORK_TREE GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS';
    world.write({ [door]: `${asked}\n${clean}\nexec git upload-pack ${world.root}/hub/acme/web/shop.git\n` });
    const place = runner();
    world.git('config', '--global', `url.ext::sh ${door} .insteadOf`, `${lab.root}/acme/`);
    world.git('config', '--global', 'protocol.ext.allow', 'always');
    expect((await world.run(['ci', '--pr', '7', '--json'], place)).json.verdict).toBe('SHIP');
    expect(readFileSync(`${world.root}/login`, 'utf8')).toMatch(/username=\w+\npassword=project_5/);
  });

  test('a refused position loses no finding, and each refusal is one line', async () => {
    const { world, host: lab, say, job, posts, runner } = await onGitLab();
    const errorOn = async (answer) => {
      lab.intercept = () => answer;
      return (await job()).json.error;
    };
    expect(await errorOn({ status: 401, body: { message: '401 Unauthorized' } })).toMatch(
      /^glab is not logged in.*GITLAB_TOKEN\.$/,
    );
    expect(await errorOn({ status: 429, body: 'Retry later\n', headers: { 'retry-after': '60' } })).toMatch(
      /rate limit.*in 60s/,
    );
    expect(
      await errorOn({ status: 403, body: { error: 'insufficient_scope', error_description: 'More is needed.' } }),
    ).toMatch(/403: More is needed/);
    expect(await errorOn({ status: 400, body: { message: { note: ['is too long'] } } })).toMatch(/answered 400/);
    expect(await errorOn({ status: 200, body: { ...lab.request, diff_refs: {} } })).toMatch(/not prepared/);
    lab.intercept = ({ path }) =>
      path === '/api/graphql' && { status: 200, body: { errors: [{ message: 'Too complex' }] } };
    expect((await job()).json.error).toMatch(/refused a query: Too complex/);
    lab.intercept = undefined;
    expect((await job('--head', 'f'.repeat(40))).json.error).toMatch(/This job is for commit f{40}/);

    const answers = [{ status: 429, body: 'Retry later\n', headers: { 'retry-after': '1' } }];
    lab.intercept = ({ body }) =>
      answers.pop() ?? (body?.position?.new_line === 3 && { status: 400, body: { message: 'line_code is invalid' } });
    say([OVERDRAWN, UNAWAITED]);
    expect((await job()).json).toMatchObject({
      verdict: 'REVIEW_NEEDED',
      notes: expect.arrayContaining([expect.stringContaining('line_code')]),
    });
    expect([lab.notes.length, posts()[0].body.includes(OVERDRAWN.problem)]).toEqual([2, true]);

    lab.authorGit('reset', '--hard', 'main');
    lab.push({ 'package-lock.json': '{}\n' });
    const skipped = await world.run(['ci', '--pr', '7', '--format', 'codequality'], runner());
    expect([skipped.exitCode, JSON.parse(skipped.stdout)]).toMatchObject([0, [{ severity: 'info' }]]);
  });
});
