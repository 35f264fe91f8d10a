import {
  type HookPayload,
  hookPayload,
  planReply,
  type Ruling,
  stopReply,
} from '@adv-review/adapters/common/hook-protocol';
import { parseJson } from '@adv-review/adapters/common/json';
import type { Context } from '../../model/context.ts';
import { depthOf } from '../../reviewers/installation/guards.ts';
import { limitBlocks, notReviewed, SUBJECTS } from './decision.ts';
import { faultOf } from './fault.ts';
import { type GateOptions, openGate } from './gate.ts';
import type { WorktreeStamp } from './idle.ts';
import { planGate } from './plan.ts';
import { stopGate } from './stop.ts';

/** What the first, quick look came to. Only a stop has a stamp. */
export type Found = { worktree?: WorktreeStamp } | { error: unknown };

/** The reply to an agent that wants to stop, or to leave plan mode. Undefined when there is nothing to say. */
export async function replyTo(
  name: 'stop' | 'plan',
  input: string,
  found: Found,
  flags: GateOptions,
  context: Context,
) {
  const payload = parseJson(input, hookPayload) ?? {};
  if (depthOf(context.env) > 0 || payload.hookEventName) return undefined;
  const { model, session_id: session, stop_hook_active: sentBack, transcript_path: transcript } = payload;
  const given = { ...flags, model, session, sentBack, transcript };
  const ruling = await ruleOn(found, payload, given, context).catch((error) => {
    // A gate that breaks is a review that did not take place.
    const { why, strict } = faultOf(error, given, context);
    return limitBlocks(name, notReviewed(SUBJECTS[name], why, strict), given, context.env);
  });
  return ruling.block || ruling.notice ? (name === 'stop' ? stopReply : planReply)(ruling) : undefined;
}

async function ruleOn(found: Found, payload: HookPayload, given: GateOptions, context: Context): Promise<Ruling> {
  if ('error' in found) throw found.error;
  const { worktree } = found;
  const gate = await openGate(given, worktree ? 'code' : 'plan', context);
  if (!worktree) return limitBlocks('plan', await planGate(payload.tool_input ?? {}, gate), given, context.env);
  return stopGate({ ...worktree, repository: { ...worktree.repository, context: gate.timed } }, gate);
}
