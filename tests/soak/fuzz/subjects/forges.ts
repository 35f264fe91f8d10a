// Addresses, and GitLab's answers as a stand-in for glab prints them.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as github from '@adv-review/core/forges/github/address';
import * as gitlab from '@adv-review/core/forges/gitlab/address';
import { discuss } from '@adv-review/core/forges/gitlab/notes';
import fc from 'fast-check';
import { holds, soupOf, staysLinear } from '../check.ts';
import { spoiled, unlessRefused } from '../spoil.ts';

const ADDRESS = [
  ...'/:@.-a1?# %',
  'https://',
  'ssh://',
  'git@',
  'a.io',
  'a/',
  '..',
  '.git',
  '/-/merge_requests/7',
  '/pull/7',
];
const readers = [github.parseRemoteUrl, github.parsePullUrl, gitlab.parseRemoteUrl, gitlab.parseRequestUrl];
const readAll = (text: string) => Promise.all(readers.map((read) => unlessRefused(() => read(text))));
await holds('nothing in an address can leave its place in an API path', soupOf(ADDRESS, 10), async (text) => {
  for (const part of (await readAll(text)).flatMap((address) => Object.values(address ?? {})))
    assert.doesNotMatch(`${part}`, /^-|[\s?#%@]|\/:|(^|\/)\.\.(\/|$)/);
});
await staysLinear('reading an address', ADDRESS, readAll);

const [bin, cwd] = [0, 1].map(() => mkdtempSync(join(tmpdir(), 'adv-fuzz-'))) as [string, string];
writeFileSync(join(bin, 'glab'), `#!/bin/sh\n/bin/cat >/dev/null\nexec /bin/cat '${bin}/answer'\n`, { mode: 0o755 });
const pr = { url: 'https://gitlab.com/a/b/-/merge_requests/7', number: 7, base: '', head: '' };
const discussion = await discuss(pr, { cwd, env: { PATH: bin, HOME: bin } });
const me = { id: 'gid://gitlab/User/1' };
const note = {
  ...{ id: 'gid://gitlab/Note/2', body: 'Hello.', system: false, internal: false, createdAt: '2026-01-01T00:00:00Z' },
  ...{ author: { ...me, username: 'me', bot: false }, lastEditedBy: me, position: null },
};
const notes = { pageInfo: { hasNextPage: false, endCursor: null }, nodes: [note] };
const PAGE = {
  data: { currentUser: me, project: { mergeRequest: { diffHeadSha: 'a'.repeat(40), author: me, notes } } },
};

function list([status, body]: [number, string]) {
  writeFileSync(join(bin, 'answer'), `HTTP/2.0 ${status} Word\r\nContent-Type: application/json\r\n\r\n${body}`);
  return unlessRefused(() => discussion.listComments(() => true));
}
assert.equal((await list([200, JSON.stringify(PAGE)]))?.comments.length, 1);

const complaint = spoiled({ message: { base: ['No.'] }, error: 'no', error_description: 'No.' });
await holds(
  "any answer of GitLab's is notes with their times, or an error that says why",
  fc.oneof(
    { weight: 4, arbitrary: fc.tuple(fc.constant(200), spoiled(PAGE)) },
    fc.tuple(fc.constantFrom(200, 302, 400, 401, 403, 404, 429, 500), fc.oneof(complaint, soupOf([...'{}[]"<\n']))),
  ),
  async (answer) => {
    for (const { createdAt } of (await list(answer))?.comments ?? []) assert(Number.isFinite(createdAt));
  },
  0.03,
);
for (const folder of [bin, cwd]) rmSync(folder, { recursive: true });
