import { failure } from '@adv-review/adapters/common/failures';
import { addUsage } from '@adv-review/adapters/common/usage';
import { UNKNOWN_VENDOR, vendorOf } from '@adv-review/adapters/common/vendors';
import type { Answer, Call, Failure, Vendor } from '@adv-review/adapters/types';
import type { Context } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { Tool } from '../../model/tools.ts';
import { cleanReply } from '../../secrets/mask.ts';
import type { Candidate } from '../installation/machine.ts';
import { RULES } from '../installation/outcomes.ts';
import { rememberFailure, rememberSuccess } from '../routing/health.ts';
import { attempt, type Watch } from './attempt.ts';
import { failureInReply, writtenCallIn } from './non-answer.ts';
import { mayLackTools, ToolUse } from './tool-use.ts';
import { onlyReads } from './toolbox.ts';

const LONGEST_MESSAGE = 600;

/** A failure with `repair` has that text sent after the prompt, once. */
export type Reading<T> = { kind: 'read'; value: T } | (Failure & { repair?: string });

/** One question for whichever reviewer will answer it. */
export interface Task<T> extends Pick<Call, 'system' | 'schema' | 'search' | 'conversation' | 'timeoutMs'> {
  /** Names this task in progress events when several run at once. */
  lane?: string;
  /** What the reviewer may do to the repository. One that is not read-only makes them all a must. */
  tools?: Tool[] | null;
  /** `mayLackTools`: it is offered the tools, and nothing shows that they will reach the model. */
  prompt(access: Attempt['access'], mayLackTools?: boolean): string | Promise<string>;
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
  const { lane = '', system, schema, search, timeoutMs } = task;
  let tools = reviewer.can.useTools ? task.tools : null;
  const conversation = reviewer.can.resume ? task.conversation : undefined;
  const use = new ToolUse(reviewer);
  const record: Attempt = {
    reviewer: reviewer.name,
    vendor: model.vendor,
    model: model.id ?? '',
    outcome: 'ok',
    access: tools ? 'tree' : 'material',
    ms: 0,
    usage: {},
    ...(task.tools && !tools && { whyMaterial: `${reviewer.label} cannot be given the repository tools.` }),
  };
  const failed = async (fault: Failure): Promise<Turn<T>> => {
    const fix = fault.fix ?? RULES[fault.outcome].fix(reviewer);
    return { failure: fault, attempt: { ...record, outcome: fault.outcome, message: await wordsOf(fault), fix } };
  };
  const fits = (text: string) => Buffer.byteLength(text) <= reviewer.maxPromptBytes;
  const listeners: Watch = {
    ...watch,
    onActivity: (doing) => context.onProgress?.({ kind: 'activity', lane, doing }),
    onToolReply: (reply) => use.add(reply),
    onUnreached: (why) => use.lose(why),
  };

  async function ask(text: string, isRepair = false) {
    const request = { system, schema, tools, search, conversation, timeoutMs, prompt: text };
    const answer = await attempt(candidate, request, context, listeners);
    record.usage = addUsage(record.usage, answer.usage);
    if (answer.kind === 'failure') return answer;
    if (answer.model) {
      record.model = await cleanReply(answer.model);
      const reported = vendorOf(answer.model);
      if (reported !== UNKNOWN_VENDOR) record.vendor = reported;
    }
    if (candidate.excluded?.includes(record.vendor)) {
      const fix = `Name a model that ${reviewer.label} does not pass on, or leave ${reviewer.name} out too.`;
      return failure('unsafe', `${record.model} answered, so ${record.vendor} got the request against \`without\`.`, {
        fix,
      });
    }
    if (authors.includes(record.vendor) && record.vendor !== model.vendor) {
      return failure('same-vendor', `${record.model} answered, a model from the author's vendor (${record.vendor}).`);
    }
    const reading =
      (tools && writtenCallIn(answer.text, tools)) ??
      failureInReply(answer.text) ??
      (await task.read(answer, isRepair));
    return reading.kind === 'read' ? { ...reading, answer } : reading;
  }

  async function askAndRepair(prompt: string) {
    const reading = await ask(prompt);
    // The material goes again: an answer that is only reformatted could turn half a review into a whole one.
    const repair = 'repair' in reading ? `${prompt}\n\n${reading.repair}` : undefined;
    return repair && fits(repair) ? ask(repair, true) : reading;
  }

  const tooLong = () =>
    failure(
      'unread',
      `Passed over: ${reviewer.label} delivers at most ${reviewer.maxPromptBytes} bytes of a prompt whole.`,
      {
        fix: 'Send less at once. Only `review` splits large material.',
        tooLarge: true,
      },
    );
  const prompt = await task.prompt(record.access, mayLackTools(reviewer));
  if (!fits(prompt)) return failed(tooLong());

  context.onProgress?.({ kind: 'started', lane, reviewer: reviewer.name, model: model.id });
  const started = Date.now();
  let reading = await askAndRepair(prompt);
  if (reading.kind === 'failure' && reading.outcome === 'no-tools') use.lose(await wordsOf(reading));
  if (tools) Object.assign(record, use.facts);
  if (tools && onlyReads(tools) && reading.kind === 'failure' && use.explains(reading)) {
    // This prompt promises no tools, and holds more of the code around the change.
    context.onProgress?.({ kind: 'note', text: `${reviewer.label} gets the material alone. ${record.whyMaterial}` });
    tools = null;
    const alone = await task.prompt('material');
    reading = fits(alone) ? await askAndRepair(alone) : tooLong();
  }
  record.ms = Date.now() - started;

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

const wordsOf = async ({ message }: Failure) => (await cleanReply(message)).trim().slice(0, LONGEST_MESSAGE);

/** Reads an answer that has no format to meet. */
export async function readProse({ text }: Answer): Promise<Reading<string>> {
  const value = await cleanReply(text);
  return value.trim() ? { kind: 'read', value } : failure('empty', 'The reply held nothing but terminal escapes.');
}
