// What every kind of `ask` is made of: who may answer, the task that they get, and the result.

import { reviewerOfHost } from '@adv-review/adapters';
import { sourcesOf } from '@adv-review/adapters/common/links';
import type { Answer, Artifact, Reviewer, Source } from '@adv-review/adapters/types';
import type { Settings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { ReviewerView } from '../../model/target.ts';
import type { Tool } from '../../model/tools.ts';
import { degraded } from '../../reviewers/dispatch/degraded.ts';
import { type Reading, readProse, type Success, type Task } from '../../reviewers/dispatch/turn.ts';
import { type Identity, isIndependent } from '../../reviewers/host/authors.ts';
import type { Candidate } from '../../reviewers/installation/machine.ts';
import { type Chain, chainFor } from '../../reviewers/routing/chain.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { LazyList } from '../../system/collections.ts';
import type { Outcome } from '../common/workflow.ts';
import type { AskMode } from './options.ts';
import { ASK_SYSTEM_PROMPT, askPrompt, UNANSWERED_BRIEF } from './prompts.ts';

/** Plain data: a background worker gets it as JSON. */
export interface AskJob {
  /** Masked. */
  question: string;
  mode: AskMode;
  view: ReviewerView;
  artifact: Artifact;
  identity: Identity;
  settings: Settings;
}

export interface Reply {
  text: string;
  /** Set for a search. */
  sources?: Source[];
}

function unfit({ can, command, name }: Reviewer, { mode: { search, write, session }, settings }: AskJob) {
  if (write && !can.useTools) return 'it cannot be given the tools that edit a copy of the repository';
  if (session && !can.resume) return 'it cannot keep a conversation';
  if (search && !can.search.includes(search)) return `it cannot search ${search === 'web' ? 'the web' : 'X'}`;
  if (search && command === null && !settings.with) return `a search goes on its key only with \`--with ${name}\``;
  return undefined;
}

export function chainToAsk(job: AskJob, context: Context): Chain {
  const chain = chainFor({ ...job, unfit: (reviewer) => unfit(reviewer, job) }, context);
  return job.mode.search && !chain.chosen ? sparingKeys(chain) : chain;
}

export function taskOf({ question, mode, settings }: AskJob, tools?: Tool[]): Task<Reply> {
  const { search } = mode;
  return {
    system: ASK_SYSTEM_PROMPT,
    timeoutMs: settings.timeoutMs,
    tools,
    search,
    prompt: (access) => askPrompt(question, mode, access),
    read: (answer) => readReply(answer, Boolean(search)),
  };
}

async function readReply(answer: Answer, searched: boolean): Promise<Reading<Reply>> {
  const reading = await readProse(answer);
  if (reading.kind !== 'read') return reading;
  const text = reading.value;
  if (!searched) return { kind: 'read', value: { text } };
  const reported = (answer.sources ?? []).map(async ({ url, title }) => ({
    url: await cleanReply(url),
    ...(title && { title: await cleanReply(title) }),
  }));
  return { kind: 'read', value: { text, sources: sourcesOf(await Promise.all(reported), text) } };
}

export function answered(job: AskJob, attempts: Attempt[], success: Success<Reply>) {
  const { text, sources } = success.value;
  const unsourced = sources?.length === 0 ? ["The answer names no source, so it may rest on the model's memory."] : [];
  return {
    status: 'reviewed' as const,
    independent: isIndependent(job.identity, [success.attempt.vendor]),
    attempts,
    notes: [...unsourced, ...billingNotes(success.candidate, attempts, Boolean(job.mode.search))],
    answer: text,
    sources,
  };
}

export function unanswered(
  job: AskJob,
  attempts: Attempt[],
  chain: Chain,
  { env }: Context,
  notes: string[] = [],
): Outcome {
  // Naming the host's own tool is good advice only where that tool could do this job.
  const own = reviewerOfHost(job.identity.host);
  const settings = chain.chosen || (own && unfit(own, job)) ? { ...job.settings, with: [] } : job.settings;
  const outcome = degraded(attempts, chain, settings, env);
  return { ...outcome, notes: [...notes, ...outcome.notes], brief: UNANSWERED_BRIEF };
}

const billOf = ({ reviewer, model, machine }: Candidate) => reviewer.billing(model, machine);
const isMetered = (candidate: Candidate) => billOf(candidate).kind === 'key';
const isSubscription = (candidate: Candidate) => billOf(candidate).kind === 'plan';

/** The chain without the pay-per-token keys that would be reached only because a subscription has failed. */
function sparingKeys(chain: Chain): Chain {
  async function* spared() {
    let afterSubscription = false;
    for await (const candidate of chain.candidates) {
      const { reviewer, machine } = candidate;
      if (afterSubscription && isMetered(candidate) && machine.settings.billing !== 'key') {
        const reason = `a search moves from a subscription to a paid key only with \`--with ${reviewer.name}\``;
        if (!chain.skipped.some((skip) => skip.reason === reason)) chain.skipped.push({ reviewer, reason });
      } else {
        afterSubscription ||= isSubscription(candidate);
        yield candidate;
      }
    }
  }
  return { ...chain, candidates: new LazyList(spared()) };
}

/** Names a paid key that the user may not have expected to spend. */
function billingNotes(candidate: Candidate, attempts: Attempt[], searched: boolean): string[] {
  const fellBack = attempts.some(({ outcome }) => outcome !== 'ok');
  return (searched || fellBack) && isMetered(candidate) ? [`Billed to: ${billOf(candidate).text}.`] : [];
}
