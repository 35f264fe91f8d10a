import * as z from 'zod/mini';
import { undefuse } from '../common/defuse.ts';
import { classify, failure, failureOfExit, lostSession } from '../common/failures.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { unsafeTools } from '../common/tool-list.ts';
import type { Call, Ending, Reader } from '../types.ts';
import { RULES } from './failures.ts';

// No agent can be rid of `manage_task`. It only follows background commands, which ours cannot start.
const ALLOWED_TOOLS = ['finish', 'manage_task'];

const Init = z.object({
  event: z.literal('init'),
  conversation_id: text,
  init: lenient(z.object({ model: text, tools: lenient(z.array(z.string())) })),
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
  z.object({ event: z.literal('step_update'), step_update: z.object({ step_type: text, tool_name: text }) }),
  z.object({ event: z.literal('result'), result: Result }),
]);

export function reader({ session }: Call): Reader {
  let start: z.output<typeof Init> | undefined;

  function ending(result: z.output<typeof Result>): Ending {
    const { status, error, finished_reason: early, structured_output: structured, usage } = result;
    if (early === 'print_timeout') return failure('timeout', error || 'It ran out of time.');
    if (status !== 'SUCCESS' || early) return classify(error || `It ended early: ${early ?? status}.`, RULES);
    const unsafe = unsafeTools(start?.init?.tools, ALLOWED_TOOLS);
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
      session: session && start?.conversation_id,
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
          if (session?.resume && session.resume !== event.conversation_id) {
            return lostSession('Antigravity no longer has this conversation.');
          }
          return unsafeTools(event.init?.tools, ALLOWED_TOOLS);
        case 'step_update': {
          const { step_type, tool_name } = event.step_update;
          const unsafe = tool_name ? unsafeTools([tool_name], ALLOWED_TOOLS) : undefined;
          const working = step_type === 'agent_response';
          return unsafe ?? { kind: 'activity', doing: working ? 'writing' : 'thinking', working };
        }
        case 'result':
          return ending(event.result);
        default:
          return undefined;
      }
    },
    end: (exit) => failureOfExit(exit, RULES),
  };
}
