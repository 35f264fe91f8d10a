import { failOnFacts, type Settings } from '../../config/settings.ts';
import { groundSecrets } from '../../findings/ground.ts';
import { keepCopies } from '../../material/target/delta.ts';
import { AllSkipped } from '../../material/target/material.ts';
import type { Result } from '../../model/result.ts';
import { estimateTokens } from '../../review/plan.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { saveMaterial } from '../../store/material.ts';
import { argumentsOf } from '../common/target.ts';
import type { RunContext, Workflow } from '../common/workflow.ts';
import { markSealed } from '../ledger/sealed.ts';
import { saveSubject } from '../ledger/stale.ts';
import { seal } from './blind.ts';
import { performReview } from './perform.ts';
import { planReview, type ReviewInput, type ReviewJob } from './plan.ts';

export const review: Workflow<ReviewInput, ReviewJob> = {
  async prepare(options, settings: Settings, context: RunContext) {
    const { job, open } = await planReview(options, settings, context).catch(async (error) => {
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
      head: target.change.head,
      targetArguments: argumentsOf(options),
      ...failOnFacts(job.settings, options.failOn),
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
    saveSubject(context.runId, target, options, context);
    if (target.root) await keepCopies({ root: target.root, context }, target, job.files, open.ledger.copies);
    if (plan.sealed) await markSealed(open.ledger, context.runId, open.view);
    return { job, facts, isInstant: plan.calls.length === 0 };
  },
  perform: performReview,
  unansweredBrief: ({ artifact = 'code' }) => selfReviewBrief({ artifact }),
};
