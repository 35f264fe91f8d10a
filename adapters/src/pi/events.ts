import * as z from 'zod/mini';
import { classify, type FailureRule, failure, failureOfExit } from '../common/failures.ts';
import { count, lenient, text } from '../common/lenient.ts';
import type { Call, Ending, Exit, Failure, Reader, Usage } from '../types.ts';

const RULES: readonly FailureRule[] = [
  ['unsafe', /Failed to load extension|Unknown option.*--(guarded|launch-checked)|wrapper sets Pi up/],
  // Anthropic bills a login in Pi to this, and answers 400 once it is spent.
  ['quota', /extra usage/i],
  ['model', /ambiguous across providers/],
  ['model', /(no|not have|n't have) access to (the |this )?model|model.{0,80}not (available|enabled|included)/i],
  ['auth', /No models available/],
  ['unavailable', /^terminated|UND_ERR_|fetch failed|stream ended (before|without)/i],
];

function failureOf(message: string): Failure {
  // How Pi words the end of a subscription's limit.
  const minutes = message.match(/try again in ~?(\d+) min/i)?.[1];
  return { ...classify(message, RULES), ...(minutes && { resetAt: Date.now() + Number(minutes) * 60_000 }) };
}

function failureOfEnd(exit: Exit): Failure {
  const fault = failureOfExit(exit, RULES);
  const fix = "List the variables that the wrapper's extensions read in passEnv.";
  return fault.message.includes('wrapper sets Pi up') ? { ...fault, fix } : fault;
}

const Message = z.object({
  content: z.array(z.object({ type: z.string(), text, name: text, arguments: z.optional(z.unknown()) })),
  stopReason: z.string(),
  errorMessage: text,
  model: text,
  responseModel: text,
  usage: lenient(
    z.object({
      input: count,
      output: count,
      cacheRead: count,
      cacheWrite: count,
      cost: lenient(z.object({ total: count })),
    }),
  ),
});
const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('session'), id: z.string() }),
  z.object({ type: z.literal('message_update'), assistantMessageEvent: z.object({ type: z.string() }) }),
  z.object({ type: z.literal('message_end'), message: z.looseObject({ role: z.literal('assistant') }) }),
  z.object({ type: z.literal('auto_retry_start'), errorMessage: z.string() }),
  z.object({ type: z.literal('agent_settled') }),
]);
type Message = z.output<typeof Message>;

function usageOf(messages: readonly Message[]): Usage {
  const sum = (pick: (usage: NonNullable<Message['usage']>) => number) =>
    messages.reduce((total, { usage }) => total + (usage ? pick(usage) : 0), 0);
  return {
    inputTokens: sum((usage) => usage.input + usage.cacheRead + usage.cacheWrite),
    cachedTokens: sum((usage) => usage.cacheRead),
    outputTokens: sum((usage) => usage.output),
    // Pi reports 0 for a model whose price it does not know.
    costUsd: sum((usage) => usage.cost?.total ?? 0) || undefined,
  };
}

function answerIn({ content, stopReason }: Message): string | undefined {
  if (stopReason === 'stop') return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  const submitted = content.findLast((part) => part.type === 'toolCall' && part.name === 'submit');
  return stopReason === 'toolUse' && submitted ? JSON.stringify(submitted.arguments) : undefined;
}

export function reader(call: Call): Reader {
  const messages: Message[] = [];
  let session: string | undefined;

  // Pi exits 0 whatever the provider said: only the last message tells.
  function ending(): Ending {
    const last = messages.at(-1);
    if (!last) return failure('empty', 'It ended without an answer.');
    if (last.stopReason === 'error') return failureOf(last.errorMessage ?? 'The provider sent an error.');
    const answer = answerIn(last);
    if (answer === undefined) return failure('invalid', `The turn stopped early: ${last.stopReason}.`);
    if (!answer.trim()) return failure('empty', 'The model ended its turn without an answer.');
    const model = last.responseModel ?? last.model;
    return {
      kind: 'answer',
      text: answer,
      model,
      usage: usageOf(messages),
      conversationId: call.conversation && session,
    };
  }

  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      switch (event?.type) {
        case 'session':
          session = event.id;
          return { kind: 'ready' };
        case 'message_update': {
          const thinking = event.assistantMessageEvent.type.startsWith('thinking');
          return { kind: 'activity', doing: thinking ? 'thinking' : 'writing', working: true };
        }
        case 'message_end':
          // One that cannot be read must not leave an earlier message standing as the last.
          messages.push(Message.safeParse(event.message).data ?? { content: [], stopReason: 'unreadable' });
          return undefined;
        case 'auto_retry_start':
          return { kind: 'trouble', failure: failureOf(event.errorMessage) };
        case 'agent_settled':
          return ending();
      }
    },
    end: failureOfEnd,
  };
}
