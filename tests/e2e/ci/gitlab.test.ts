import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BOT, SLUG } from '../../support/gitlab/index.ts';
import { REFUND } from '../../support/hosted.ts';
import { CHECKOUT, CLI, dummyKey, reviewer, skipWithout } from '../../support/index.ts';
import { OVERDRAWN } from '../github/setup.ts';
import { onGitLab } from './setup.ts';

const recipe = /```yaml\n(review:.*?)```/s.exec(readFileSync(join(CHECKOUT, 'references/ci.md'), 'utf8'))[1];
const section = (name) => new RegExp(`^  ${name}:\\n((?:    .*\\n)+)`, 'm').exec(recipe)[1];
/** In YAML, a plain value's further lines are joined with a space. */
const commands = (name) =>
  section(name)
    .replace(/\n {6}/g, ' ')
    .replaceAll('    - ', '');

test("the manual's job for GitLab posts a thread with a suggestion, runs no quick action, and fails", async ({
  skip,
}) => {
  skipWithout('glab', skip);
  const { world, model, host: lab, say, runner, lineComments, posts } = await onGitLab();
  const problem = 'It is never compared.\n/merge\n\n```\n/close\n```\nSee !12.';
  const revision = `--- a/refund.js\n+++ b/refund.js\n@@ -3,1 +3,2 @@\n-  order.refunded += amount;\n+  order.refunded += Math.min(amount, balance);\n`;
  say(reviewer([{ ...OVERDRAWN, problem }], { revision }));
  world.addExecutable('adv-review', [`${world.bin}/node`, CLI]);
  const { cwd, env: own } = runner();
  const env = {
    XDG_STATE_HOME: own.XDG_STATE_HOME,
    ADVERSARIAL_REVIEW_API_MODEL: undefined,
    GITLAB_TOKEN: BOT,
    XAI_API_KEY: dummyKey('grok'),
    REVIEW_MODEL: 'grok-4',
    CI_SERVER_URL: lab.root,
    CI_MERGE_REQUEST_PROJECT_URL: `${lab.root}/${SLUG}`,
    CI_MERGE_REQUEST_IID: '7',
    CI_COMMIT_SHA: lab.request.sha,
  };
  const variables = section('variables')
    .replace('https://api.x.ai', model.url)
    .replace(/ +(\w+): /g, 'export $1=');
  const run = (name) => world.exec('bash', ['-ec', variables + commands(name)], { cwd, env });

  const { exitCode, stderr } = await run('script');
  expect(exitCode, stderr).toBe(3);
  expect(JSON.parse(readFileSync(join(cwd, /codequality: (.*)/.exec(recipe)[1]), 'utf8'))).toMatchObject([
    { severity: 'critical', location: { path: 'refund.js', lines: { begin: 3 } } },
  ]);
  expect((await run('after_script')).stdout).toContain(OVERDRAWN.title);
  expect(model.calls[0].prompt).toContain(REFUND.split('\n')[2]);
  expect(lab.actions).toEqual([]);
  expect(lineComments()).toMatchObject([{ position: { new_line: 3, head_sha: lab.request.sha } }]);
  expect(lineComments()[0].body).toMatch(/ \/merge.*\\!12.*```suggestion:-0\+0\n {2}order.refunded \+= Math.min/s);
  expect(posts()).toMatchObject([{ author: BOT, body: expect.stringMatching(/REVIEW_NEEDED.*adv-review:ledger/s) }]);
});
