import assert from 'node:assert/strict';
import { classifyText } from '@adv-review/core/material/target/classify';
import { parseDiff } from '@adv-review/core/material/target/diff';
import { scrubText } from '@adv-review/core/material/target/scrub';
import { splitLines } from '@adv-review/core/system/text';
import fc from 'fast-check';
import { holds, soupOf, staysLinear } from '../check.ts';

const PIECES = [
  ...'\n\n\n+- \t"\\/@,1a\r',
  ...[
    'diff --git ',
    'diff --git a/x b/x\n',
    'diff --git a/.env b/.env\n',
    'diff --cc x\n',
    ' b/',
    'a/',
    '\\303',
    '/dev/null',
  ],
  ...[
    '--- ',
    '+++ ',
    '--- a/x\n',
    '+++ b/x\n',
    '--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n',
    '@@ -1 +1 @@\n',
    '@@ ',
    '-1 ',
    '@@\n',
  ],
  ...[
    '@@@ -1,2 -1,2 +1,3 @@@\n',
    '+new\n',
    '-old\n',
    ' same\n',
    '-- \n',
    '\\ No newline at end of file\n',
    '```\n',
    '# ',
  ],
  ...['rename from ', 'rename to y\n', 'new file mode 100644\n', 'index 1..2\n', 'Index: x\n', 'GIT binary patch\n'],
  ...['Binary files ', ' and ', ' differ\n', 'commit 1234567\n', 'Only in x\n', 'Co-authored-by: ', 'You are '],
];

await holds('sections are in order, and no line of text is lost', soupOf(PIECES), async (text) => {
  const lines = splitLines(text);
  let reached = 0;
  for (const { start, body, end } of parseDiff(lines)) {
    assert(reached <= start && start < body && body <= end && end <= lines.length);
    reached = end;
  }
  const scrubbed = await scrubText(text, null);
  if (scrubbed.withheld.length === 0 && scrubbed.values.length === 0) assert.equal(scrubbed.text, text);
});

const contents = fc.constantFrom('a', '', '-- a/x', '++ b/x', '- ', '@@ -1 +1 @@', 'diff --git a/x b/x', '\\ x', '```');
const hunk = fc.array(
  fc.tuple(fc.constantFrom(...'+- '), contents).map((parts) => parts.join('')),
  { minLength: 1, maxLength: 5 },
);
const files = fc.array(fc.array(hunk, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });

await holds('a well-formed diff is read line for line, whatever its files hold', files, (all) => {
  const count = (lines: string[], other: string) => lines.filter((line) => line[0] !== other).length;
  const printed = all.flatMap((hunks, at) => [
    ...[`diff --git a/f${at} b/f${at}`, `--- a/f${at}`, `+++ b/f${at}`],
    ...hunks.flatMap((lines) => [`@@ -1,${count(lines, '+')} +1,${count(lines, '-')} @@`, ...lines]),
  ]);
  assert.deepEqual(
    parseDiff(printed).map(({ file }) => file.hunks.map(({ lines }) => lines)),
    all,
  );
});

await staysLinear('reading a diff', PIECES, (text) => scrubText(text, null));
await staysLinear('classifying', PIECES, (text) => classifyText(text));
