import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { editsOfRevision, editsOfTests, writeEdits } from '@adv-review/core/workflows/apply/edits';
import { writePatch } from '@adv-review/core/workflows/apply/exact-patch';
import { expect, test } from 'vitest';
import { project } from '../material/target/setup.ts';

const changing = (path, header = '') =>
  `diff --git a/${path} b/${path}\n${header}--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-mine\n+new\n`;
const adding = (path) =>
  `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+new\n`;

/** Its files hold work that no commit has, and only their owner may read them. */
async function folderWith(...paths) {
  const world = await project({ 'README.md': 'A shop.\n' });
  world.write(Object.fromEntries(paths.map((path) => [path, 'mine\n'])));
  for (const path of paths) chmodSync(world.path(path), 0o600);
  const stateOf = (path) => [readFileSync(world.path(path), 'utf8'), statSync(world.path(path)).mode & 0o777];
  return { repository: { root: world.project, context: world.context() }, stateOf };
}

test('when git fails halfway through a patch, every file is as it was', async () => {
  const { repository, stateOf } = await folderWith('first', 'last');
  const before = readdirSync(repository.root);
  const patch = changing('first') + adding('new') + adding('new/below') + changing('last');
  await expect(writePatch(repository, patch, ['first', 'new', 'new/below', 'last'])).rejects.toThrow('Nothing was');
  expect([readdirSync(repository.root), stateOf('first'), stateOf('last')]).toEqual([
    before,
    ['mine\n', 0o600],
    ['mine\n', 0o600],
  ]);
  await expect(writeEdits(repository.root, editsOfRevision(repository, patch, false))).rejects.toThrow('and a folder');
  expect(readdirSync(repository.root)).toEqual(before);
});

test('a private file stays private, and a name may be as long as the system allows', async () => {
  const long = 'n'.repeat(255);
  const { repository, stateOf } = await folderWith('exact', 'guessed', 'stated', long);
  await writePatch(repository, changing('exact'), ['exact']);
  const revision = [
    changing('guessed', 'index 1234567..89abcde 100755\n'),
    changing('stated', 'old mode 100644\nnew mode 100755\n'),
    changing(long),
  ].join('');
  const script = { path: 'test.sh', content: '#!/bin/sh\n' };
  await writeEdits(repository.root, [
    ...editsOfRevision(repository, revision, false),
    ...editsOfTests(repository, [script]),
  ]);
  expect(['exact', 'guessed', 'stated', long, script.path].map(stateOf)).toEqual([
    ['new\n', 0o600],
    ['new\n', 0o600],
    ['new\n', 0o700],
    ['new\n', 0o600],
    [script.content, 0o755],
  ]);
});
