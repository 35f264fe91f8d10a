import type { SharedOptions } from '../../config/options.ts';
import { loadSettings } from '../../config/settings.ts';
import { asResult, runHere } from '../../jobs/lifecycle.ts';
import { resolveText } from '../../material/target/text.ts';
import type { Context } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { withTree } from '../../repository/tree.ts';
import { critiquePrompt, SYSTEM_PROMPT, selfReviewBrief } from '../../review/prompts/instructions.ts';
import { degraded } from '../../reviewers/dispatch/degraded.ts';
import { readProse } from '../../reviewers/dispatch/prose.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { identify, isIndependent } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { refuseRecursion, sandboxBlock } from '../../reviewers/installation/guards.ts';
import { chainFor } from '../../reviewers/routing/chain.ts';

export const MAX_CRITIQUE_BYTES = 1_000_000;

export interface CallExternalOptions extends SharedOptions {
  /** A plan, a diff or a whole review prompt. Give this or `file`. */
  text?: string;
  file?: string;
}

/** Text in, another vendor's critique out, in `answer`. Never throws. */
export function callExternal(options: CallExternalOptions, context: Context): Promise<Result> {
  return asResult('critique', context, async (draft) => {
    const settings = loadSettings(options, context.env);
    refuseRecursion(context.env);
    const blocked = await sandboxBlock(context.env);
    const { file, text } = options;
    const [input, detection] = await Promise.all([
      resolveText({ file, text, artifact: settings.artifact, maxBytes: MAX_CRITIQUE_BYTES }, context),
      detectHost(settings.host, context),
    ]);
    const { artifact, label, notes } = input;
    const identity = identify(detection, input, settings, context.env);
    Object.assign(draft, { artifact, target: label, notes, host: identity.host, author: identity.authors });
    const unanswered = { ...draft, brief: selfReviewBrief({ artifact }) };
    if (blocked) return { ...unanswered, id: '', status: 'degraded', attempts: [blocked] };

    return runHere(draft, context, async (context) => {
      const chain = chainFor({ identity, artifact, settings }, context);
      const task = { system: SYSTEM_PROMPT, timeoutMs: settings.timeoutMs, read: readProse };
      const { attempts, success } = await withTree(input, context, (tree) =>
        walk(chain, { ...task, tree, prompt: (access) => critiquePrompt(input.text, artifact, access) }, context),
      );
      if (!success) return degraded(unanswered, attempts, chain, settings);
      const independent = isIndependent(identity, [success.attempt.vendor]);
      const coverage = { ...draft.coverage, reviewed: [label] };
      return { ...draft, status: 'reviewed', independent, coverage, attempts, answer: success.value };
    });
  });
}
