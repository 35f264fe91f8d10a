import { COPILOT_LOGIN, claimsOf, readOverview } from '@adv-review/core/workflows/copilot/claims';
import { expect, test } from 'vitest';

const badge = (level) => `<picture><img src="a.png" alt="${level} severity"></picture>`;
const section = (title, text) => `<details>\n<summary><strong>${title}</strong></summary>\n\n${text}\n</details>`;
const newer = (...parts) => ['<!-- ccr-overview-v2 -->', ...parts].join('\n\n');
const link = (level, title, id) => `- ${badge(level)} [${title}](#discussion_r${id}) · New`;
const comment = (id, review) => ({
  id,
  pull_request_review_id: review,
  path: 'a.js',
  line: 2,
  original_line: 2,
  diff_hunk: '@@ -0,0 +1,2 @@\n+one\n+two',
  body: `Comment ${id}.`,
});

function read(body, comments = []) {
  const reviews = [1, 2].map((id) => ({ id, body, user: { login: COPILOT_LOGIN } }));
  return claimsOf(reviews[1], readOverview(body), reviews, comments);
}

test('the newer layout gives its open and missed findings with their severities, and no resolved one', async () => {
  const missed = `<details>\n<summary>${badge('Low')} Unclear name</summary>\n\n\`src/\u200bb.js:9\`\n\nRename it.\n</details>`;
  const body = newer(
    '### 🟡 Changes recommended',
    section('2 open findings', `${link('High', 'Lost write', 12)}\n${link('Medium', 'Slow [loop]', 11)}`),
    section('Resolved since last review (1)', link('High', 'Gone', 10)),
    section('Previously missed (1)', missed),
  );
  expect(await read(body, [comment(10, 1), comment(11, 1), comment(12, 2)])).toMatchObject({
    missing: 0,
    claims: [
      { severity: 'P2', title: 'Slow [loop]' },
      { severity: 'P1', title: 'Lost write', file: 'a.js', line: 2, quote: 'two' },
      { severity: 'P3', title: 'Unclear name', file: 'src/b.js', line: 9, problem: 'Rename it.' },
    ],
  });
});

test.for([
  ['<summary>Comments suppressed due to low confidence (2)</summary>', 'P2'],
  ['### Suppressed comments (2)', 'P1'],
])('the findings under %s are kept', async ([heading, severity]) => {
  const entries = '**a.js:2**\r\n* It can be null.\r\n```\r\ntwo\r\n```\r\n**b.js:5**\r\n* It leaks.\r\n</details>';
  expect(await read(`<details>\r\n${heading}\r\n\r\n${entries}`)).toMatchObject({
    missing: 0,
    claims: [
      { severity, file: 'a.js', line: 2, problem: 'It can be null.', quote: 'two\n' },
      { severity, file: 'b.js', line: 5, problem: 'It leaks.' },
    ],
  });
});

test('only approval without findings is clean', async () => {
  const approval = newer('### 🟢 Approval recommended', 'Fine.', '**No open issues**');
  expect([readOverview(approval).gap, await read(approval)]).toEqual([undefined, { claims: [], missing: 0 }]);
  const doubt = await read(newer('### 🔵 Needs a closer look', 'It cannot be undone.', '**0 open findings**'));
  expect(doubt.claims).toMatchObject([{ severity: 'P1', problem: 'It cannot be undone.' }]);
  expect((await read(newer('### 🟡 Changes recommended', section('Open (3)', 'in a new form')))).missing).toBe(3);
});

test.for([
  ['', 'gap'],
  ['A layout that nobody has seen.', 'gap'],
  ['### 🟢 Approval recommended\n\n- **Files reviewed:** 3/4 changed files', 'gap'],
  ["Copilot wasn't able to review any files in this pull request.", 'refusal'],
  ['## Overview\nCopilot encountered an error and was unable to review this pull request.', 'refusal'],
])('%j is no pass', ([body, fault]) => {
  expect(readOverview(body)[fault]).toBeTruthy();
});
