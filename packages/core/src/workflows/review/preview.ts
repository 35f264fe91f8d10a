import { loadSettings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import type { Coverage } from '../../model/result.ts';
import { inTurn } from '../../reviewers/routing/chain.ts';
import type { ReviewOptions } from './options.ts';
import { type Plan, planReview } from './plan.ts';
import { estimateTokens, prepareJob } from './review.ts';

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
  const plan = await planReview(await prepareJob(options, loadSettings(options, context.env), context), context);
  const { target, sent } = plan;
  return {
    target: target.label,
    artifact: target.artifact,
    calls: plan.calls,
    tokens: estimateTokens(plan),
    shards: plan.shards.map(({ bytes, files }) => ({ bytes, files })),
    coverage: { reviewed: [...new Set(sent.files.map(({ path }) => path))], unconfirmed: [], skipped: target.skipped },
    notes: [...target.notes, ...(target.incomplete ?? []).map(({ reason }) => reason)],
    prompts: () => promptsOf(plan, context),
  };
}

async function promptsOf(plan: Plan, context: Context): Promise<string[]> {
  const [{ promptFor }, { withTree }] = await Promise.all([
    import('../../review/shard.ts'),
    import('../../repository/tree.ts'),
  ]);
  const { value: first } = await inTurn(plan.chain, context.env).from(0).next();
  return withTree(plan.target, context, (tree) => {
    const access = tree && first?.reviewer.can.readTree !== false ? 'tree' : 'material';
    return Promise.all(plan.shards.map((shard) => promptFor(plan, shard, access, tree)));
  });
}
