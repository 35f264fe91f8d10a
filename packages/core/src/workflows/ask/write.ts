import { withoutFilters } from '../../git/filters.ts';
import { applies } from '../../git/working.ts';
import { scrubText } from '../../material/target/scrub.ts';
import { signPatch } from '../../material/target/trailer.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { ReviewerView } from '../../model/target.ts';
import { type EditableCopy, openCopy } from '../../repository/open.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { runPath } from '../../store/runs.ts';
import { stripControls } from '../../system/controls.ts';
import { saveText } from '../../system/files.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { type AskJob, answered, chainToAsk, taskOf, unanswered } from './consult.ts';

// A hunk before any file makes `git apply` stop and quote this line, where it would otherwise write the masks.
const NOT_FOR_APPLYING = '@@ -0,0 +0,0 @@ Credentials are masked in this copy. Apply the file named by patchPath.\n';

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
  if (!success) return unanswered(job, attempts, chain);

  const result = { ...answered(job, attempts, success), root: copy.root };
  const patch = await copy.patch();
  if (!patch) return { ...result, patch };
  const added = await describePatch(signPatch(patch, success.attempt.vendor), copy, context);
  return { ...result, ...added, notes: [...result.notes, ...added.notes] };
}

async function describePatch(patch: string, copy: EditableCopy, context: RunContext) {
  const path = runPath(context.env, context.runId, 'changes.patch');
  const text = await copy.mask((await scrubText(patch, null)).text);
  const patchMasked = text !== patch;
  const visible = patch.replaceAll('\r\n', '\n');
  const hidden = stripControls(visible) === visible ? [] : ['The patch holds control characters that are not shown.'];
  return {
    notes: hidden,
    patch: patchMasked ? NOT_FOR_APPLYING + text : patch,
    patchMasked,
    // Inside the repository, since its line-end settings decide.
    patchApplies: await applies(patch, await withoutFilters({ root: copy.root, context })),
    ...(saveText(path, patch) && { patchPath: path }),
  };
}
