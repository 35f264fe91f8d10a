import { loadSettings, type Settings } from '../../config/settings.ts';
import { asResult, placeOf, runHere } from '../../jobs/lifecycle.ts';
import { bytesOf } from '../../material/packing/pieces.ts';
import { resolveTarget } from '../../material/target/index.ts';
import { AllSkipped } from '../../material/target/material.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { identify } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { refuseRecursion, sandboxBlock } from '../../reviewers/installation/guards.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { newRunId, saveRun } from '../../store/store.ts';
import type { ReviewOptions } from './options.ts';
import { type Plan, planReview, type ReviewJob } from './plan.ts';

const BYTES_PER_TOKEN = 3.5;
const INSTRUCTION_BYTES = 4000;

/** Supplies a target that the options cannot name, such as what changed since a hook last ran. */
type TargetSource = () => Promise<Target>;

/** The structured review. Never throws: bad input is a `failed` result with an `error`. */
export async function review(options: ReviewOptions, context: Context, source?: TargetSource): Promise<Result> {
  const result = await startReview(options, context, source);
  // Or a `result` that follows would find an earlier run, and pass on its verdict.
  if (options.background && !result.id)
    saveRun(context.env, { result: { ...result, id: newRunId() }, place: placeOf(context) });
  return result;
}

function startReview(options: ReviewOptions, context: Context, source?: TargetSource): Promise<Result> {
  return asResult('review', context, async (draft) => {
    const settings = loadSettings(options, context.env);
    refuseRecursion(context.env);
    const blocked = await sandboxBlock(context.env);
    if (blocked) {
      const { host } = await detectHost(settings.host, context);
      const brief = selfReviewBrief({ artifact: settings.artifact ?? 'code' });
      return { ...draft, id: '', status: 'degraded', host, attempts: [blocked], brief };
    }

    const job = await prepareJob(options, settings, context, source).catch(async (error) => {
      if (!(error instanceof AllSkipped)) throw error;
      const { groundSecrets } = await import('../../findings/ground.ts');
      draft.coverage.skipped = error.skipped;
      draft.findings = await groundSecrets(error.secrets, { files: [], root: null }, null, '');
      throw error;
    });
    const { target, identity } = job;
    Object.assign(draft, {
      artifact: target.artifact,
      target: target.label,
      host: identity.host,
      author: identity.authors,
      coverage: { ...draft.coverage, skipped: target.skipped },
      notes: [...target.notes, ...(target.incomplete ?? []).map(({ reason }) => reason)],
      focus: job.options.focus,
      root: target.root ?? undefined,
      pr: target.pr,
      failOn: options.failOn,
    } satisfies Partial<Result>);
    const plan = await planReview(job, context);
    draft.notes = [...draft.notes, ...notesOn(plan)];
    if (options.blind) Object.assign(draft, (await import('./blind.ts')).seal(plan, draft.id, context.env));
    context.onProgress?.({ kind: 'planned', target: target.label, calls: plan.calls, tokens: estimateTokens(plan) });

    // A host can file its findings before the worker has stored what to mask in them.
    if (options.background && target.fingerprints && context.ticket === undefined)
      (await import('../../store/material.ts')).saveMaterial(context.env, draft.id, target);
    if (options.background) return (await import('../../jobs/background.ts')).runInBackground(job, draft, context);
    const { performReview } = await import('./perform.ts');
    return runHere(draft, context, (context) => performReview(plan, draft, context));
  });
}

export async function prepareJob(
  options: ReviewOptions,
  settings: Settings,
  context: Context,
  source?: TargetSource,
): Promise<ReviewJob> {
  const { stance, fresh, blind, panel, restart } = options;
  if (panel !== undefined && panel !== 'all' && !(Number.isInteger(panel) && panel >= 1)) {
    throw new InputError('--panel: expected a number of vendors, or all.');
  }
  if (stance !== undefined && stance !== 'adversarial' && stance !== 'standard') {
    throw new InputError(`--stance: expected adversarial or standard, got ${JSON.stringify(stance)}.`);
  }
  const [target, detection] = await Promise.all([
    source ? source() : resolveTarget({ ...options, artifact: settings.artifact }, context),
    detectHost(settings.host, context),
  ]);
  const masked = async (text?: string) => text && (await maskSecrets(text, target.fingerprints)).text;
  const [focus, followup] = [await masked(options.focus || undefined), await masked(options.followup)];
  const identity = identify(detection, target, settings, context.env);
  return {
    kind: 'review',
    target,
    identity,
    settings,
    options: { focus, followup, stance, fresh, blind, panel, restart },
  };
}

export function estimateTokens({ shards, calls, target }: Plan): number {
  const material = bytesOf(shards) / shards.length;
  const context = INSTRUCTION_BYTES + (target.spec?.length ?? 0) + (target.guidelines?.length ?? 0);
  return Math.round((calls * (material + context)) / BYTES_PER_TOKEN);
}

function notesOn({ options: { panel }, seats = [], briefing, whole }: Plan): string[] {
  const short = typeof panel === 'number' && seats.length > 0 && seats.length < panel;
  return [
    ...(short ? [`A panel of ${panel} was asked for, but only ${seats.length} of other vendors could be seated.`] : []),
    ...(whole ? [`${whole}, so the whole target went to a new conversation.`] : []),
    ...(briefing.mode === 'delta'
      ? ['There is no single conversation to resume, so the open findings and what changed were sent.']
      : []),
  ];
}
