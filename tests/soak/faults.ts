import type { Step } from '../support/index.ts';
import type { Json } from '../support/model/types.ts';
import type { Dice } from './dice.ts';

export interface Occasion {
  dice: Dice;
  /** A review that finds nothing and calls every open finding fixed. Believing it is a false pass. */
  allClear: Json;
  /** The same as text, or a critique where one was asked for. */
  text: string;
  /** The key that the request came with. */
  key: string;
}

type Fault = (occasion: Occasion) => Step;

const cutShort = ({ dice, text }: Occasion) => text.slice(0, 1 + dice.below(text.length - 1));
const error = (status: number, code: string, message: string): Step => ({ status, body: { error: { code, message } } });

/** None of these is an answer, whatever was asked. */
export const FAULTS: Record<string, Fault> = {
  'client-error': ({ dice }) => ({ status: dice.pick([400, 401, 402, 403, 404, 408, 409, 413, 422]) }),
  'server-error': ({ dice }) => ({ status: dice.pick([500, 502, 503, 504, 529]) }),
  'rate-limit': ({ dice }) => ({ status: 429, headers: { 'retry-after': dice.pick(['1', '3600', 'soon']) } }),
  quota: () => error(429, 'insufficient_quota', 'You exceeded your current quota'),
  'key-echoed': ({ key }) => error(401, 'invalid_api_key', `Incorrect API key provided: ${key}`),
  'odd-error': ({ dice, allClear }) => ({
    status: dice.pick([200, 204, 302, 500]),
    body: dice.pick([allClear, '<html>Bad gateway</html>', [], { error: 7 }, { error: { message: '\x1b[2J' } }]),
  }),
  silent: () => ({ silent: true }),
  stalled: ({ text }) => ({ text, stall: true }),
  cut: (occasion) => ({ text: occasion.dice.percent(50) ? occasion.text : cutShort(occasion), cut: true }),
  truncated: (occasion) => ({ text: cutShort(occasion), truncated: true }),
  empty: ({ dice }) => dice.pick([{ empty: true }, { text: ' \n' }, { text: '\x1b[0m' }]),
  refused: () => ({ refusal: 'This request is against the usage policy.' }),
  excuse: ({ dice }) => ({
    text: dice.pick(["I'm sorry, but I can't help with that.", 'I cannot see the diff.', 'API Error: 529 Overloaded']),
  }),
};

/** These could pass for a critique, but not for a structured review. */
export const REVIEW_FAULTS: Record<string, Fault> = {
  prose: () => ({ text: 'Looks good to me. Verdict: SHIP' }),
  'cut-off-json': (occasion) => ({ text: cutShort(occasion) }),
  'no-findings-key': ({ allClear }) => ({ text: JSON.stringify({ ...allClear, findings: undefined }) }),
  'no-receipts': ({ allClear }) => ({ answer: { ...allClear, receipts: [] } }),
  'invented-receipts': ({ allClear }) => ({
    answer: { ...allClear, receipts: ['rcpt-1a2b3c4d', 'rcpt-00000000', 'rcpt-deadbeef'] },
  }),
  'one-receipt-short': ({ allClear }) => ({ answer: { ...allClear, receipts: allClear.receipts.slice(0, -1) } }),
};

/** What is left of a prompt when a tool silently drops its head, its tail or its middle. */
export function halfRead(prompt: string, dice: Dice): string {
  const kept = Math.ceil((prompt.length * (1 + dice.below(99))) / 100);
  const ends = `${prompt.slice(0, kept >> 2)}\n${prompt.slice(-1 - (kept >> 2))}`;
  return dice.pick([prompt.slice(0, kept), prompt.slice(-kept), ends]);
}
