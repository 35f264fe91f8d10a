import { withoutFilters } from '../../git/filters.ts';
import { applies } from '../../git/working.ts';
import { scrubText } from '../../material/target/scrub.ts';
import type { EditableCopy } from '../../repository/open.ts';
import { runPath } from '../../store/runs.ts';
import { stripControls } from '../../system/controls.ts';
import { saveText } from '../../system/files.ts';
import type { RunContext } from './workflow.ts';

// A hunk before any file makes `git apply` stop and quote this line, where it would otherwise write the masks.
const NOT_FOR_APPLYING = '@@ -0,0 +0,0 @@ Credentials are masked in this copy. Apply the file named by patchPath.\n';

export const maskPatch = async (patch: string, copy: EditableCopy): Promise<string> =>
  copy.mask((await scrubText(patch, null)).text);

/** Stores the patch of a copy with its run, and gives the fields of the result. */
export async function describePatch(patch: string, copy: EditableCopy, context: RunContext) {
  const path = runPath(context.env, context.runId, 'changes.patch');
  const text = await maskPatch(patch, copy);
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
