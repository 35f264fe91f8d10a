import * as z from 'zod/mini';
import { unsafeTools } from '../common/checks.ts';
import { undefuse } from '../common/defuse.ts';
import { classify, type FailureRule, failure, failureOfExit, lostConversation } from '../common/failures.ts';
import { count, lenient, text } from '../common/lenient.ts';
import type { Call, Ending, Failure, Reader } from '../types.ts';

export const RULES: readonly FailureRule[] = [
  // The message goes on to list the models, in words that other rules could match.
  ['model', /invalid model selection/i],
  ['auth', /log back in|please (log|sign) in|UNAUTHENTICATED|PERMISSION_DENIED/i],
  ['rate-limit', /^(?![\s\S]*(quota|credits))[\s\S]*RESOURCE_EXHAUSTED/i],
  ['refused', /PROHIBITED_CONTENT|blocked (by|for|due to) safety/i],
];

export const AGENT = 'adv-review';

// No agent can be rid of `manage_task`. It only follows background commands, which ours cannot start.
const ALLOWED_TOOLS = ['finish', 'manage_task'];

const Init = z.object({
  event: z.literal('init'),
  conversation_id: text,
  init: lenient(z.object({ model: text, agent: text })),
});
const Step = z.object({
  step_type: text,
  tool_name: text,
  tool_info: lenient(z.object({ name: text })),
  subagent_info: z.optional(z.unknown()),
});
const Result = z.object({
  status: z.string(),
  response: text,
  error: text,
  finished_reason: text,
  structured_output: z.optional(z.unknown()),
  denied_actions: lenient(z.array(z.unknown())),
  usage: lenient(z.object({ input_tokens: count, output_tokens: count, cache_read_tokens: count })),
});
const Event = z.discriminatedUnion('event', [
  Init,
  z.object({ event: z.literal('step_update'), step_update: Step }),
  z.object({ event: z.literal('result'), result: Result }),
]);

/** `init.tools` lists every tool of the build, whatever the agent has, so only the agent's name tells. */
function otherAgent(start: z.output<typeof Init> | undefined): Failure | undefined {
  const agent = start?.init?.agent;
  if (agent === AGENT) return undefined;
  return failure('unsafe', `It ran ${agent ? `the agent ${agent}` : 'its default agent'}, and not ours without tools.`);
}

export function reader({ conversation }: Call): Reader {
  let start: z.output<typeof Init> | undefined;

  function ending(result: z.output<typeof Result>): Ending {
    const { status, error, finished_reason: early, structured_output: structured, usage } = result;
    if (early === 'print_timeout') return failure('timeout', error || 'It ran out of time.');
    if (status !== 'SUCCESS' || early) return classify(error || `It ended early: ${early ?? status}.`, RULES);
    const unsafe = otherAgent(start);
    if (unsafe) return unsafe;
    const answer = structured ? JSON.stringify(structured) : result.response;
    if (!answer?.trim()) {
      const denied = result.denied_actions?.length ? ` Denied: ${JSON.stringify(result.denied_actions)}` : '';
      return failure('empty', `It reported success without an answer.${denied}`);
    }
    return {
      kind: 'answer',
      text: undefuse(answer),
      model: start?.init?.model,
      conversationId: conversation && start?.conversation_id,
      usage: usage && {
        inputTokens: usage.input_tokens,
        cachedTokens: usage.cache_read_tokens,
        outputTokens: usage.output_tokens,
      },
    };
  }

  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      switch (event?.event) {
        case 'init':
          // An empty id comes with a failure to reach the service, which the result explains.
          if (!event.conversation_id) return undefined;
          start = event;
          // Given an id that it does not know, `agy` only warns, and begins a new conversation.
          if (conversation?.resume && conversation.resume !== event.conversation_id) {
            return lostConversation('Antigravity no longer has this conversation.');
          }
          return otherAgent(event);
        case 'step_update': {
          const { step_type, tool_name, tool_info, subagent_info } = event.step_update;
          // Some versions name our agent even when they have fallen back to their own.
          const tool = subagent_info ? 'invoke_subagent' : tool_name || tool_info?.name;
          const unsafe = tool ? unsafeTools([tool], ALLOWED_TOOLS) : undefined;
          const working = step_type === 'agent_response';
          return unsafe ?? { kind: 'activity', doing: working ? 'writing' : 'thinking', working };
        }
        case 'result':
          return ending(event.result);
      }
    },
    end: (exit) => failureOfExit(exit, RULES),
  };
}
