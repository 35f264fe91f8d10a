import * as z from 'zod/mini';
import { failure } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { sourcesOf } from '../common/links.ts';
import { addUsage } from '../common/usage.ts';
import type { Call, Ending, Failure, FunctionCalls, Reader, Usage } from '../types.ts';
import { chatReader } from './chat.ts';
import type { Completion, ReplyReader } from './completion.ts';
import { failureOfEnd, failureOfEvent, rejectsTools } from './failures.ts';
import { withoutReasoning } from './reasoning.ts';
import { responsesReader } from './responses.ts';

// No model's window is smaller, so a lower count is a gateway's guess.
const SMALLEST_WINDOW = 1000;

const wordsIn = (text: string) => text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0;

/** Ollama fits a long prompt to its window without a word. Every word costs a token or more, so the count tells. */
const wasCut = (wordsSent: number, tokensRead = 0) => tokensRead >= SMALLEST_WINDOW && tokensRead < 0.9 * wordsSent;

const namesTools = ({ outcome, message }: Failure) =>
  ['invalid', 'model', 'unavailable'].includes(outcome) && rejectsTools(message);

/** Neither protocol's events mean anything in the other, so one reader follows both. */
function replyReader(turn: number): ReplyReader {
  const [responses, chat] = [responsesReader(), chatReader(turn)];
  return (event) => failureOfEvent(event) ?? responses(event) ?? chat(event);
}

/** Follows all the requests of one call. */
export function reader(call: Call): Reader {
  let turn = 0;
  let readReply = replyReader(turn);
  let wordsSent = wordsIn(call.prompt);
  let usage: Usage | undefined;

  /** A call that may have failed because of the tools can be made again without them. */
  function failed(fault: Failure, mayBeTools: boolean): Failure {
    if (call.repository && (fault.tooLarge ? turn > 0 : mayBeTools)) {
      const cause = fault.tooLarge ? 'What it read did not fit its window' : 'The endpoint did not take the tools';
      return failure('no-tools', `${cause}. ${fault.message}`, { usage });
    }
    return usage ? { ...fault, usage } : fault;
  }

  function nextTurn({ calls, messagesWith }: Completion): FunctionCalls {
    readReply = replyReader(++turn);
    return {
      kind: 'calls',
      // The tool tells the model what is wrong with an input that is not JSON.
      calls: calls.map(({ name, input }) => ({ name, input: parseJson(input, z.unknown()) ?? input })),
      messagesWith(results) {
        wordsSent += wordsIn(results.join(' '));
        return messagesWith(results);
      },
    };
  }

  function onCompletion(completion: Completion): Ending | FunctionCalls {
    const { stop, reason, text, model, sources = [] } = completion;
    const tokensRead = completion.usage?.inputTokens;
    if (completion.usage) usage = addUsage(usage ?? {}, completion.usage);
    const answer = withoutReasoning(text, Boolean(call.schema));
    if (stop === 'refused') return failure('refused', answer || `The provider withheld the answer: ${reason}.`);
    if (stop === 'early') return failure('invalid', `The answer stopped early: ${reason}.`);
    if (wasCut(wordsSent, tokensRead)) {
      return failure('unread', `The endpoint cut the prompt to ${tokensRead} tokens.`, {
        fix: 'Give the model a larger context window (for Ollama, set OLLAMA_CONTEXT_LENGTH), or send less at once.',
        tooLarge: true,
      });
    }
    if (completion.calls.length > 0) return nextTurn(completion);
    if (/^tool/.test(reason)) return failure('invalid', 'The reply asks for a tool, and names none.');
    if (!answer.trim()) return failure('empty', 'The model ended its turn without an answer.');
    return { kind: 'answer', text: answer, model, usage, sources: call.search && sourcesOf(sources, answer) };
  }

  function event(raw: unknown) {
    const read = readReply(raw);
    const signal = read?.kind === 'completion' ? onCompletion(read) : read;
    return signal?.kind === 'failure' ? failed(signal, read === signal && namesTools(signal)) : signal;
  }

  return {
    event,
    end(exit) {
      // A connection may break between the finish reason and the usage.
      const last = exit.exitCode ? undefined : event(undefined);
      if (last?.kind === 'answer' || last?.kind === 'failure') return last;
      const fault = failureOfEnd(exit);
      return failed(
        fault,
        namesTools(fault) || (fault.outcome === 'invalid' && [400, 422].includes(exit.exitCode ?? 0)),
      );
    },
  };
}
