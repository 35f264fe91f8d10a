import type { Failure } from '@adv-review/adapters/types';
import pLimit from 'p-limit';
import type { Reply } from '../findings/reply.ts';
import { replySchema } from '../findings/reply-schema.ts';
import type { Part } from '../material/packing/index.ts';
import { halve } from '../material/packing/part.ts';
import { withSurroundings } from '../material/packing/surroundings.ts';
import type { Attempt, Claim } from '../model/result.ts';
import type { OpenRepository } from '../model/tools.ts';
import type { Success, Task } from '../reviewers/dispatch/turn.ts';
import type { Walk } from '../reviewers/dispatch/walk.ts';
import { allEnded } from '../system/collections.ts';
import { currentCode } from './current-code.ts';
import { briefingFor, type ReviewCall, type ReviewPlan } from './plan.ts';
import { SYSTEM_PROMPT } from './prompts/instructions.ts';
import { type Briefing, reviewPrompt } from './prompts/review.ts';
import { readAnswer } from './read-answer.ts';

const FEWEST_TRIED = 4;

/** Gets a task answered. `isWhole` is false for a piece of a part that was too large. */
export type CallReviewer = (task: Task<Reply>, call: ReviewCall, isWhole: boolean) => Promise<Walk<Reply>>;

/** How a call went. One whose part had to be halved has an outcome for each half. */
export interface CallOutcome extends ReviewCall {
  files: string[];
  attempts: Attempt[];
  failures: Failure[];
  /** Undefined when nobody answered. */
  success?: Success<Reply>;
  /** Every receipt came back. */
  confirmed: boolean;
  /** The ids of the open findings that it was asked about. */
  asked: string[];
  /** What reviewers had found before they gave up. */
  unfinished: Claim[];
}

/** Makes the calls of a plan, several at once. */
export async function makeCalls(plan: ReviewPlan, tree: OpenRepository | null, callReviewer: CallReviewer) {
  const { parts, panel, target } = plan;
  let spareCalls = plan.maxCalls - plan.calls.length;

  async function send(call: ReviewCall, part: Part, briefing: Briefing): Promise<CallOutcome[]> {
    const unfinished: Claim[] = [];
    const isWhole = part === parts[call.part];
    const onUnfinished = (claims: Claim[]) => unfinished.push(...claims);
    const lanes = [panel && `member ${call.member + 1}`, parts.length > 1 && `part ${call.part + 1}/${parts.length}`];
    const task: Task<Reply> = {
      lane: lanes.filter(Boolean).join(', '),
      tools: tree?.tools,
      system: SYSTEM_PROMPT,
      schema: replySchema(briefing.open.length > 0),
      timeoutMs: plan.timeoutMs,
      prompt: (access, mayLackTools) => promptFor(plan, part, briefing, { access, mayLackTools }, tree, isWhole),
      read: ({ text }, isRepair) =>
        readAnswer(text, { receipts: part.receipts, mayQuote: !plan.sealed, isRepair, onUnfinished }),
    };
    const { attempts, failures, success } = await callReviewer(task, call, isWhole);
    const outcome: CallOutcome = {
      ...call,
      files: part.files,
      attempts: attempts.map((attempt) => (parts.length > 1 ? { ...attempt, shard: call.part + 1 } : attempt)),
      failures,
      success,
      confirmed: part.receipts.every((receipt) => success?.value.receipts.includes(receipt)),
      asked: briefing.open.map(({ id }) => id),
      unfinished,
    };
    const isTooLarge = !success && briefing.mode !== 'resumed' && failures.some(({ tooLarge }) => tooLarge);
    const halves = isTooLarge ? halve(part, target, plan.sent) : [];
    if (halves.length === 0 || halves.length - 1 > spareCalls) return [outcome];

    spareCalls -= halves.length - 1;
    const outcomes = [{ ...outcome, files: [] as string[] }];
    for (const half of halves) {
      outcomes.push(...(await send(call, half, { ...briefingFor({ briefing, parts: halves }, half), split: true })));
    }
    return outcomes;
  }

  const limit = pLimit(plan.jobs * (panel?.length || 1));
  const ended: CallOutcome[][] = [];
  const outcomes = plan.calls.map((call) =>
    limit(async (): Promise<CallOutcome[]> => {
      const part = parts[call.part] as Part;
      const own = ended.filter(([first]) => first?.member === call.member);
      // When a whole batch has found nobody, the fault is not in the material.
      if (own.length >= Math.max(plan.jobs, FEWEST_TRIED) && !own.flat().some(({ success }) => success)) {
        return [
          { ...call, files: part.files, attempts: [], failures: [], confirmed: false, asked: [], unfinished: [] },
        ];
      }
      const made = await send(call, part, briefingFor(plan, part));
      ended.push(made);
      return made;
    }),
  );
  return (await allEnded(outcomes)).flat();
}

export async function promptFor(
  { target, sent }: ReviewPlan,
  part: Part,
  briefing: Briefing,
  { access, mayLackTools }: { access: Attempt['access']; mayLackTools?: boolean },
  tree: OpenRepository | null,
  hasRoom = true,
): Promise<string> {
  // A conversation that is carried on has seen the surroundings.
  const widens = (access === 'material' || mayLackTools) && hasRoom && briefing.mode !== 'resumed';
  const material = widens ? await withSurroundings(part, { ...target, files: sent }, tree) : part.text;
  const unseen = briefing.open.filter(
    ({ file }) => (briefing.isDelta && briefing.mode !== 'resumed') || !target.files.some(({ path }) => path === file),
  );
  return reviewPrompt({ ...briefing, code: await currentCode(unseen, target, tree) }, access, material);
}
