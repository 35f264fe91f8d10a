import { gitlab } from '@adv-review/core/forges/gitlab/index';
import { findSuggestions } from '@adv-review/core/workflows/post/suggestions';
import { beforeAll, expect, test } from 'vitest';
import { createWorld } from '../../../support/index.ts';
import { finding, result } from '../report/samples.ts';
import { noise } from '../secrets/dummies.ts';

const TOKEN = ['ghp', noise(36)].join('_');
const LINES = [
  'first();',
  'one();',
  'two();',
  'three();',
  `login('${TOKEN}');`,
  'five();',
  'six();',
  'seven();',
  'eight();',
  'last();',
];
// The pull request's diff lacks the first and the last line.
const shown = LINES.slice(1, -1).map((line) => `+${line.replace(TOKEN, '[masked GitHub token]')}`);
const files = [{ path: 'a.js', change: 'modified', hunks: [{ oldStart: 2, newStart: 2, lines: shown }] }];

let suggest: (...hunks: string[]) => Promise<unknown>;
beforeAll(async () => {
  const world = await createWorld();
  world.commit({ 'a.js': `${LINES.join('\n')}\n` });
  const pr = { head: world.git('rev-parse', 'HEAD') };
  suggest = async (...hunks) => {
    const revision = `--- a/a.js\n+++ b/a.js\n${hunks.map((hunk) => `@@ -1 +1 @@\n${hunk}\n`).join('')}`;
    const run = result({ revision, pr, root: world.project, findings: [finding({ file: 'a.js', line: 3 })] });
    const found = await findSuggestions(run, { files }, gitlab.dialect, { env: world.env, cwd: world.project });
    return [...found.values()].flat().map(({ firstLine, newLine, markdown }) => [firstLine, newLine, markdown]);
  };
});

test.for([
  ['a replaced line', [' one();\n-two();\n+2;'], [[3, 3, '```suggestion:-0+0\n2;\n```']]],
  ['a deletion', ['-two();\n-three();'], [[3, 4, '```suggestion:-1+0\n```']]],
  ['an insertion', [' two();\n+guard();\n+'], [[3, 3, '```suggestion:-0+0\ntwo();\nguard();\n\n```']]],
  [
    'an insertion at the top of the diff',
    ['+guard();\n one();'],
    [[2, 2, '```suggestion:-0+0\nguard();\none();\n```']],
  ],
  ['a line made blank', ['-two();\n+'], [[2, 3, '```suggestion:-1+0\none();\n\n```']]],
  [
    'a fix in two parts',
    ['-two();\n+2;', '-eight();\n+8;'],
    [
      [3, 3, expect.any(String)],
      [9, 9, expect.any(String)],
    ],
  ],
  ['a fix with a part outside the diff', ['-two();\n+2;', '-last();\n+10;'], []],
  ['a fix that reaches out of the diff', ['-first();\n-one();\n+1;'], []],
  ['a line that is not there', ['-twenty();\n+2;'], []],
  ['a placeholder', ["-two();\n+login('[masked GitHub token]');"], []],
  ['a masked line between two edits', ["-three();\n+3;\n login('[masked GitHub token]');\n-five();\n+5;"], []],
  ['a secret', [`-two();\n+login('${TOKEN}');`], []],
  ['a quick action', ['-two();\n+/merge'], []],
  ['a hidden character', ['-two();\n+a\u202eb();'], []],
])('%s', async ([, hunks, expected]) => {
  expect(await suggest(...hunks)).toEqual(expected);
});
