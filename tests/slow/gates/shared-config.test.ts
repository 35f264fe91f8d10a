import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { QUOTA, remoteWorld, TOKEN } from '../../e2e/gates/setup.ts';
import { CHECKOUT, skipWithout } from '../../support/index.ts';

const FILES = ['.pre-commit-hooks.yaml', 'lefthook-gate.yml', '.lefthook', 'bin', 'dist', 'package.json'];

/** The manual's lines for each. */
const SETUPS = {
  'pre-commit': (source) => ({
    files: { '.pre-commit-config.yaml': `repos:\n  - { repo: ${source}, rev: v0, hooks: [id: adv-review] }\n` },
    install: ['install', '--hook-type', 'pre-push'],
  }),
  lefthook: (source) => ({
    files: { 'lefthook.yml': `remotes:\n  - { git_url: ${source}, configs: [lefthook-gate.yml] }\n` },
    install: ['install'],
  }),
};

async function managedWorld(manager, skip) {
  skipWithout(manager, skip);
  const made = await remoteWorld();
  const { world, model } = made;
  // It holds the bundle, which a first run would otherwise have to build.
  const source = join(world.root, 'source');
  for (const name of FILES) cpSync(join(CHECKOUT, name), join(source, name), { recursive: true });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Publish'], ['tag', 'v0']])
    world.git('-C', source, ...args);

  const { files, install } = SETUPS[manager](source);
  world.commit(files);
  world.git('push');
  world.addSystemPrograms(manager);
  expect(await world.exec(manager, install)).toMatchObject({ exitCode: 0 });
  const push = async (args) => {
    const before = model.calls.length;
    const { exitCode, stdout, stderr } = await world.exec('git', ['push', 'origin', ...args.split(' ')]);
    const sent = model.calls.slice(before).flatMap(({ prompt }) => prompt.match(/(?<=^\d+\+.*)\b\w+_work/gm) ?? []);
    return { exitCode, output: stdout + stderr, sent: sent.sort() };
  };
  const branch = (name, text = '') => {
    world.git('checkout', '-b', name, 'origin/main');
    world.commit({ [`${name}.js`]: `${text}${name}_work\n` });
    world.git('checkout', 'main');
  };
  return { ...made, push, branch };
}

describe.for(Object.keys(SETUPS))('%s', (manager) => {
  test('every ref of a push is reviewed, however it is named, and a blocker in any refuses it', async ({ skip }) => {
    const { world, push, branch } = await managedWorld(manager, skip);
    // The checked-out branch has nothing to push.
    for (const name of ['one', 'two']) branch(name);
    expect(await push('one two')).toMatchObject({ exitCode: 0, sent: ['one_work', 'two_work'] });
    for (const name of ['three', 'four']) branch(name);
    expect(await push(':one --force three:elsewhere four')).toMatchObject({ sent: ['four_work', 'three_work'] });
    for (const name of ['five', 'six']) {
      branch(name);
      world.git('tag', `v-${name}`, name);
    }
    expect(await push('--tag')).toMatchObject({ exitCode: 0, sent: ['five_work', 'six_work'] });

    branch('alpha');
    branch('zulu', 'BUG zulu ');
    expect(await push('--all')).toMatchObject({ exitCode: 1, output: expect.stringContaining('The push is refused') });
    expect(world.git('ls-remote', 'origin', 'alpha', 'zulu')).toBe('');
  });

  test('a credential that is added and removed again refuses the push, with no adv-review on the PATH', async ({
    skip,
  }) => {
    const { world, push } = await managedWorld(manager, skip);
    world.write({ [`${world.bin}/adv-review`]: null });
    world.commit({ 'key.js': `const token = '${TOKEN}';\n` });
    world.commit({ 'key.js': null });
    expect(await push('main')).toMatchObject({ exitCode: 1, output: expect.stringContaining('rotate it') });
  });

  test('what is not reviewed is said to be so, and a strict gate refuses it', async ({ skip }) => {
    const { world, push, branch, partner } = await managedWorld(manager, skip);
    const unreviewed = expect.stringContaining('NOT reviewed');
    for (const name of ['one', 'two']) branch(name);
    // Git's command line does not say what a pattern matches, and pre-commit names one ref.
    expect(await push('refs/heads/*:refs/heads/*')).toMatchObject(
      manager === 'lefthook' ? { sent: ['one_work', 'two_work'] } : { sent: ['one_work'], output: unreviewed },
    );

    partner.script = QUOTA;
    branch('three');
    expect(await push('--dry-run three')).toMatchObject({ exitCode: 0, output: unreviewed });
    world.env.ADVERSARIAL_REVIEW_STRICT = '1';
    expect(await push('three')).toMatchObject({ exitCode: 1, output: unreviewed });
  });
});
