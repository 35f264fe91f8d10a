import { RULES } from '@adv-review/core/reviewers/installation/outcomes';
import { expect, test } from 'vitest';
import { explain, withAdvice } from '../../../packages/mcp/src/advice.ts';
import { result } from '../core/report/samples.ts';

test.for([
  [['Narrow it with --path, or pass --max-calls 20.'], 'Narrow it with path, or pass max_calls 20.'],
  [['--pr: expected a number, got "--base".'], 'pr: expected a number, got "--base".'],
  [['Run `git fetch --depth 9`, or use --uncommitted.'], 'Run `git fetch --depth 9`, or use uncommitted.'],
  [['Its operator sets them with --root.'], 'Its operator sets them with --root.'],
  [['There is no question.', 'no-question'], 'There is no question. Give it as text.'],
  [['It is busy.', 'conversation-busy', { run: 'r1' }], 'It is busy. Wait for it with job_status {"id": "r1"}.'],
])('%j is worded for a tool', ([error, words]) => expect(explain(...error)).toBe(words));

test('no fix that a model could carry out needs our command line', () => {
  const reviewer = { name: 'codex', label: 'Codex', fixes: { install: 'install', login: 'login' } };
  // Updating the program is for the user.
  const rules = Object.entries(RULES).filter(([outcome]) => outcome !== 'unsafe');
  const attempts = rules.map(([outcome, { fix }]) => ({ reviewer: 'codex', outcome, fix: fix(reviewer) }));
  expect(withAdvice(result({ attempts })).attempts.filter(({ fix }) => /adv-review |--/.test(fix))).toEqual([]);
});
