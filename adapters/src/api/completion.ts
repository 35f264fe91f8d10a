import * as z from 'zod/mini';
import { failure } from '../common/failures.ts';
import { lenient } from '../common/lenient.ts';
import { sourcesOf } from '../common/links.ts';
import type { Call, Ending, Source, Usage } from '../types.ts';
import { withoutReasoning } from './reasoning.ts';

// No model's window is smaller, so a lower count is a gateway's guess.
const SMALLEST_WINDOW = 1000;
const TICKS_PER_DOLLAR = 1e10;

/** What either protocol says about a finished reply. */
export interface Completion {
  stop: 'done' | 'refused' | 'early';
  /** The endpoint's word for why it stopped. */
  reason: string;
  text: string;
  model?: string;
  usage?: Usage;
  sources?: Source[];
}

/** Whether a typed part of a message belongs to the answer, unlike `thinking` or `reasoning_text`. */
export const isAnswerPart = ({ type = 'text', thought }: { type?: string; thought?: unknown }) =>
  !thought && /^(text|output_text|refusal)$/.test(type);

/** OpenRouter reports dollars, and xAI ticks. */
export const costFields = { cost: lenient(z.number()), cost_in_usd_ticks: lenient(z.number()) };

export function costOf({ cost, cost_in_usd_ticks: ticks }: { cost?: number; cost_in_usd_ticks?: number }) {
  return cost ?? (ticks === undefined ? undefined : ticks / TICKS_PER_DOLLAR);
}

/** Ollama fits a long prompt to its window without a word. Every word costs a token or more, so the count tells. */
function wasCut(prompt: string, tokensRead = 0): boolean {
  return tokensRead >= SMALLEST_WINDOW && tokensRead < 0.9 * (prompt.match(/[\p{L}\p{N}]+/gu)?.length ?? 0);
}

export function endingOf({ stop, reason, text, model, usage, sources = [] }: Completion, call: Call): Ending {
  const answer = withoutReasoning(text, Boolean(call.schema));
  if (stop === 'refused') return failure('refused', answer || `The provider withheld the answer: ${reason}.`);
  if (stop === 'early') return failure('invalid', `The answer stopped early: ${reason}.`);
  if (wasCut(call.prompt, usage?.inputTokens)) {
    return failure('unread', `The endpoint cut the prompt to ${usage?.inputTokens} tokens.`, {
      fix: 'Give the model a larger context window (for Ollama, set OLLAMA_CONTEXT_LENGTH), or send less at once.',
      tooLarge: true,
    });
  }
  if (!answer.trim()) return failure('empty', 'The model ended its turn without an answer.');
  return { kind: 'answer', text: answer, model, usage, sources: call.search && sourcesOf(sources, answer) };
}
