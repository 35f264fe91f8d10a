import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { apply, check, review } from '@adv-review/core/library';
import { expect, test } from 'vitest';
import { reviewOf } from '../support/index.ts';
import { allFixed, CART, EMPTY_CART, quickWorld } from './quick-world.ts';

const FIXED = CART.replace('price)', 'price, 0)');
const hunk = (path, rows) => `--- a/${path}\n+++ b/${path}\n@@ -7,30 +7,31 @@\n${rows.join('\n')}\n`;
const [, OLD] = CART.split('\n');
const PATCH = hunk('cart.js', [`-${OLD}`, `+${FIXED.split('\n')[1]}`, ' }']);
const adding = (path) => `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+new\n`;
const suggesting =
  (revision, findings = [EMPTY_CART]) =>
  ({ prompt }) => ({ answer: reviewOf(prompt, findings, { revision }) });

async function reviewed(revision, options = {}) {
  const quick = await quickWorld(suggesting(revision));
  const here = { env: quick.world.env, cwd: quick.world.project };
  const read = (path) => readFileSync(quick.world.path(path), 'utf8');
  quick.world.write(options.files ?? {});
  const run = await review({ ...here, author: 'claude', file: options.file });
  return { ...quick, here, read, run };
}

test("a review's patch is applied once, and is a step that its writer may not review, but the author may", async () => {
  const { world, model, here, read, run, answerWith } = await reviewed(PATCH + adding('docs/note.md'));
  chmodSync(world.path('cart.js'), 0o664);
  expect((await world.run(['result'])).stdout).toContain(`adv-review apply ${run.id}`);
  const { exitCode, stdout } = await world.run(['apply']);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/cart\.js\n {2}docs\/note\.md\nNext: adv-review review/),
  ]);
  expect([read('cart.js'), read('docs/note.md'), statSync(world.path('cart.js')).mode & 0o777]).toEqual([
    FIXED,
    'new\n',
    0o664,
  ]);
  await expect(apply(here)).rejects.toThrow('applied already');

  answerWith(allFixed);
  expect(await review({ ...here, author: 'claude' })).toMatchObject({ status: 'degraded', author: ['moonshot'] });
  expect(model.calls).toHaveLength(1);
  const env = { ...here.env, ADVERSARIAL_REVIEW_API_MODEL: 'claude-opus-5' };
  expect(await review({ ...here, env, author: 'claude' })).toMatchObject({ verdict: 'SHIP', independent: true });
  expect(await check(here)).toMatchObject({ verdict: 'SHIP', independent: true });
});

test("the author's own edit beside a patch is not the patch's", async () => {
  const { world, here, run } = await reviewed(PATCH);
  world.write({ 'cart.js': `${CART}export const own = 1;\n` });
  await apply({ ...here, id: run.id });
  expect((await review({ ...here, author: 'claude' })).author).toEqual(['anthropic', 'moonshot']);
});

test('a patch that no longer fits changes nothing, and says which file moved on', async () => {
  const { world, read } = await reviewed(adding('docs/note.md') + hunk('README.md', ['-A shop.', '+Mine.']) + PATCH);
  world.write({ 'cart.js': 'rewritten\n' });
  const { exitCode, stderr } = await world.run(['apply']);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('Nothing was changed: cart.js has changed since')]);
  expect([read('README.md'), existsSync(world.path('docs'))]).toEqual(['A shop.\n', false]);
});

test('a patch writes only ordinary files that a review reads', async () => {
  const { world, here, answerWith } = await reviewed(null, {
    files: { '.gitignore': 'build/\n', '~/outside/kept': '' },
  });
  await expect(apply(here)).rejects.toThrow('has no patch');
  symlinkSync(world.path('~/outside'), world.path('link'));
  const before = world.git('status', '--porcelain', '--ignored');
  for (const [revision, cause] of [
    [adding('../out'), 'no ordinary file'],
    [adding('.git/hooks/pre-commit'), 'no ordinary file'],
    [adding('link/out'), 'no ordinary file'],
    [adding('.env'), 'secret or ignored'],
    [adding('build/run.js'), 'secret or ignored'],
    [adding('README.md'), 'does not match README.md'],
    [hunk('README.md', [' A shop.', '+key = "[masked key]"']), 'would write the mask'],
    ['Give reduce a 0.', 'is not a patch'],
  ]) {
    answerWith(suggesting(revision.startsWith('---') ? PATCH + revision : revision));
    await review({ ...here, fresh: true });
    await expect(apply(here), revision).rejects.toThrow(cause);
  }
  expect([world.git('status', '--porcelain', '--ignored'), readFileSync(world.path('cart.js'), 'utf8')]).toEqual([
    before,
    CART,
  ]);
});

test('a revised plan replaces its file as that was saved, unless it has changed, and the old text is kept', async () => {
  const plan = '\uFEFF# Plan\r\n\r\nWe drop the table first.\r\n';
  const options = { file: 'plan.md', files: { 'plan.md': plan } };
  const { world, here, read, run } = await reviewed('# Plan\n\nWe copy the table first.', options);
  world.write({ 'plan.md': `${plan}More.\r\n` });
  await expect(apply(here)).rejects.toThrow('plan.md has changed since');
  world.write({ 'plan.md': plan });
  const { replacedPath, next } = await apply(here);
  expect([read('plan.md'), read(replacedPath)]).toEqual([plan.replace('drop', 'copy'), plan.slice(1)]);
  expect(next).toEqual(['review', 'plan.md', '--author', run.revisionBy]);
});

test('a patch goes only into its own repository', async () => {
  const [{ here, run }, other] = [await reviewed(PATCH), await quickWorld()];
  await expect(apply({ ...here, cwd: other.world.project, id: run.id })).rejects.toThrow('another repository');
});
