import type { Artifact } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { text } from '../../config/option-kinds.ts';
import { routingOptions } from '../../config/options.ts';
import type { Settings } from '../../config/settings.ts';
import { resolveText } from '../../material/target/text.ts';
import type { Attempt } from '../../model/result.ts';
import type { ReviewerView } from '../../model/target.ts';
import { openRepository } from '../../repository/open.ts';
import { critiquePrompt, SYSTEM_PROMPT, selfReviewBrief } from '../../review/prompts/instructions.ts';
import { degraded } from '../../reviewers/dispatch/degraded.ts';
import { readProse } from '../../reviewers/dispatch/turn.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { type Identity, identify, isIndependent } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { chainFor } from '../../reviewers/routing/chain.ts';
import { withProjectExclusions } from '../common/settings.ts';
import { viewBeside } from '../common/view.ts';
import type { Workflow } from '../common/workflow.ts';

export const MAX_CRITIQUE_BYTES = 1_000_000;

export const critiqueOptions = z.object({
  file: text('A plan, a diff or a whole review prompt (default: stdin)'),
  text: text('The same, as text'),
  ...routingOptions.shape,
});

interface CritiqueJob {
  input: { text: string; label: string };
  view: ReviewerView;
  artifact: Artifact;
  identity: Identity;
  settings: Settings;
}

/** `call-external`: text in, another vendor's critique out, in `answer`. */
export const critique: Workflow<z.infer<typeof critiqueOptions>, CritiqueJob> = {
  async prepare({ file, text }, given, context) {
    const [input, detection, settings] = await Promise.all([
      resolveText({ file, text, artifact: given.artifact, maxBytes: MAX_CRITIQUE_BYTES }, context),
      detectHost(given.host, context),
      withProjectExclusions(given, context, file),
    ]);
    const { artifact, label } = input;
    const { view, notes } = await viewBeside(input, context);
    const identity = identify(detection, input, settings, context.env);
    const facts = { artifact, target: label, notes, host: identity.host, author: identity.authors };
    return { job: { input: { text: input.text, label }, view, artifact, identity, settings }, facts };
  },

  async perform(job, context) {
    const { input, view, artifact, identity, settings } = job;
    const chain = chainFor(job, context);
    const task = { system: SYSTEM_PROMPT, timeoutMs: settings.timeoutMs, read: readProse };
    const tools = openRepository(view, context)?.tools;
    const prompt = (access: Attempt['access']) => critiquePrompt(input.text, artifact, access);
    const { attempts, success } = await walk(chain, { ...task, tools, prompt }, context);
    if (!success) return { ...degraded(attempts, chain, settings, context.env), brief: selfReviewBrief({ artifact }) };

    const independent = isIndependent(identity, [success.attempt.vendor]);
    const coverage = { reviewed: [input.label], unconfirmed: [], skipped: [] };
    return { status: 'reviewed', independent, coverage, attempts, answer: success.value };
  },

  unansweredBrief: ({ artifact = 'code' }) => selfReviewBrief({ artifact }),
};
