import type { Repository } from '../../git/git.ts';
import { targetFromComparison } from '../../material/target/change.ts';
import { AllSkipped } from '../../material/target/material.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import type { Comparison, Target } from '../../model/target.ts';
import { failures, wasAnswered } from '../../report/facts.ts';
import { forgetOutage, outageOf, rememberOutage } from '../../reviewers/routing/health.ts';
import { route } from '../../reviewers/routing/route.ts';
import { placeOf } from '../../store/runs.ts';
import { duration } from '../../system/units.ts';
import type { GateOutcome } from './decision.ts';
import { faultOf, type Gate } from './gate.ts';
import { type Subject, standingBlockers, subjectOf } from './standing.ts';

/** Reviews a comparison. Whatever goes wrong, what is known to block it still does. */
export async function reviewComparison(
  repository: Repository,
  comparison: Comparison,
  gate: Gate,
): Promise<GateOutcome> {
  const subject = subjectOf(repository.root, comparison);
  try {
    return await reviewForGate(gate, await targetFromComparison(repository, comparison, {}));
  } catch (error) {
    if (error instanceof InputError && error.code === 'nothing-to-review') return { kind: 'nothing', skipped: [] };
    if (!(error instanceof AllSkipped))
      return unreviewed(subject, faultOf(error, gate.given, gate.context).why, gate.context);
    const { skipped, secrets, incomplete, message } = error;
    if (incomplete[0])
      return { ...(await unreviewed({ ...subject, secrets }, incomplete[0].reason, gate.context)), isFinal: true };
    if (secrets.length === 0) return { kind: 'nothing', skipped };
    return { kind: 'nothing', skipped, result: await standingBlockers({ ...subject, secrets }, message, gate.context) };
  }
}

export async function unreviewed(subject: Subject, why: string, context: Context, isNews = true) {
  return { kind: 'unreviewed' as const, why, isNews, result: await standingBlockers(subject, why, context) };
}

/** Reviews a target, unless the reviewers that failed this gate are still cooling down. */
export async function reviewForGate(gate: Gate, target: Target): Promise<GateOutcome> {
  const { reviewOptions, context, deadline } = gate;
  const caller = [placeOf(context), reviewOptions.host];
  const chain = async () => (await route(reviewOptions, context)).chain;
  const outage = await outageOf(caller, chain, context.env);
  if (outage?.blocksCalls) return unreviewed(target, outage.why, context, false);

  const result = await gate.given.startReview({ ...reviewOptions, target }, gate.timed);
  context.signal?.throwIfAborted();
  if (wasAnswered(result)) {
    forgetOutage(caller, context.env);
    return { kind: 'answered', result };
  }
  const why = whyNot(result, gate);
  const wasTried = deadline.aborted || result.attempts.some(({ outcome }) => outcome !== 'sandbox');
  const isNews = wasTried || !outage || outage.wasTried;
  if (isNews) rememberOutage(caller, why, wasTried ? await chain() : undefined, context.env);
  return { ...(await unreviewed(target, why, context, isNews)), isTooLarge: result.errorCode === 'too-many-calls' };
}

function whyNot(result: Result, { deadline, deadlineMs }: Gate): string {
  if (deadline.aborted) return `The review passed its deadline of ${duration(deadlineMs)}.`;
  if (result.errorCode === 'too-many-calls') {
    return `${result.error} A gate takes neither flag: use .gitignore, or raise maxCalls in the config file.`;
  }
  if (result.error) return result.error;
  const tried = result.attempts.filter(({ outcome }) => outcome !== 'missing');
  const faults = failures({ ...result, attempts: tried }).map(
    ({ text, fix }) => `- ${text}${fix ? ` Fix: ${fix}` : ''}`,
  );
  return faults.length > 0
    ? `No reviewer answered.\n${faults.join('\n')}`
    : 'No reviewer is available. Run: adv-review doctor';
}
