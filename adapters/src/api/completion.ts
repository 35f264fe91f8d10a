// What the two protocols have in common.
import * as z from 'zod/mini';
import { lenient } from '../common/lenient.ts';
import type { Failure, Signal, Source, Usage } from '../types.ts';

const TICKS_PER_DOLLAR = 1e10;

/** What either protocol says about a finished reply. */
export interface Completion {
  kind: 'completion';
  stop: 'done' | 'refused' | 'early';
  /** The endpoint's word for why it stopped. */
  reason: string;
  text: string;
  model?: string;
  usage?: Usage;
  sources?: Source[];
  /** The functions that it asks for. `input` is JSON, if the model got it right. */
  calls: { name: string; input: string }[];
  /** The reply and a result for each call, as the next request must repeat them. */
  messagesWith(results: readonly string[]): object[];
}

/** Follows one reply. */
export type ReplyReader = (event: unknown) => Completion | Failure | Extract<Signal, { kind: 'activity' }> | undefined;

/** Whether a typed part of a message belongs to the answer, unlike `thinking` or `reasoning_text`. */
export const isAnswerPart = ({ type = 'text', thought }: { type?: string; thought?: unknown }) =>
  !thought && /^(text|output_text|refusal)$/.test(type);

/** OpenRouter reports dollars, and xAI ticks. */
export const costFields = { cost: lenient(z.number()), cost_in_usd_ticks: lenient(z.number()) };

export function costOf({ cost, cost_in_usd_ticks: ticks }: { cost?: number; cost_in_usd_ticks?: number }) {
  return cost ?? (ticks === undefined ? undefined : ticks / TICKS_PER_DOLLAR);
}
