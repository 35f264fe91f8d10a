import { crossValidate as merge } from '@adv-review/core/workflows/review/cross-validate';
import * as z from 'zod/mini';
import { option, reviewOutput, waiting } from '../fields.ts';
import { replyWith } from '../reply.ts';
import { requireRun } from '../roots.ts';
import { defineTool } from '../tool.ts';

const finding = z.looseObject({ severity: z.string(), title: z.string() });
const pair = z.array(z.string()).check(z.length(2));
const pairsOf = (pairs?: string[][]) => pairs as [string, string][] | undefined;

export const crossValidate = defineTool({
  description: "File your own findings for a blind review, and get them merged with the other model's.",
  // Filed findings are sealed for good.
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: {
    id: z.string(),
    findings: option(z.array(finding), 'As the brief says; [] for none. Needed once'),
    same: option(z.array(pair), 'Finding ids to merge'),
    distinct: option(z.array(pair), 'Finding ids to split'),
    ...waiting,
  },
  output: reviewOutput,
  run: ({ id, findings, same, distinct, wait_seconds }, call) =>
    replyWith(
      'review',
      call,
      () => {
        requireRun(id, call);
        const corrections = { same: pairsOf(same), distinct: pairsOf(distinct) };
        // Pairs are corrected only after the findings were filed, so an empty list beside them files nothing.
        const filed = (same || distinct) && findings?.length === 0 ? undefined : findings;
        return merge({ id, findings: filed, ...corrections, wait: `${call.msLeft(wait_seconds)}ms` }, call.context);
      },
      'cross_validate',
    ),
});
