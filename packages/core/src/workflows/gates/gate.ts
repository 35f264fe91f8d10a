import { hostNamed } from '@adv-review/adapters';
import { UNKNOWN_VENDOR, vendorOf } from '@adv-review/adapters/common/vendors';
import type { Artifact } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { parseDuration } from '../../config/duration.ts';
import type { SharedOptions } from '../../config/options.ts';
import { loadSettings, type Settings } from '../../config/settings.ts';
import type { Repository } from '../../git/git.ts';
import { targetFromComparison } from '../../material/target/change.ts';
import { AllSkipped } from '../../material/target/material.ts';
import { type Context, InputError, withDeadline } from '../../model/context.ts';
import type { Result, Skipped } from '../../model/result.ts';
import type { Comparison, Target } from '../../model/target.ts';
import { failures, wasAnswered } from '../../report/facts.ts';
import { namedAuthors } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { route } from '../../reviewers/routing/route.ts';
import { placeOf } from '../../store/runs.ts';
import { recall, remove, save } from '../../system/files.ts';
import { duration } from '../../system/units.ts';
import { faultOf } from './fault.ts';
import { gatePath } from './idle.ts';
import { type Subject, standingBlockers, subjectOf } from './standing.ts';

/** Claude Code and Codex end a hook after ten minutes, unless its entry says otherwise. */
const DEFAULT_DEADLINE = '9m';
/** A reviewer that hangs must leave time for the next. */
const ATTEMPT_SHARE = 2 / 3;
/** For a fault that gives no reviewer a cool-down. */
const PAUSE_MS = 10 * 60_000;

export interface GateOptions {
  /** Runs are started a layer above. */
  startReview(options: SharedOptions & { target: Target }, context: Context): Promise<Result>;
  host?: string;
  strict?: boolean;
  deadline?: string;
  /** From the host's payload. */
  model?: string;
  session?: string;
  /** The file that the host made when the session began. */
  transcript?: string;
  /** The agent is only still working because a hook sent it back. */
  sentBack?: boolean;
}

/** One run of a gate, with one deadline for all that it reviews. */
export interface Gate {
  given: GateOptions;
  options: SharedOptions;
  strict: boolean;
  deadline: AbortSignal;
  deadlineMs: number;
  context: Context;
  /** The same, cut off at the deadline. */
  timed: Context;
}

/** Where no model answered, there is a `result` only if something blocks all the same. */
export type GateOutcome =
  | { kind: 'nothing'; skipped: Skipped[]; result?: Result }
  | { kind: 'answered'; result: Result }
  /** `isNews` is false when the user has been told within this cool-down. `isFinal`: no later try can do better. */
  | { kind: 'unreviewed'; why: string; isNews: boolean; isTooLarge?: boolean; isFinal?: boolean; result?: Result };

const outageSchema = z.object({
  why: z.string(),
  until: z.number(),
  /** The candidates that were not cooling down, and still gave no review. Absent when trying again costs nothing. */
  ready: z.optional(z.array(z.string())),
});

export async function openGate(given: GateOptions, artifact: Artifact, context: Context): Promise<Gate> {
  const settings = loadSettings({ host: given.host }, context.env);
  const deadlineMs = parseDuration(given.deadline ?? DEFAULT_DEADLINE, '--deadline');
  if (deadlineMs < 1 || deadlineMs > 86_400_000) throw new InputError('--deadline: give a time of up to 24 hours.');
  const { host } = await detectHost(settings.host, context);
  const attemptMs = Math.min(settings.timeoutMs || deadlineMs, deadlineMs * ATTEMPT_SHARE);
  const author = authorOf(given.model, host, artifact, settings, context);
  const deadline = AbortSignal.timeout(deadlineMs);
  return {
    given,
    options: { host, artifact, author, timeout: Math.ceil(attemptMs / 1000) },
    strict: given.strict ?? settings.strict,
    deadline,
    deadlineMs,
    context,
    timed: withDeadline(context, deadline),
  };
}

/** The session's model counts where it is not of the vendor that the host suggests, and the user has named none. */
function authorOf(model = '', host: string, artifact: Artifact, settings: Settings, { env }: Context) {
  const vendor = vendorOf(model);
  const named = namedAuthors(settings, artifact);
  return named || vendor === UNKNOWN_VENDOR || hostNamed(host)?.authors(env).includes(vendor) ? undefined : vendor;
}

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
  const { options, context, deadline } = gate;
  const file = `${gatePath(context.env, 'outage', placeOf(context), options.host)}.json`;
  const stored = recall(file, outageSchema);
  const outage = stored && stored.until > Date.now() ? stored : undefined;
  if (outage?.ready && (await prospects(gate)).ready.every((name) => outage.ready?.includes(name))) {
    return unreviewed(target, outage.why, context, false);
  }

  const result = await gate.given.startReview({ ...options, target }, gate.timed);
  context.signal?.throwIfAborted();
  if (wasAnswered(result)) {
    remove(file);
    return { kind: 'answered', result };
  }
  const why = whyNot(result, gate);
  const isOutage = deadline.aborted || result.attempts.some(({ outcome }) => outcome !== 'sandbox');
  const isNews = isOutage || !outage || outage.ready !== undefined;
  if (isNews) save(file, { why, ...(isOutage ? await prospects(gate) : { until: Date.now() + PAUSE_MS }) });
  const isTooLarge = result.errorCode === 'too-many-calls';
  return { ...(await unreviewed(target, why, context, isNews)), isTooLarge };
}

/** Who could be asked now, and when the next cool-down ends. */
async function prospects({ options, context }: Gate) {
  const { chain } = await route(options, context);
  const ends = chain.flatMap(({ coolDown }) => (coolDown ? Date.parse(coolDown.until) : []));
  return {
    ready: chain.flatMap(({ reviewer, model, coolDown }) => (coolDown ? [] : `${reviewer}:${model}`)),
    until: ends.length > 0 ? Math.min(...ends) : Date.now() + PAUSE_MS,
  };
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
