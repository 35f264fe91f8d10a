import { loadSettings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import type { Coverage } from '../../model/result.ts';
import { openRepository } from '../../repository/open.ts';
import { promptFor } from '../../review/calls.ts';
import { briefingFor, estimateTokens } from '../../review/plan.ts';
import { mayLackTools } from '../../reviewers/dispatch/tool-use.ts';
import { inTurn } from '../../reviewers/routing/chain.ts';
import type { ReviewOptions } from './options.ts';
import { chainOfJob, planReview } from './plan.ts';

/** What a review would send. `coverage.reviewed` lists the files that would be. */
export interface Preview {
  target: string;
  artifact: string;
  calls: number;
  tokens: number;
  shards: { bytes: number; files: string[] }[];
  coverage: Coverage;
  notes: string[];
  /** The exact prompts, as the first reviewer in the chain would get them. */
  prompts(): Promise<string[]>;
}

/** A dry run. It calls no model and stores nothing; bad input throws an `InputError`. */
export async function previewReview(options: ReviewOptions, context: Context): Promise<Preview> {
  const { job } = await planReview(options, loadSettings(options, context.env), context, { isDraft: true });
  const { plan } = job;
  const { target } = plan;
  return {
    target: target.label,
    artifact: target.artifact,
    calls: plan.calls.length,
    tokens: estimateTokens(plan),
    shards: plan.parts.map(({ bytes, files }) => ({ bytes, files })),
    coverage: { reviewed: [...new Set(plan.sent.map(({ path }) => path))], unconfirmed: [], skipped: target.skipped },
    notes: job.notes,
    async prompts() {
      const { value: first } = await inTurn(await chainOfJob(job, context), context.env)
        .from(0)
        .next();
      const tree = openRepository(target, context);
      const access = tree && first?.reviewer.can.useTools !== false ? 'tree' : 'material';
      const offer = { access, mayLackTools: first && mayLackTools(first.reviewer) } as const;
      return Promise.all(plan.parts.map((part) => promptFor(plan, part, briefingFor(plan, part), offer, tree)));
    },
  };
}
