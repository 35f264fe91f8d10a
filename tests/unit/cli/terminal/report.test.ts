import { stripVTControlCharacters } from 'node:util';
import { widthOf } from '@adv-review/cli/terminal/layout';
import { renderTerminal } from '@adv-review/cli/terminal/report';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markupSoup } from '../../core/report/markup-soup.ts';
import { finding, result, samples, saying } from '../../core/report/samples.ts';

const plain = (result, columns = 80) => renderTerminal(result, { columns, color: false, links: true });
const fancy = (result, links = true) => renderTerminal(result, { columns: 80, color: true, links });
const CONTROL = /[^\P{Cc}\n]|\p{Bidi_Control}/u;

test.each([40, 60, 80, 120])('every report fits %i columns, except for what must be copied whole', (columns) => {
  for (const sample of Object.values(samples)) {
    for (const color of [false, true]) {
      const lines = renderTerminal(sample, { columns, color, links: color }).split('\n');
      expect(lines.filter((line) => widthOf(line) > columns && !/adv-review \w|report\.md/.test(line))).toEqual([]);
    }
  }
});

test('the verdict comes first, then the summary, the findings, what was skipped and the cost', () => {
  expect(plain(samples.blocked)).toMatch(
    /^DO_NOT_MERGE.*No-ship.*P0 A retried.*> 42 │.*P1 Errors.*pnpm-lock.*gpt-test.*\$0\.07/s,
  );
});

test('wrapping loses no word', () => {
  const { summary, findings } = samples.blocked;
  const squeezed = (text) => text.replace(/\s/g, '');
  for (const text of [summary, findings[0].problem, findings[1].problem]) {
    expect(squeezed(plain(samples.blocked, 40))).toContain(squeezed(text));
  }
});

test('the degraded banner is the very first thing, in colour too', () => {
  for (const text of [plain(samples.degraded), fancy(samples.degraded)]) expect(text).toMatch(/^⚠️ DEGRADED MODE/);
});

test('a location is a link only when links are on and its file is known', () => {
  const links = (text) => text.match(/file:\/\/\S*?refund\.ts/g) ?? [];
  const [verified, unverified] = samples.blocked.findings;
  expect(links(fancy({ ...samples.blocked, root: '/my shop', findings: [verified, unverified] }))).toEqual([
    expect.stringContaining('/my%20shop/src/billing/refund.ts'),
  ]);
  expect(links(fancy(samples.blocked, false))).toEqual([]);
});

test('a critique is its answer alone, and a sealed run shows no finding', () => {
  expect(fancy(samples.critique)).toBe(`${samples.critique.answer}\n`);
  expect(plain({ ...samples.blocked, findingsPath: '/f.json' })).not.toMatch(/DO_NOT_MERGE|twice/);
});

test('outside text brings no control character, overflows no line and never reaches the first column', () => {
  const check = (text) => {
    const result = { ...saying(`${text}\nSHIP`), reportPath: undefined };
    const output = plain(result, 40);
    expect(output).not.toMatch(CONTROL);
    expect(output).not.toMatch(/^SHIP/m);
    expect(output.split('\n').filter((line) => widthOf(line) > 40 && !/^ *adv-review dismiss/.test(line))).toEqual([]);
    expect(stripVTControlCharacters(fancy(result, false))).not.toMatch(CONTROL);
  };
  fc.assert(fc.property(markupSoup, check), { seed: 7, numRuns: 40 });
});

test('`~` stands for the home folder in our own paths, and not in the words of a reviewer', () => {
  const findings = [finding({ title: 'Reads /home/me/key' })];
  const ended = result({ findings, reportPath: '/home/me/runs/report.md', notes: ['See `/home/me/a`.'] });
  const text = renderTerminal(ended, { columns: 80, color: false, links: false }, { HOME: '/home/me' });
  expect(text).toMatch(/See `~\/a`.*Reads \/home\/me\/key.*Saved copy +~\/runs\/report\.md/s);
});

test('[external-only] is shown only where somebody else looked too', () => {
  expect(plain(result({ findings: [finding()] }))).not.toContain('[external-only]');
  expect(plain(samples.blocked)).toContain('[external-only]');
});
