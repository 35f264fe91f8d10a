import { signPatch } from '../../material/target/trailer.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { ReviewerView } from '../../model/target.ts';
import { type EditableCopy, openCopy } from '../../repository/open.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { describePatch } from '../common/patch.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { type AskJob, answered, chainToAsk, taskOf, unanswered } from './consult.ts';

export function openCopyToEdit(view: ReviewerView, context: Context): EditableCopy {
  const copy = openCopy(view, context);
  if (copy) return copy;
  if (!view.root) throw new InputError(`--write edits a copy of a git repository, and ${context.cwd} is not in one.`);
  throw new InputError(`--write cannot copy ${view.root}: it holds your home folder, or git cannot read it.`);
}

/** Has a task carried out on a copy, and returns the edits as a patch. */
export async function delegate(job: AskJob, context: RunContext): Promise<Outcome> {
  const chain = chainToAsk(job, context);
  const copy = openCopyToEdit(job.view, context);
  const task = taskOf(job, copy.tools);
  const rollBack = copy.checkpoint();
  // What a reviewer did before it failed must not pass for the next one's work.
  const prompt = (access: Attempt['access']) => {
    rollBack();
    return task.prompt(access);
  };
  const { attempts, success } = await walk(chain, { ...task, prompt }, context);
  if (!success) return unanswered(job, attempts, chain, context);

  const result = { ...answered(job, attempts, success), root: copy.root };
  const patch = await copy.patch();
  if (!patch) return { ...result, patch };
  const added = await describePatch(signPatch(patch, success.attempt.vendor), copy, context);
  return { ...result, ...added, notes: [...result.notes, ...added.notes] };
}
