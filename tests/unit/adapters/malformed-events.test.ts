import { reviewerNamed, reviewers } from '@adv-review/adapters';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endingOf } from './described-machine.ts';

const KINDS = `available_commands text usage tool_call tool_call_update error end session message_update message_end
  tool_execution_start auto_retry_start agent_settled init step_update result response.completed response.failed
  thread.started item.completed turn.completed turn.failed system assistant user rate_limit_event`;
const FIELDS = 'message data tools usage result init step_update response choices args rawOutput stopReason item error';
const oneOf = (words: string) => fc.constantFrom(...words.split(/\s+/));
const events = fc.tuple(oneOf(KINDS), fc.dictionary(oneOf(FIELDS), fc.jsonValue({ maxDepth: 2 })));

test.each(reviewers.map(({ name }) => name))(
  '%s neither throws nor finds an answer in malformed events',
  async (name) => {
    const reviewer = reviewerNamed(name);
    const property = fc.property(fc.array(events), (list) => {
      const shaped = list.map(([type, fields]) => ({ type, event: type, ...fields }));
      expect(endingOf(reviewer, shaped, { model: { id: null, vendor: 'unknown' } }).kind).toBe('failure');
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  },
);
