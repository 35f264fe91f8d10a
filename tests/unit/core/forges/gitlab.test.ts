import { parseRemoteUrl, parseRequestUrl } from '@adv-review/core/forges/gitlab/address';
import { gitlab } from '@adv-review/core/forges/gitlab/index';
import { renderCodeQuality } from '@adv-review/core/report/code-quality';
import { blockQuote, blockText } from '@adv-review/core/report/escape';
import { inDialect } from '@adv-review/core/workflows/post/dialect';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ofType } from '../report/parse-markdown.ts';
import { finding, result } from '../report/samples.ts';

test.for([
  ['https://gitlab-ci-token:word@GitLab.com/a/b/shop.js.git', 'gitlab.com'],
  ['git@gitlab.com:a/b/shop.js.git', 'gitlab.com'],
  ['ssh://git@altssh.gitlab.com:443/a/b/shop.js', 'gitlab.com'],
  ['ssh://git@git.corp.test:2222/a/b/shop.js.git', 'git.corp.test'],
  ['http://git.corp.test:8080/a/b/shop.js/', 'git.corp.test:8080'],
])('the remote %s is on %s', ([url, host]) => {
  expect(parseRemoteUrl(url)).toEqual({ host, path: 'a/b/shop.js' });
});

test('whatever is given as a merge request, nothing odd reaches an API path or a variable', () => {
  const piece = fc.constantFrom('acme', 'a.b', '..', '.', '-x', ':id', 'a b', '%2e', 'a/b', '?', '7', '0', '');
  const property = fc.property(piece, piece, piece, piece, (host, group, name, number) => {
    const url = `https://${host}/${group}/${name}/-/merge_requests/${number}`;
    if (!gitlab.claims(url)) return;
    const parsed = parseRequestUrl(url);
    expect(`${parsed.host}/${parsed.path}/${parsed.number}`).toMatch(/^\w[\w.]*(\/\w[\w.-]*){2,}\/7$/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a model's text runs no quick action and makes no reference on GitLab", () => {
  const pieces = [
    '/merge',
    '\n',
    '\r',
    '\n\n',
    '```',
    '````',
    '```plantuml\n',
    '`',
    '\\',
    ' ',
    '!12',
    '&3',
    '~bug',
    '%v1',
    '$4',
    '[[a]]',
    '>>>',
    '- ',
    '\x1b[0m',
  ];
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { maxLength: 12 }),
    fc.boolean(),
    (parts, isQuote) => {
      const markdown = inDialect((isQuote ? blockQuote : blockText)(parts.join('')), gitlab.dialect);
      expect(markdown).not.toMatch(/^\/merge/m);
      expect(ofType(markdown, 'code').filter(({ lang }) => lang)).toEqual([]);
      // An escaped character is a token of its own.
      const texts = ofType(markdown, 'text').flatMap(({ raw, tokens }) => (tokens ? [] : raw));
      expect(texts.join('\n')).not.toMatch(/!12|&3|~bug|%v1|\$4|\[\[a/);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a Code Quality report has the open findings, and is never empty for a review that did not happen', () => {
  const report = (changes) => JSON.parse(renderCodeQuality(result(changes)));
  const here = { severity: 'P0', file: './src/a.ts', line: 4 };
  const issues = report({
    findings: [finding(here), finding(here), finding({ file: '../x' }), finding({ state: 'dismissed' })],
  });
  expect(issues).toHaveLength(3);
  expect(issues[0]).toEqual({
    check_name: 'adv-review P0',
    description: expect.stringContaining(finding().title),
    fingerprint: report({ findings: [finding({ ...here, line: 9, title: 'Reworded' })] })[0].fingerprint,
    severity: 'blocker',
    location: { path: 'src/a.ts', lines: { begin: 4 } },
  });
  expect([issues[1].fingerprint === issues[0].fingerprint, issues[2].location.path.includes('..')]).toEqual([
    false,
    false,
  ]);
  expect(report({ findings: [] })).toEqual([]);
  for (const status of ['partial', 'degraded', 'failed', 'running'])
    expect(report({ status, findings: [] })).toMatchObject([{ severity: 'blocker' }]);
});
