import * as z from 'zod/mini';
import { unsafeTools } from '../common/checks.ts';
import { classify, type FailureRule, failure, failureOfExit, lostConversation } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { SERVER_NAME } from '../common/repository.ts';
import type { Call, Exit, Failure, Reader, Signal } from '../types.ts';

const RULES: readonly FailureRule[] = [
  ['unsafe', /adv-review stopped a call/],
  ['quota', /Free usage exceeded/i],
  ['auth', /ProviderAuthError|API key is missing|token refresh failed/i],
  ['invalid', /ContextOverflowError|MessageOutputLengthError/],
];

const Fault = z.object({
  name: text,
  data: z.catch(z.object({ message: text, statusCode: lenient(z.number()), responseBody: text, ref: text }), {}),
});

function failureOfFault({ name, data }: z.output<typeof Fault>): Failure {
  const message = data.message ?? name ?? 'It reported an error.';
  const evidence = [data.statusCode, name, message, data.responseBody].filter(Boolean).join(' ');
  return failure(classify(evidence, RULES).outcome, message);
}

/** A retry comes without the status, but OpenCode retries only what it takes for a passing fault. */
function failureOfRetry(message: string, nextTry: number | undefined): Failure {
  const { outcome } = classify(message, RULES, 'unavailable');
  const toldToWait = (outcome === 'quota' || outcome === 'rate-limit') && nextTry && nextTry > Date.now() + 60_000;
  return failure(outcome, message, toldToWait ? { resetAt: nextTry } : {});
}

/** Faults that come before the call are explained only in the log, on stderr. */
function failureAtExit(exit: Exit): Failure {
  if (/Session not found/.test(exit.stderr)) {
    return lostConversation('OpenCode no longer has this conversation.');
  }
  const logged = parseJson(exit.stderr.match(/ ref=\S+ error=("(?:[^"\\]|\\.)*")/)?.[1], z.string());
  if (!logged) return failureOfExit(exit, RULES);
  // It suggests the very model that was asked for when the provider has neither a login nor a key.
  const provider = logged.match(/Model not found: ([^/]+)\/(\S+)\. Did you mean: (?:\S+, )*\2[,?]/)?.[1];
  return provider ? failure('auth', `OpenCode has no login or key for ${provider}.`) : classify(logged, RULES);
}

const Step = z.object({
  reason: z.string(),
  cost: count,
  tokens: lenient(
    z.object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) }),
  ),
});
const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step_start') }),
  z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) }),
  z.object({ type: z.literal('tool_use'), part: z.object({ tool: z.string(), state: z.object({ status: text }) }) }),
  z.object({ type: z.literal('step_finish'), sessionID: text, part: Step }),
  z.object({ type: z.literal('error'), error: z.catch(Fault, { data: {} }) }),
  // The rest come from plugin.mjs.
  z.object({ type: z.literal('guarded') }),
  z.object({ type: z.literal('answering'), model: z.string() }),
  z.object({ type: z.literal('progress'), thinking: z.boolean() }),
  z.object({ type: z.literal('retry'), message: z.string(), next: lenient(z.number()) }),
]);
type Step = z.output<typeof Step>;

// OpenCode asks again at once, and without end, while the model calls tools that it does not have.
const MOST_STEPS = 3;

export function reader(call: Call): Reader {
  const usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 };
  const ours = call.repository?.tools.map(({ name }) => `${SERVER_NAME}_${name}`) ?? [];
  let texts: string[] = [];
  let model: string | undefined;
  /** Since the model last called a tool of ours. */
  let steps = 0;
  let guarded = false;
  let retried = false;

  function finish({ reason, cost, tokens }: Step, session: string | undefined): Signal | undefined {
    usage.costUsd += cost;
    if (tokens) {
      usage.inputTokens += tokens.input + tokens.cache.read + tokens.cache.write;
      usage.cachedTokens += tokens.cache.read;
      usage.outputTokens += tokens.output + tokens.reasoning;
    }
    if (reason === 'content-filter') return failure('refused', "The provider's content filter blocked the reply.");
    // OpenCode would have the model carry on, and the last message would be only the tail of a review.
    if (reason === 'unknown') return failure('unavailable', 'The reply broke off before its end.');
    if (reason === 'tool-calls' && ++steps < MOST_STEPS) return undefined;
    if (reason !== 'stop') return failure('invalid', `The turn stopped early: ${reason}.`);
    const answer = texts.join('\n');
    if (!answer.trim()) return failure('empty', 'The model ended its turn without an answer.');
    // It reports 0 for a subscription, and for a model whose price it does not know.
    const costUsd = usage.costUsd || undefined;
    return {
      kind: 'answer',
      text: answer,
      model,
      usage: { ...usage, costUsd },
      conversationId: call.conversation && session,
    };
  }

  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      switch (event?.type) {
        case 'guarded':
          if (guarded) return undefined;
          guarded = true;
          return { kind: 'ready' };
        case 'answering':
          model = event.model;
          return undefined;
        case 'step_start':
          texts = [];
          return guarded ? undefined : failure('unsafe', 'It did not load the plugin that holds it to our limits.');
        case 'progress':
          // A retry begins the reply anew, so there is no work to wait for. After one, this is the sign of recovery.
          return { kind: 'activity', doing: event.thinking ? 'thinking' : 'writing', working: retried };
        case 'text':
          texts.push(event.part.text);
          return undefined;
        case 'tool_use':
          if (ours.includes(event.part.tool)) steps = -1;
          return event.part.state.status === 'completed' ? unsafeTools([event.part.tool], ours) : undefined;
        case 'retry':
          retried = true;
          return { kind: 'trouble', failure: failureOfRetry(event.message, event.next) };
        case 'step_finish':
          return finish(event.part, event.sessionID);
        case 'error':
          // One with a `ref` only points to the log.
          return event.error.data.ref ? undefined : failureOfFault(event.error);
      }
    },
    end: failureAtExit,
  };
}
