import { matchFindings, nearMisses, scorePairs } from '@adv-review/core/findings/match';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from './make.ts';
// Both model-written: each bug as two reviewers might put it. Most share their line with another bug.
import crowded from './same-line.json' with { type: 'json' };
import bugs from './two-voices.json' with { type: 'json' };

const [first, second] = [0, 1].map((voice) => bugs.map((bug) => bug[voice]));
const same = (x, y) => matchFindings([x], [y]).length === 1;
const at = (title, file, line, more = {}) => ({ title, file, line, ...more });

it('pairs most bugs told in other words, and never two different ones', () => {
  const pairs = matchFindings(first, second);
  expect(pairs.filter(([i, j]) => i !== j)).toEqual([]);
  expect(pairs.length).toBeGreaterThanOrEqual(19);
});

it('does so too when it sees one finding of each reviewer', () => {
  const pairs = first.flatMap((x, i) => second.flatMap((y, j) => (same(x, y) ? [[i, j]] : [])));
  expect(pairs.filter(([i, j]) => i !== j)).toEqual([]);
  expect(pairs.length).toBeGreaterThanOrEqual(18);
});

it('tells apart several bugs on one line', () => {
  const [a, b] = [0, 1].map((voice) =>
    crowded.flatMap(({ bugs, ...place }) => bugs.map((bug) => ({ ...bug[voice], ...place }))),
  );
  const pairs = matchFindings(a, b);
  expect(pairs.filter(([i, j]) => i !== j)).toEqual([]);
  expect(pairs.length).toBeGreaterThanOrEqual(17);
});

it.each([
  [at('SQL injection in getUser', 'db.ts', 4), at('The id allows SQL injection', './db.ts', 4)],
  [at('The loop reads past the end', 'src/a.ts', 4), at('Reading beyond the end', 'b/src/a.ts', 4)],
  [{ title: 'Bug' }, { title: 'bug' }],
  [{ title: 'SQL injection in getUser' }, { title: 'getUser is open to SQL injection' }],
  [{ title: 'Race condition in cache refresh' }, { title: 'Cache refresh has a race' }],
  [{ title: 'retry_count is never reset after a success' }, { title: 'A success does not reset retryCount' }],
  [{ title: 'キャッシュの有効期限が検証されていない' }, { title: '有効期限切れのキャッシュを返してしまう' }],
  [{ title: '세션 토큰이 로그에 노출됩니다' }, { title: '로그에 세션 토큰을 그대로 기록함' }],
  [
    { title: 'Соединение с базой не закрывается при ошибке' },
    { title: 'При ошибке соединения с базой не закрываются' },
  ],
  [first[0], { ...first[0], line: 300 }],
  [first[0], { title: first[0].title }],
  [
    at('parseDate returns null for an empty string, which report.ts dereferences', 'date.ts', 3),
    at('The null that parseDate returns for an empty string is dereferenced', 'report.ts', 90),
  ],
])('matches %j with %j', (x, y) => {
  expect(same(x, y)).toBe(true);
});

it.each([
  [at('SQL injection in getUser', 'db.ts', 4), at('Missing await in getUser', 'db.ts', 4)],
  [at('Missing null check', 'a.ts', 4), at('Missing bounds check', 'a.ts', 4)],
  ['null', 'bounds'].map((kind) => at(`Missing ${kind} check`, 'a.ts', 4, { quote: 'return rows[at].name;' })),
  [{ title: 'SQL injection in getUserById' }, { title: 'Missing await in getUserById' }],
  [{ title: 'SQL injection in db.users.findById' }, { title: 'Missing await on db.users.findById' }],
  [{ title: 'No null check in getUserProfileById' }, { title: 'No permission check in getUserProfileById' }],
  [{ title: 'Unchecked null result in parseConfig' }, { title: 'Unchecked null result in loadUser' }],
  [{ title: 'Missing null check in parseConfig' }, { title: 'Missing null check in loadUser' }],
  [first[0], { ...first[0], file: 'src/signup.ts' }],
  [at('Missing null check', 'a/index.ts', 4), at('Missing null check', 'b/index.ts', 4)],
  [
    at('Missing null check', 'a.ts', 4, { quote: 'user.profile.name' }),
    at('Missing null check', 'a.ts', 400, { quote: 'order.items.length' }),
  ],
  [at('The user may be null', 'a.ts', 4), at('The config may be null', 'a.ts', 6)],
  [{ title: '' }, { title: '' }],
])('keeps %j apart from %j', (x, y) => {
  expect(same(x, y)).toBe(false);
});

it('offers two findings on one line as a near miss, even with no word in common', () => {
  const pairs = scorePairs(
    [at('Wrong colour', 'a.css', 4)],
    [at('Unreadable banner', 'a.css', 4), at('Typo', 'b.md', 1)],
  );
  expect(nearMisses(pairs)).toMatchObject([{ a: 0, b: 0 }]);
});

it('gives the same scores whichever list comes first', () => {
  const odd = fc.record({
    title: fc.string({ unit: 'grapheme' }),
    file: fc.option(fc.string()),
    line: fc.option(fc.nat(30)),
  });
  const list = fc.array(fc.oneof(fc.constantFrom(...bugs.flat()), odd), { maxLength: 12 });
  fc.assert(
    fc.property(list, list, (a, b) => {
      const mirrored = scorePairs(b, a).map((pair) => ({ a: pair.b, b: pair.a, score: pair.score }));
      expect(mirrored.sort((x, y) => x.a - y.a || x.b - y.b)).toEqual(scorePairs(a, b));
    }),
    SEEDED,
  );
});
