import { join } from 'node:path';
import * as z from 'zod/mini';
import { unsafeTools } from '../common/checks.ts';
import { classify, type FailureRule, failure, failureOfExit } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { SERVER_NAME } from '../common/repository.ts';
import { addUsage } from '../common/usage.ts';
import type { Call, Ending, Failure, Machine, Reader, Usage } from '../types.ts';

const RULES: readonly FailureRule[] = [
  ['empty', /No response was returned/],
  ['auth', /No authentication information found/],
  ['model', /to enable this model|effort .* is not supported|model .{0,80} is not available/i],
];

export const toolNames = ({ repository }: Call) => repository?.tools.map(({ name }) => `${SERVER_NAME}-${name}`) ?? [];
export const logFolder = ({ scratch }: Call) => join(scratch, 'logs');

const Response = z.object({
  model: text,
  choices: z.array(z.object({ finish_reason: text, message: lenient(z.object({ refusal: text })) })),
  usage: lenient(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: lenient(z.object({ cached_tokens: count })),
    }),
  ),
});
// Any text of the model's or the prompt's is inside a JSON string there, so it cannot begin a line.
const LOGGED_RESPONSE = /^\S+ \[DEBUG\] \S+ response \(.*\r?\ndata:\r?\n(\{\r?\n(?: .*\r?\n)*\})/gm;

/** The events repeat the model that was asked for, and leave out the tokens and any refusal. The log has them. */
function loggedResponses(call: Call, { listFolder, readFile }: Machine) {
  const folder = logFolder(call);
  return listFolder(folder)
    .flatMap((name) => [...(readFile(join(folder, name)) ?? '').matchAll(LOGGED_RESPONSE)])
    .flatMap(([, json]) => parseJson(json, Response) ?? []);
}

const Fault = z.object({ statusCode: lenient(z.number()), errorType: text, message: text, errorMessage: text });

function failureOf(
  { statusCode, errorType, message, errorMessage }: z.output<typeof Fault>,
  otherwise: Failure['outcome'],
) {
  const words = message ?? errorMessage ?? 'The provider failed.';
  const evidence = [statusCode, errorType, words].filter(Boolean).join(' ');
  return { ...classify(evidence, RULES, otherwise), message: words };
}

const event = <Type extends string, Data extends z.core.$ZodShape>(type: Type | Type[], data: Data) =>
  z.object({ type: z.literal([type].flat() as Type[]), data: z.object(data) });
const Event = z.discriminatedUnion('type', [
  event(['user.message', 'assistant.message_delta', 'assistant.reasoning_delta'], {}),
  event(['session.compaction_start', 'session.truncation'], {}),
  event('model.call_finished', { outcome: text }),
  event('assistant.message', { content: z.string(), model: text, toolRequests: lenient(z.array(z.unknown())) }),
  event('tool.execution_start', { toolCallId: z.string(), toolName: z.string() }),
  event('tool.execution_complete', {
    toolCallId: z.string(),
    success: z.boolean(),
    error: lenient(z.object({ code: text, message: text })),
  }),
  event(['model.call_failure', 'session.error'], Fault.shape),
  z.object({ type: z.literal('result'), exitCode: z.number(), sessionId: text }),
]);

// Copilot has no limit of its own on a model that keeps calling tools that it lacks.
const MOST_STRAY_TURNS = 20;

export function reader(call: Call, machine: Machine): Reader {
  const ours = toolNames(call);
  const toolOfCall = new Map<string, string>();
  let message: { content: string; model?: string } | undefined;
  /** The replies that went into it. */
  let pieces = 0;
  let strayTurns = 0;
  let session: string | undefined;

  function ending(): Ending {
    const responses = loggedResponses(call, machine);
    const [choice] = responses.at(-1)?.choices ?? [];
    if (choice?.message?.refusal || choice?.finish_reason === 'content_filter') {
      return failure('refused', choice.message?.refusal ?? "The provider's content filter blocked the reply.");
    }
    if (!message?.content.trim()) return failure('empty', 'The model ended its turn without an answer.');
    const usages = responses.flatMap(({ usage }): Usage[] => {
      const cachedTokens = usage?.prompt_tokens_details?.cached_tokens;
      return usage ? [{ inputTokens: usage.prompt_tokens, cachedTokens, outputTokens: usage.completion_tokens }] : [];
    });
    return {
      kind: 'answer',
      text: message.content,
      model: responses.at(-1)?.model || message.model,
      usage: usages.reduce(addUsage, {}),
      conversationId: call.conversation && session,
    };
  }

  return {
    event(raw) {
      const next = Event.safeParse(raw).data;
      switch (next?.type) {
        case 'user.message':
          return { kind: 'ready' };
        case 'assistant.reasoning_delta':
          return { kind: 'activity', doing: 'thinking', working: true };
        case 'assistant.message_delta':
          return { kind: 'activity', doing: 'writing', working: true };
        case 'model.call_finished':
          // At the output limit it asks again, and then gives only the last piece.
          if (next.data.outcome === 'success' && ++pieces > 1) return failure('invalid', 'The answer was cut off.');
          return undefined;
        case 'assistant.message':
          pieces = 0;
          message = next.data.toolRequests?.length ? undefined : next.data;
          if (message) return { kind: 'activity', doing: 'writing', working: true };
          return ++strayTurns > MOST_STRAY_TURNS
            ? failure('invalid', 'The model kept calling tools that it lacks.')
            : undefined;
        case 'tool.execution_start':
          toolOfCall.set(next.data.toolCallId, next.data.toolName);
          if (ours.includes(next.data.toolName)) strayTurns = 0;
          return undefined;
        case 'tool.execution_complete': {
          const { toolCallId, success, error } = next.data;
          const tool = toolOfCall.get(toolCallId) ?? '';
          if (success) return unsafeTools([tool], ours);
          const isDenied = ours.includes(tool) && error?.code === 'denied';
          return isDenied
            ? failure('no-tools', `A policy denies it the repository tools. ${error.message}`)
            : undefined;
        }
        case 'session.compaction_start':
        case 'session.truncation':
          // A summary of the material is not the material.
          return failure('invalid', "The conversation has outgrown the model's window.", { tooLarge: true });
        case 'model.call_failure':
          return { kind: 'trouble', failure: failureOf(next.data, 'unavailable') };
        case 'session.error':
          return failureOf(next.data, 'unavailable');
        case 'result':
          // The answer waits for the exit, by when the log is whole.
          session = next.exitCode === 0 ? (next.sessionId ?? '') : undefined;
          return undefined;
        default:
          return undefined;
      }
    },
    end: (exit) => (session === undefined ? failureOfExit(exit, RULES) : ending()),
  };
}
