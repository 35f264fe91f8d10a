// How a conversation is kept and resumed, for `ask --session` and for a review's follow-up. The caller stores it.

import { reviewerNamed } from '@adv-review/adapters';
import type { Call, Failure } from '@adv-review/adapters/types';
import type { Settings } from '../config/settings.ts';
import type { Context } from '../model/context.ts';
import type { Conversation } from '../model/conversation.ts';
import { makeFolder } from '../system/files.ts';
import type { Success } from './dispatch/turn.ts';
import { findInstallation } from './installation/installation.ts';
import type { Candidate } from './installation/machine.ts';
import { restricted, whyExcluded, whyToolExcluded } from './routing/without.ts';

/** The reviewer that holds it, with the model and effort that it began with. `cannot` words the error if there is none. */
export async function holderOf(
  { reviewer: name, model, effort }: Conversation,
  settings: Settings,
  context: Context,
  cannot: (why: string) => Error,
): Promise<Candidate> {
  const reviewer = reviewerNamed(name);
  const excluded = reviewer && whyToolExcluded(reviewer, settings);
  if (excluded) throw cannot(excluded);
  const installation = reviewer && (await findInstallation(reviewer, settings, context));
  if (!installation || installation.missing) throw cannot(`${name} is not installed`);
  // A model may be named by a part of its id.
  const isNamed = settings.with?.some(
    (entry) => entry.reviewer === name && (model.id ?? '').includes(entry.model ?? ''),
  );
  if (isNamed === false) throw cannot(`it is with ${name}${model.id ? `:${model.id}` : ''}, which --with leaves out`);
  const candidate = restricted({ ...installation, model, effort }, settings);
  const why = whyExcluded(candidate, settings);
  if (why) throw cannot(why);
  return candidate;
}

/**
 * What a task needs to resume `kept`, or else to begin a conversation in this run. `folderOf` says where the tool keeps
 * the one that a run began. Undefined when a new one has nowhere to go.
 */
export function openConversation(
  kept: Conversation | undefined,
  runId: string,
  folderOf: (run: string) => string,
): Call['conversation'] {
  const folder = folderOf(kept?.run ?? runId);
  return makeFolder(folder) || kept ? { folder, resume: kept?.session } : undefined;
}

/** What to store after an answer, for the next turn to resume. Undefined when the tool has kept nothing. */
export function conversationAfter(
  kept: Conversation | undefined,
  runId: string,
  { candidate: { reviewer, model, effort }, answer }: Success<unknown>,
): Conversation | undefined {
  if (!answer.conversationId) return undefined;
  return {
    run: kept?.run ?? runId,
    reviewer: reviewer.name,
    model: { ...model, efforts: model.efforts && [...model.efforts] },
    effort,
    session: answer.conversationId,
  };
}

/** Why `kept` cannot go on, when these failures show that its tool has lost it. */
export function whyLost(kept: Conversation | undefined, failures: Failure[]): string | undefined {
  return kept && failures.some((each) => each.lostConversation) ? `${kept.reviewer} no longer has it` : undefined;
}
