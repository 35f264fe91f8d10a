import type { Settings } from '../../config/settings.ts';
import { groundSecrets } from '../../findings/ground.ts';
import { AllSkipped } from '../../material/target/material.ts';
import type { Result } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { estimateTokens } from '../../review/plan.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { saveMaterial } from '../../store/material.ts';
import type { RunContext, Workflow } from '../common/workflow.ts';
import { seal } from './blind.ts';
import type { ReviewOptions } from './options.ts';
import { performReview } from './perform.ts';
import { planReview, type ReviewJob } from './plan.ts';
import { isAllStored } from './stored-answer.ts';

/** A gate supplies a `target` that the options cannot name, such as what changed since it last ran. */
export const review: Workflow<ReviewOptions & { target?: Target }, ReviewJob> = {
  async prepare(options, settings: Settings, context: RunContext) {
    const job = await planReview(options, settings, context).catch(async (error) => {
      if (!(error instanceof AllSkipped)) throw error;
      const findings = await groundSecrets(error.secrets, { files: [], root: null }, null, '');
      throw Object.assign(error, {
        known: { findings, coverage: { reviewed: [], unconfirmed: [], skipped: error.skipped } },
      });
    });
    const { plan, identity } = job;
    const { target } = plan;
    const facts: Partial<Result> = {
      artifact: target.artifact,
      target: target.label,
      host: identity.host,
      author: identity.authors,
      coverage: { reviewed: [], unconfirmed: [], skipped: target.skipped },
      notes: job.notes,
      focus: plan.briefing.focus,
      root: target.root ?? undefined,
      pr: target.pr,
      failOn: options.failOn,
      ...(options.blind && seal(plan, context)),
    };
    context.onProgress?.({
      kind: 'planned',
      target: target.label,
      calls: plan.calls.length,
      tokens: estimateTokens(plan),
    });
    // A host can file its findings before the worker has stored what to mask in them.
    if (options.background && target.fingerprints) saveMaterial(context.env, context.runId, target);
    return { job, facts, isInstant: context.ticket !== undefined && (await isAllStored(job, context)) };
  },
  perform: performReview,
  unansweredBrief: ({ artifact = 'code' }) => selfReviewBrief({ artifact }),
};
