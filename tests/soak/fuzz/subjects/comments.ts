// What we read in a pull request's comments, which anyone can write.
import assert from 'node:assert/strict';
import { brotliCompressSync } from 'node:zlib';
import type { Comment } from '@adv-review/core/forges/forge';
import { readCarried, withLedger } from '@adv-review/core/workflows/ci/carried';
import { parseCommands } from '@adv-review/core/workflows/ci/commands';
import { readOverview } from '@adv-review/core/workflows/copilot/claims';
import { markerOf, readMarker } from '@adv-review/core/workflows/post/marker';
import fc from 'fast-check';
import { finding } from '../../../unit/core/report/samples.ts';
import { holds, soupOf, staysLinear } from '../check.ts';
import { spoiled, unlessRefused } from '../spoil.ts';

const COMMANDS = [...' \n\r\t`,:>a', '/adv-review', '/adv-review dismiss ', 'reset', 'fbcdfghj', ', f2345678', '\x1b['];
await holds('a command counts only at the start of a comment', soupOf(COMMANDS), (text) => {
  assert.deepEqual(parseCommands(`Try this:\n${text}`), []);
  for (const command of parseCommands(text))
    if (command.name === 'dismiss') assert.match(`${command.ids} ${command.reason}`, /^\w+(,\w+)* [^\n\r]*$/);
});
await staysLinear('reading commands', COMMANDS, (text) => [text, `/adv-review dismiss ${text}`].map(parseCommands));

const HIDDEN = [...' \n=A1', '<!-- adv-review:1 ', '\n<!-- adv-review:ledger:1 7 ', ' -->', 'e30='];
await holds('a marker keeps any finding, and nothing in one ends it', soupOf(HIDDEN), (text) => {
  const marker = markerOf([finding({ title: text, quote: text })]);
  assert.equal(marker.indexOf('-->'), marker.length - 3);
  assert.equal(readMarker(marker + text)?.findings[0]?.title, text);
  assert.equal(readMarker(`\n${marker}`), undefined);
});

const step = {
  ...{ id: 's', run: 'r', at: 1, branch: 'pr', authors: ['xai'], authorship: 'stated', authorsMayConfirm: false },
  ...{ reviewers: [], instructions: { stance: 'adversarial', artifact: 'code' } },
  files: [{ path: 'a.js', from: '', to: 'b', by: ['openai'], rules: '' }],
};
const CARRIED = {
  steps: [{ step, edits: [{ path: 'a.js', edits: [{ before: [], after: [1] }] }] }],
  findings: [{ finding: finding(), steps: ['s'], quoted: [1], finders: ['openai'], fixes: [] }],
  ...{ dismissals: [{ id: 'f', reason: 'Known.' }], seen: [], reset: 0 },
};
const head = { id: '7', body: markerOf([], { hasLedger: true }) };
const carrying = (json: string) => withLedger(head, brotliCompressSync(json).toString('base64'));
const postOf = (body: string): Comment => ({
  ...{ id: '7', url: 'url', body, author: undefined },
  ...{ isOurs: true, isPost: true, createdAt: 1, editedBy: 'author' },
});
const read = async (body: string) => (await unlessRefused(() => readCarried([postOf(body)], 0)))?.carried;
const whole = carrying(JSON.stringify(CARRIED));
assert.equal((await read(whole))?.findings.length, 1);

await holds('a carried ledger with a wrong value is read or refused', spoiled(CARRIED).map(carrying), read, 0.1);
await holds(
  'one that was cut is never taken for an empty one',
  fc.nat(whole.length - head.body.length),
  async (cut) => {
    assert.notEqual((await read(whole.slice(0, whole.length - cut)))?.findings.length, 0);
  },
  0.1,
);
await staysLinear('reading a post', HIDDEN, (text) => Promise.all([text, head.body + text].map(read)));

const OVERVIEW = [
  ...' \n*[]()`:1a',
  ...['### ', '### 🟢 ', '<summary>', '</summary>', '</details>', '<strong>', '</picture>', 'alt="High severity"'],
  ...['<summary>Open (1)</summary>\n', '<summary>Comments suppressed</summary>\n', '- ', '](', '#discussion_r1)'],
  ...['**a.js:1**\n* ', 'Copilot reviewed 1 out of 2 changed files'],
];
await holds("any text of Copilot's is an overview", soupOf(OVERVIEW), (text) => {
  assert(Number.isInteger(readOverview(text).announced));
});
await staysLinear("reading Copilot's overview", OVERVIEW, readOverview);
