import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { failureOfEvent, failureOfStatus } from './failures.ts';

/** What a request can do without, the least missed first, and how endpoints name each when they reject it. */
const NAMES = {
  usage: /stream_?options|include_usage/i,
  store: /\bstore\b/i,
  citations: /no_inline_citations|["'`]include\b/i,
  schema: /response.?format|schema|text\.format|structured.output|grammar|json mode|["'`]text["'`]/i,
  effort: /reasoning|thinking|effort/i,
  system: /system.{0,3}(role|message|prompt|instruction)|developer instruction|["'`]system["'`]|roles must alternate/i,
  stream: /\bstream(ing)?\b/i,
};
export type Option = keyof typeof NAMES;
export const OPTIONS = Object.keys(NAMES) as Option[];

const UNSUPPORTED = /unsupported|n[o']t (support|allowed|permitted)|unknown (field|param|name)|unrecognized/i;

/** Which of the options to leave out after this reply, if that may help. One goes at a time, so that few are lost. */
export function rejectedOption(status: number, reply: string, options: readonly Option[], chat: boolean) {
  const fault = status < 300 ? failureOfEvent(parseJson(reply, z.unknown())) : failureOfStatus(status, reply);
  if (!fault || fault.tooLarge) return undefined;
  // llama.cpp and some gateways report a bad parameter as their own failure.
  const isBadRequest = status === 400 || status === 422 || UNSUPPORTED.test(reply);
  const named = options.find((option) => NAMES[option].test(reply));
  if (named && (isBadRequest || (status < 300 && fault.outcome === 'invalid'))) return named;
  if (!isBadRequest || fault.outcome !== 'invalid') return undefined;
  // No name, so we guess. Without `store` the Responses API keeps the request, which is too much to risk on a guess.
  return options.find((option) => !['system', 'stream'].includes(option) && (chat || option !== 'store'));
}
