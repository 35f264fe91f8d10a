import { join } from 'node:path';
import { withoutFilters } from '../../git/filters.ts';
import type { Repository } from '../../git/git.ts';
import { applies } from '../../git/working.ts';
import { scrubText } from '../../material/target/scrub.ts';
import { signPatch } from '../../material/target/trailer.ts';
import { withTree } from '../../material/tree/tree.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { ReviewerView } from '../../model/target.ts';
import { codeSpan } from '../../report/escape.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { runPath } from '../../store/runs.ts';
import { stripControls } from '../../system/controls.ts';
import { saveText } from '../../system/files.ts';
import { withScratch } from '../../system/scratch.ts';
import { folded } from '../../system/units.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { type AskJob, answered, chainToAsk, taskOf, unanswered } from './consult.ts';
import { currentState, watchFolder } from './workspace.ts';

// A hunk before any file makes `git apply` stop and quote this line, where it would otherwise write the masks.
const NOT_FOR_APPLYING = '@@ -0,0 +0,0 @@ Credentials are masked in this copy. Apply the file named by patchPath.\n';

/** The repository that `--write` copies. */
export function requireRepository({ root, tree }: ReviewerView, context: Context): Repository {
  if (!root) throw new InputError(`--write edits a copy of a git repository, and ${context.cwd} is not in one.`);
  if (!tree) throw new InputError(`--write cannot copy ${root}: it holds your home folder, or git cannot read it.`);
  return { root, context };
}

/** Has a task carried out in a snapshot, and returns the edits as a patch. */
export function delegate(job: AskJob, context: RunContext): Promise<Outcome> {
  const chain = chainToAsk(job, context);
  const repository = requireRepository(job.place, context);
  return withScratch(context.env, async ({ path }) =>
    withTree({ ...job.place, ...(await currentState(repository, path)) }, context, async (tree) => {
      if (!tree) throw new InputError('--write has no repository to copy.');
      const workspace = await watchFolder(tree.root, join(path, 'git'), repository);
      const task = taskOf(job, tree);
      let turns = 0;
      // What a reviewer did before it failed must not pass for the next one's work.
      const prompt = async (access: Attempt['access']) => {
        if (turns++ > 0) await workspace.reset();
        return task.prompt(access);
      };
      const { attempts, success } = await walk(chain, { ...task, prompt }, context);
      if (!success) return unanswered(job, attempts, chain);

      const result = { ...answered(job, attempts, success), root: repository.root };
      const { patch, leftOut } = await workspace.changes();
      if (leftOut.length > 0) {
        const names = await cleanReply(folded(leftOut.map(codeSpan), 10));
        result.notes.push(`Left out of the patch, as ignored files or nested repositories: ${names}.`);
      }
      if (!patch) return { ...result, patch };
      const added = await describePatch(signPatch(patch, success.attempt.vendor), repository, context);
      return { ...result, ...added, notes: [...result.notes, ...added.notes] };
    }),
  );
}

async function describePatch(patch: string, repository: Repository, { env, runId }: RunContext) {
  const path = runPath(env, runId, 'changes.patch');
  const { text, values, withheld } = await scrubText(patch, null);
  const patchMasked = values.length + withheld.length > 0;
  const visible = patch.replaceAll('\r\n', '\n');
  const hidden = stripControls(visible) === visible ? [] : ['The patch holds control characters that are not shown.'];
  return {
    notes: hidden,
    patch: patchMasked ? NOT_FOR_APPLYING + text : patch,
    patchMasked,
    // Inside the repository, since its line-end settings decide.
    patchApplies: await applies(patch, await withoutFilters(repository)),
    ...(saveText(path, patch) && { patchPath: path }),
  };
}
