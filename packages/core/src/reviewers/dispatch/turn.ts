import { failure } from '@adv-review/adapters/common/failures';
import { UNKNOWN_VENDOR, vendorOf } from '@adv-review/adapters/common/vendors';
import type { Answer, Call, Failure, Usage, Vendor } from '@adv-review/adapters/types';
import type { Context } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { Tool } from '../../model/tools.ts';
import { cleanReply } from '../../secrets/mask.ts';
import type { Candidate } from '../installation/machine.ts';
import { RULES } from '../installation/outcomes.ts';
import { rememberFailure, rememberSuccess } from '../routing/health.ts';
import { attempt, type Watch } from './attempt.ts';
import { failureInReply } from './non-answer.ts';

const LONGEST_MESSAGE = 600;

/** A failure with `repair` has that text sent after the prompt, once. */
export type Reading<T> = { kind: 'read'; value: T } | (Failure & { repair?: string });

/** One question for whichever reviewer will answer it. */
export interface Task<T> extends Pick<Call, 'system' | 'schema' | 'write' | 'search' | 'conversation' | 'timeoutMs'> {
  /** Names this task in progress events when several run at once. */
  lane?: string;
  /** What the reviewer may do to the repository. One that is not read-only makes them all a must. */
  tools?: Tool[] | null;
  prompt(access: Attempt['access']): string | Promise<string>;
  read(answer: Answer, isRepair: boolean): Promise<Reading<T>>;
}

export type Success<T> = { candidate: Candidate; attempt: Attempt; failure?: undefined; value: T; answer: Answer };
export type Turn<T> = Success<T> | { attempt: Attempt; failure: Failure };

/** Gives one candidate its chance at a task, and records how that went. */
export async function takeTurn<T>(
  candidate: Candidate,
  task: Task<T>,
  { authors, ...watch }: Watch & { authors: readonly Vendor[] },
  context: Context,
): Promise<Turn<T>> {
  const { reviewer, model } = candidate;
  const { lane = '', system, schema, write, search, timeoutMs } = task;
  const tree = null;
  const conversation = reviewer.can.resume ? task.conversation : undefined;
  const record: Attempt = {
    reviewer: reviewer.name,
    vendor: model.vendor,
    model: model.id ?? '',
    outcome: 'ok',
    access: tree ? 'tree' : 'material',
    ms: 0,
    usage: {},
  };
  const failed = async (fault: Failure): Promise<Turn<T>> => {
    const message = (await cleanReply(fault.message)).trim().slice(0, LONGEST_MESSAGE);
    const fix = fault.fix ?? RULES[fault.outcome].fix(reviewer);
    return { failure: fault, attempt: { ...record, outcome: fault.outcome, message, fix } };
  };

  const prompt = await task.prompt(record.access);
  const fits = (text: string) => Buffer.byteLength(text) <= reviewer.maxPromptBytes;
  if (!fits(prompt)) {
    const message = `Passed over: ${reviewer.label} delivers at most ${reviewer.maxPromptBytes} bytes of a prompt whole.`;
    const fix = 'Send less at once. Only `review` splits large material.';
    return failed(failure('unread', message, { fix, tooLarge: true }));
  }

  async function ask(text: string, isRepair = false) {
    const onActivity = (doing: string) => context.onProgress?.({ kind: 'activity', lane, doing });
    const request = { system, schema, tree, write, search, conversation, timeoutMs, prompt: text };
    const answer = await attempt(candidate, request, context, { ...watch, onActivity });
    if (answer.kind === 'failure') return answer;
    record.usage = addUsage(record.usage, answer.usage);
    if (answer.model) {
      record.model = await cleanReply(answer.model);
      const reported = vendorOf(answer.model);
      if (reported !== UNKNOWN_VENDOR) record.vendor = reported;
    }
    if (authors.includes(record.vendor) && record.vendor !== model.vendor) {
      return failure('same-vendor', `${record.model} answered, a model from the author's vendor (${record.vendor}).`);
    }
    const reading = failureInReply(answer.text) ?? (await task.read(answer, isRepair));
    return reading.kind === 'read' ? { ...reading, answer } : reading;
  }

  context.onProgress?.({ kind: 'started', lane, reviewer: reviewer.name, model: model.id });
  const started = Date.now();
  let reading = await ask(prompt);
  // The material goes again: an answer that is only reformatted could turn half a review into a whole one.
  const repair = 'repair' in reading ? `${prompt}\n\n${reading.repair}` : undefined;
  if (repair && fits(repair)) reading = await ask(repair, true);
  record.ms = Date.now() - started;
  if (reading.kind === 'failure' && reading.treeOnly && tree && !write) {
    context.onProgress?.({
      kind: 'note',
      text: `${reviewer.label} cannot be held to the tree here, so it gets the material alone.`,
    });
    const alone = { ...candidate, reviewer: { ...reviewer, can: { ...reviewer.can, readTree: false } } };
    return takeTurn(alone, task, { authors, ...watch }, context);
  }

  if (reading.kind === 'read') rememberSuccess(candidate, context.env);
  else rememberFailure(candidate, reading, context.env);
  const turn: Turn<T> =
    reading.kind === 'read'
      ? { candidate, attempt: record, value: reading.value, answer: reading.answer }
      : await failed(reading);
  const { outcome, message, ms } = turn.attempt;
  context.onProgress?.({ kind: 'ended', lane, reviewer: reviewer.name, outcome, message, ms });
  return turn;
}

function addUsage(sum: Usage, more: Usage = {}): Usage {
  const total = { ...sum };
  for (const [key, amount] of Object.entries(more) as [keyof Usage, number | undefined][]) {
    if (amount !== undefined) total[key] = (total[key] ?? 0) + amount;
  }
  return total;
}

/** Reads an answer that has no format to meet. */
export async function readProse({ text }: Answer): Promise<Reading<string>> {
  const value = await cleanReply(text);
  return value.trim() ? { kind: 'read', value } : failure('empty', 'The reply held nothing but terminal escapes.');
}
