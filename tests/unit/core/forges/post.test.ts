import { github } from '@adv-review/core/forges/github/index';
import { composeBodies, composeLineComments } from '@adv-review/core/workflows/post/compose';
import { markerOf, postedBefore, readMarker } from '@adv-review/core/workflows/post/marker';
import { forPublic } from '@adv-review/core/workflows/post/public';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finding, result } from '../report/samples.ts';
import { noise } from '../secrets/dummies.ts';

const pr = { url: 'https://github.com/acme/shop/pull/7', number: 7, base: 'a', head: 'b' };
const env = { HOME: '/home/ana' };

test('however many and long the findings, each is posted once and every body fits', async () => {
  const filler = fc.constantFrom('word ', '@a ', '\\', '\t\t\t\tx\n', '`', '😀', '```\n', '<*');
  const property = fc.asyncProperty(filler, fc.integer({ min: 1, max: 6 }), async (piece, count) => {
    const text = piece.repeat(4000);
    const proof = { outcome: 'refuted', by: 'api', reason: text, command: text, output: text, files: [] };
    const texts = {
      proof,
      title: text,
      quote: text,
      problem: text,
      impact: text,
      recommendation: text,
      frame: undefined,
    };
    const findings = Array.from({ length: count }, (_, n) => finding({ ...texts, id: `f${n}`, line: n }));
    const run = await forPublic(result({ findings, summary: text, notes: Array(20).fill(text.slice(0, 700)) }), env);
    const placeOf = ({ line }) => (line % 3 === 2 ? { path: 'a', oldPath: 'a', newLine: line } : undefined);
    const posted = { result: run, pr, repeated: new Map(), isOutdated: false };
    const comments = composeLineComments(posted, github.dialect, placeOf);
    const ledger = 'x'.repeat((count - 1) * 12_000);
    const bodies = [
      ...comments.map(({ body }) => body),
      ...composeBodies(posted, github.dialect, comments, ledger.length),
    ];
    expect(Math.max(...bodies.map(({ length }) => length), (bodies.at(-1) + ledger).length)).toBeLessThanOrEqual(
      65_536,
    );
    const ids = bodies.flatMap((body) => readMarker(body).findings.map(({ id }) => id));
    expect(ids.sort()).toEqual(findings.map(({ id }) => id));
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test('a marker counts only where we put it', () => {
  const marker = markerOf([finding({ title: 'It ends --> here' })]);
  expect(readMarker(`${marker}\ntext`).findings).toMatchObject([{ title: 'It ends --> here' }]);
  expect(readMarker(`> quoted\n${marker}`)).toBeUndefined();
});

test('an earlier comment stands for one finding, in its file, and not for one that became a blocker', () => {
  const posted = [{ ...finding({ id: 'old', severity: 'P2' }), url: 'there' }];
  const repeats = (...changes) => {
    const findings = changes.map((change, n) => finding({ id: `f${n}`, severity: 'P2', ...change }));
    return postedBefore(findings, posted).size;
  };
  expect([repeats({}), repeats({}, {}), repeats({ file: 'other.ts' }), repeats({ severity: 'P1' })]).toEqual([
    1, 1, 0, 0,
  ]);
});

test.for([
  ['/home/ana/shop/src/a.ts:3', 'src/a.ts:3'],
  ['(file:///home/ana/shop/a.ts)', '(a.ts)'],
  ['/home/ana/.local/state/adversarial-review/threads/0a1b/rabc-12ef/tree/a.ts', 'a.ts'],
  ['/tmp/adv-review-Xy12Ab/tree/a.ts', 'a.ts'],
  ['/home/ana/shopping/list', '~/shopping/list'],
  ['/tmp/cache and /home/anatol and src/home/ana', '/tmp/cache and /home/anatol and src/home/ana'],
])('%s is published as %s', async ([text, expected]) => {
  const run = result({ root: '/home/ana/shop', summary: text });
  expect((await forPublic(run, { ...env, TMPDIR: '/tmp' })).summary).toBe(expected);
});

test('a secret in a note is masked', async () => {
  const { notes } = await forPublic(result({ notes: [`It used ${['ghp', noise(36)].join('_')}.`] }), env);
  expect(notes[0]).not.toContain(noise(36));
});
