import type { Settings } from '../../config/settings.ts';
import { counts } from '../../findings/verdict.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Conversation } from '../../model/conversation.ts';
import type { Finding } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { planCalls, type ReviewPlan } from '../../review/plan.ts';
import { holderOf } from '../../reviewers/conversation.ts';
import { choosePanel } from '../../reviewers/dispatch/panel.ts';
import { type Identity, identify } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { type Chain, chainFor, chainOf } from '../../reviewers/routing/chain.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { dismissedIn } from '../../store/dismissals.ts';
import { type Ledger, readLedger, threadKey } from '../../store/ledger.ts';
import { resolveTarget } from '../common/target.ts';
import type { ReviewOptions } from './options.ts';
import { cannotResume, requireEarlierRound, unseenFiles, whyWhole } from './round.ts';

/** A review with every question about the caller settled. Plain data. */
export interface ReviewJob {
  plan: ReviewPlan;
  identity: Identity;
  settings: Settings;
  /** No stored answer may be used. */
  fresh: boolean;
  /** Undefined for a target that has no rounds. */
  thread?: string;
  ledger?: Ledger;
  /** From every thread of the repository. */
  dismissed: Finding[];
  /** The conversation that this round carries on. */
  resumes?: Conversation;
  notes: string[];
}

export async function planReview(
  options: ReviewOptions & { target?: Target },
  settings: Settings,
  context: Context,
): Promise<ReviewJob> {
  const { stance = 'adversarial', panel: size } = options;
  if (size !== undefined && size !== 'all' && !(Number.isInteger(size) && size >= 1)) {
    throw new InputError('--panel: expected a number of vendors, or all.');
  }
  if (stance !== 'adversarial' && stance !== 'standard') {
    throw new InputError(`--stance: expected adversarial or standard, got ${JSON.stringify(stance)}.`);
  }
  const [target, detection] = await Promise.all([
    options.target ?? resolveTarget({ ...options, artifact: settings.artifact }, context),
    detectHost(settings.host, context),
  ]);
  const { artifact, guidelines, spec, description } = target;
  const masked = async (text?: string) => text && (await maskSecrets(text, target.fingerprints)).text;
  const [focus, followup] = [await masked(options.focus || undefined), await masked(options.followup)];
  const identity = identify(detection, target, settings, context.env);

  const thread = threadKey(target);
  const ledger = thread ? readLedger(context.env, thread) : undefined;
  const members = size && (await choosePanel(size, chainFor({ identity, artifact, settings }, context), context.env));
  const panel = members
    ? members.map(({ reviewer, model }) => ({ reviewer: reviewer.name, vendor: model.vendor, model: model.id ?? '' }))
    : undefined;
  const last = followup === undefined || options.restart ? undefined : requireEarlierRound(target, ledger);
  const whole = last && whyWhole(last, identity, settings, panel);
  const followsUp = last && !whole;

  const earlier = ledger?.findings.filter(({ origin }) => origin !== 'local') ?? [];
  const dismissed = dismissedIn(target.root, context.env);
  const isNews = ({ id, file }: Finding) =>
    !earlier.some((own) => own.id === id) && target.files.some(({ path }) => path === file);
  const plan = planCalls({
    target,
    sent: followsUp ? unseenFiles(target, last, context) : target.files,
    briefing: {
      ...{ artifact, stance, focus, guidelines, spec, description, followup },
      mode: followsUp ? 'delta' : 'full',
      open: earlier.filter(counts),
      dismissed: [...earlier.filter(({ state }) => state === 'dismissed'), ...dismissed.filter(isNews)],
    },
    panel,
    seed: thread,
    sealed: Boolean(options.blind),
    maxCalls: settings.maxCalls,
    timeoutMs: settings.timeoutMs,
  });
  const resumes =
    followsUp && plan.parts.length === 1 && !panel && !settings.forceDegraded ? last.conversation : undefined;
  if (resumes) {
    await holderOf(resumes, settings, context, cannotResume);
    plan.briefing.mode = 'resumed';
  }

  const seated = panel?.length ?? 0;
  const notes = [
    ...target.notes,
    ...(target.incomplete ?? []).map(({ reason }) => reason),
    typeof size === 'number' &&
      seated > 0 &&
      seated < size &&
      `A panel of ${size} was asked for, but only ${seated} of other vendors could be seated.`,
    whole && `${whole}, so the whole target went to a new conversation.`,
    plan.briefing.mode === 'delta' &&
      'There is no single conversation to resume, so the open findings and what changed were sent.',
  ].flatMap((note) => note || []);
  const fresh = Boolean(options.fresh || options.restart);
  return { plan, identity, settings, fresh, thread, ledger, dismissed, resumes, notes };
}

export async function chainOfJob({ plan, identity, settings, resumes }: ReviewJob, context: Context): Promise<Chain> {
  if (resumes) return chainOf(await holderOf(resumes, settings, context, cannotResume), identity);
  return chainFor({ identity, artifact: plan.target.artifact, settings }, context);
}
