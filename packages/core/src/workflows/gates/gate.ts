import { hostNamed } from '@adv-review/adapters';
import { UNKNOWN_VENDOR, vendorOf } from '@adv-review/adapters/common/vendors';
import type { HookCall } from '@adv-review/adapters/host';
import type { Artifact } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { parseDuration } from '../../config/duration.ts';
import { oneOf, required, text, texts, toggle } from '../../config/option-kinds.ts';
import { GATES, hostOptions, type SharedOptions } from '../../config/options.ts';
import { loadSettings, type Settings } from '../../config/settings.ts';
import { type Context, InputError, withDeadline } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { namedAuthors } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { oneLine } from '../../system/controls.ts';
import type { CheckInput } from '../check/check.ts';
import type { ReviewInput } from '../review/plan.ts';

/** Claude Code and Codex end a hook after ten minutes, unless its entry says otherwise. */
const DEFAULT_DEADLINE = '9m';
/** A reviewer that hangs must leave time for the next. */
const ATTEMPT_SHARE = 2 / 3;

export const hookOptions = z.object({
  gate: required(oneOf(GATES), 'stop, plan or pre-push'),
  remote: text('For pre-push, from git'),
  rest: texts("Ignored: git's URL, or a hook manager's files"),
  ...hostOptions.shape,
  strict: toggle('Also block when the review could not take place'),
  deadline: text(`The limit for the whole review. Keep it below the hook's own (default: ${DEFAULT_DEADLINE})`),
});
export type GateFlags = Pick<z.infer<typeof hookOptions>, 'host' | 'strict' | 'deadline'>;

export interface GateOptions extends GateFlags {
  /** Runs are started a layer above. */
  startReview(
    name: 'review' | 'prove',
    options: ReviewInput & { target: Target; once: true },
    context: Context,
  ): Promise<Result>;
}

/** One run of a gate, with one deadline for all that it reviews. */
export interface Gate {
  given: GateOptions & HookCall;
  reviewOptions: SharedOptions;
  checkOptions: Pick<CheckInput, 'settings' | 'isHistorySearched'>;
  /** Why it can review nothing. It can still tell what is open. */
  fault?: string;
  strict: boolean;
  proves: boolean;
  deadline: AbortSignal;
  deadlineMs: number;
  context: Context;
  /** The same, cut off at the deadline. */
  timed: Context;
}

export async function openGate(given: Gate['given'], artifact: Artifact, context: Context): Promise<Gate> {
  const { settings, deadlineMs, fault } = readSettings(given, context);
  const { host } = await detectHost(settings.host, context);
  const attemptMs = Math.min(settings.timeoutMs || deadlineMs, deadlineMs * ATTEMPT_SHARE);
  const author = authorOf(given.model, host, artifact, settings, context);
  const deadline = AbortSignal.timeout(deadlineMs);
  return {
    given,
    reviewOptions: { host, artifact, author, timeout: Math.ceil(attemptMs / 1000) },
    checkOptions: fault ? { settings } : {},
    fault: fault?.why,
    strict: fault?.strict ?? given.strict ?? settings.strict,
    proves: settings.prove && artifact === 'code',
    deadline,
    deadlineMs,
    context,
    timed: withDeadline(context, deadline),
  };
}

function readSettings(given: GateOptions, context: Context) {
  try {
    const settings = loadSettings({ host: given.host }, context.env);
    const deadlineMs = parseDuration(given.deadline ?? DEFAULT_DEADLINE, '--deadline');
    if (deadlineMs < 1 || deadlineMs > 86_400_000) throw new InputError('--deadline: give a time of up to 24 hours.');
    return { settings, deadlineMs };
  } catch (error) {
    return { settings: loadSettings({}, {}, {}), deadlineMs: 0, fault: faultOf(error, given, context) };
  }
}

/** The session's model counts where it is not of the vendor that the host suggests, and the user has named none. */
function authorOf(model = '', host: string, artifact: Artifact, settings: Settings, { env }: Context) {
  const vendor = vendorOf(model);
  const named = namedAuthors(settings, artifact);
  return named || vendor === UNKNOWN_VENDOR || hostNamed(host)?.authors(env).includes(vendor) ? undefined : vendor;
}

/** Why a gate broke, and whether it is strict, as far as that can be told: the fault may be in the settings. */
export function faultOf(error: unknown, given: GateOptions, { env, signal }: Context) {
  signal?.throwIfAborted();
  const why = oneLine(error instanceof InputError ? error.message : `Unexpected error: ${error}`);
  const isDamaged = error instanceof InputError && error.code === 'damaged-store';
  try {
    return { why, isDamaged, strict: given.strict ?? loadSettings({}, env).strict };
  } catch {
    return { why, isDamaged, strict: false };
  }
}
