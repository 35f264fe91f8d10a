import { attribution } from '@adv-review/core/report/facts';
import { renderFinding, renderMarkdown } from '@adv-review/core/report/markdown';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markupSoup } from './markup-soup.ts';
import { ofType } from './parse-markdown.ts';
import { attempt, finding, result, samples, saying } from './samples.ts';

const top = (markdown) => markdown.split('\n## ')[0];
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('the first line holds the verdict, the open counts and the dismissed blockers', () => {
  const [first] = renderMarkdown(samples.blocked).split('\n');
  expect(first).toMatch(/^# DO_NOT_MERGE.*1 P0, 1 P1, 1 P2.*1 dismissed blocker/);
});

test('the top says who answered, what was reviewed and where the copy is', () => {
  const head = top(renderMarkdown(samples.blocked));
  for (const fact of ['gpt-test', 'origin/main', 'retries', 'same conversation', samples.blocked.reportPath]) {
    expect(head).toContain(fact);
  }
  expect(head).not.toContain('xai');
});

test('findings keep their order, each with its tag and id, and the cited line is marked', () => {
  const markdown = renderMarkdown(samples.blocked);
  const titles = ofType(markdown, 'heading').filter(({ depth }) => depth === 3);
  expect(titles.map(({ text }) => text.split(' ').slice(0, 3).join(' '))).toEqual(
    samples.blocked.findings.map(({ severity, origin, id }) => `${severity} [${origin}] \`${id}\``),
  );
  expect(markdown).toMatch(/^> 42 \|\s+await gateway/m);
  for (const fact of ['cited text not found', 'whole cents', '--same A=B', '--distinct A=B', 'pnpm-lock.yaml', '401']) {
    expect(markdown).toContain(fact);
  }
  expect(renderFinding(samples.blocked.findings[0], { frame: false })).not.toContain('BACKOFF');
});

test('a partial review names its unread files and its failed panel member at the top', () => {
  const markdown = renderMarkdown(samples.partial);
  expect(top(markdown)).toContain('src/unread.ts');
  expect(top(markdown)).toMatch(/kimi-test.*failed/);
  expect(ofType(markdown, 'table')[0].rows).toHaveLength(2);
});

test('every unread file is named, however many there are', () => {
  const unconfirmed = many(80, (index) => `src/${index}.ts`);
  const markdown = renderMarkdown({ ...samples.partial, coverage: { reviewed: [], unconfirmed, skipped: [] } });
  for (const path of unconfirmed) expect(markdown).toContain(path);
});

test('a review by the vendor of the author says so, and one with no author suggests the flag', () => {
  expect(top(renderMarkdown(result({ independent: false })))).toMatch(/not independent/i);
  expect(top(renderMarkdown(result({ independent: null, author: [] })))).toContain('--author');
  expect(renderMarkdown(samples.clean)).not.toMatch(/not independent|--author/i);
});

test('the start of a long report lists every open finding, however many files were skipped', () => {
  const findings = many(20, (index) => finding({ id: `id-${index}`, problem: 'word '.repeat(300) }));
  const skipped = many(5000, (index) => ({
    path: `dist/${index}.js`,
    reason: index % 2 ? 'generated' : `rule ${index}`,
  }));
  const markdown = renderMarkdown(
    result({ findings, summary: 'word '.repeat(2000), coverage: { reviewed: [], unconfirmed: [], skipped } }),
  );
  for (const { id } of findings) expect(markdown.slice(0, 5000)).toContain(`\`${id}\``);
  expect(markdown.length - markdown.indexOf('## Skipped')).toBeLessThan(2000);
});

test('a degraded report starts with the banner, tells each failure once, and ends with the brief', () => {
  const markdown = renderMarkdown(samples.degraded);
  expect(markdown.startsWith('⚠️ DEGRADED MODE')).toBe(true);
  expect(markdown.match(/401 Unauthorized/g)).toHaveLength(1);
  expect(markdown).toMatch(/1, 2, 3.*grok login.*\[local\]/s);
  expect(markdown.trimEnd().endsWith(samples.degraded.brief)).toBe(true);
});

test.each(['degraded', 'failed', 'cancelled', 'running'])('nothing in a %s report reads as a pass', (status) => {
  expect(renderMarkdown(result({ status }))).not.toMatch(/SHIP|no findings|Nothing blocks/i);
});

test('a run that has no result says why, or how to wait for it', () => {
  expect(renderMarkdown(samples.failed)).toContain(samples.failed.error);
  expect(renderMarkdown(samples.cancelled)).toContain(samples.cancelled.error);
  expect(renderMarkdown(samples.running)).toContain('adv-review result r-7c20d4 --wait 5m');
});

test.each(['running', 'reviewed', 'partial', 'degraded', 'failed'])('a sealed %s run gives nothing away', (status) => {
  const markdown = renderMarkdown({ ...samples.blocked, status, findingsPath: '/tmp/a b/f.json', brief: 'BRIEF' });
  expect(markdown).toContain('cross-validate r-7c20d4 "/tmp/a b/f.json"');
  expect(markdown).toContain('BRIEF');
  expect(markdown).not.toMatch(/DO_NOT_MERGE|P0|twice|refund\.ts|report\.md/);
  expect(markdown.startsWith('⚠️ DEGRADED MODE')).toBe(status === 'degraded');
});

test('a critique is its answer alone, with the attribution apart', () => {
  expect(renderMarkdown(samples.critique)).toBe(samples.critique.answer);
  const lines = attribution({ ...samples.critique, independent: false, notes: ['A\nnote\x1b[2J.'] });
  expect(lines).toEqual([expect.stringContaining('gpt-test'), expect.stringMatching(/not independent/i), 'A note.']);
});

test('an answer keeps its Markdown, and gains its author, links and patch', () => {
  const markdown = renderMarkdown(samples.ask);
  expect(markdown).toContain(samples.ask.answer);
  expect(top(markdown)).toContain('gpt-test');
  expect(decodeURI(ofType(markdown, 'link').at(-1).href)).toBe(samples.ask.sources[0].url);
  expect(ofType(markdown, 'code').at(-1)).toMatchObject({ lang: 'diff', text: samples.ask.patch.trimEnd() });
});

test('a stored answer, or one made from the material alone, is labelled', () => {
  const stored = { cached: true, attempts: [attempt({ cached: true, access: 'material' })] };
  expect(top(renderMarkdown(result(stored)))).toMatch(/material alone.*cached/);
  expect(top(renderMarkdown({ ...samples.ask, ...stored }))).toContain('cached');
  expect(attribution({ ...samples.critique, ...stored })[0]).toContain('cached');
});

test('stored answers cost nothing, and a cost that is only partly known is a lower bound', () => {
  const footer = (attempts) => renderMarkdown(result({ attempts })).trimEnd().split('\n').at(-1);
  expect(footer([attempt(), attempt(), attempt({ cached: true })])).toMatch(/36\.4k.*2\.9k.* · \$0\.14$/);
  expect(footer([attempt(), attempt({ usage: {} })])).toMatch(/at least \$0\.07/);
  expect(footer([attempt({ usage: {} })])).toMatch(/ 43s$/);
});

test('no text from a model, a tool or a repository changes the structure of the report', () => {
  const structure = (text) =>
    ofType(
      renderMarkdown(saying(text)),
      'heading',
      'table',
      'html',
      'link',
      'image',
      'def',
      'hr',
      'blockquote',
      'strong',
    )
      .map((token) => token.depth ?? token.rows?.flat().length ?? token.type)
      .join();
  const expected = structure('plain');
  const check = (text) => void expect(structure(`${text} end`)).toBe(expected);
  fc.assert(fc.property(markupSoup, check), { seed: 7, numRuns: 120 });
});

test('[external-only] is shown only where somebody else looked too', () => {
  const findings = [finding(), finding({ origin: 'local' })];
  expect(renderMarkdown(result({ findings })).match(/\[[a-z-]+\]/g)).toEqual(['[local]']);
  for (const others of [{ panel: samples.partial.panel }, { nearMisses: [] }])
    expect(renderMarkdown(result({ findings, ...others }))).toContain('[external-only]');
});

test('a revision has no backslash', () => {
  expect(renderMarkdown(result({ target: 'commits HEAD~2..HEAD~1' }))).toContain('commits `HEAD~2..HEAD~1`');
});

test('a patch is shown without `index` lines, but for a binary one, which needs it', () => {
  const index = `index ${'a'.repeat(40)}..${'b'.repeat(40)} 100644\n`;
  const binary = `diff --git a/b b/b\n${index}GIT binary patch\n`;
  const patch = `diff --git a/a b/a\n${index}--- a/a\n+++ b/a\n${binary}`;
  expect(renderMarkdown(result({ kind: 'fix', patch }))).toContain(`a/a b/a\n--- a/a\n+++ b/a\n${binary}`);
});
