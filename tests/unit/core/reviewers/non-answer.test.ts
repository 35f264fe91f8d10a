import { failureInReply, writtenCallIn } from '@adv-review/core/reviewers/dispatch/non-answer';
import { expect, test } from 'vitest';

test.for([
  ['I’m sorry, but I can’t help with that request.', 'refused'],
  ['I could not open the patch.', 'unread'],
  ["I don't see any code to review.", 'unread'],
  ['API Error: 529 Overloaded', 'unavailable'],
  ['{"error": {"message": "You exceeded your current quota"}}', 'quota'],
  ['Error: something went wrong', 'invalid'],
  ["I can't review this because no diff was included.", 'unread'],
  ['No diff was provided. Please paste the changes.', 'unread'],
  ["I'm sorry, but I can't provide that.", 'refused'],
  ["You've reached your usage limit. Try again later.", 'quota'],
  ['<html><body>502 Bad Gateway</body></html>', 'invalid'],
  ["I'll start by reading the repository.", 'unread'],
  ["I'll start with the verdict. No-ship: the rows are lost.", undefined],
  ['No changes are needed. Ship.', undefined],
  ['Ship.', undefined],
  ['Error handling is missing in save(). No-ship.', undefined],
  ["I can't find any problems. Ship.", undefined],
  ["I can't see the code that calls this, but it looks right. Ship.", undefined],
  ['No-ship: a 429 rate limit is never retried.', undefined],
])('the reply %j is %s', ([reply, outcome]) => {
  expect(failureInReply(reply)?.outcome).toBe(outcome);
});

test.for([
  ['<tool_call>\n{"name": "read", "arguments": {"path": "a"}}\n</tool_call>', 'no-tools'],
  ['I need the caller.\n```json\n{\n  "name": "search",\n  "arguments": {"pattern": "a"}\n}\n```', 'no-tools'],
  ['[TOOL_CALLS]read[ARGS]{"path": "a"}', 'no-tools'],
  ['<function=repo_read>\n<parameter=path>a</parameter>\n</function>', 'no-tools'],
  ['<|python_tag|>{"name": "read", "parameters": {"path": "a"}}', 'no-tools'],
  ['{"name": "refund", "arguments": {"amount": 1}}', undefined],
  ['It drops this:\n<tool_call>{"name": "read"}</tool_call>\nNo-ship.', undefined],
  [JSON.stringify({ summary: 'It drops\n<function=read>' }, null, 2), undefined],
])('with tools, the reply %j is %s', ([reply, outcome]) => {
  expect(writtenCallIn(reply, [{ name: 'read' }, { name: 'search' }])?.outcome).toBe(outcome);
});
