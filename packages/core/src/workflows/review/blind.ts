import { join } from 'node:path';
import { InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import type { ReviewPlan } from '../../review/plan.ts';
import { blindBrief } from '../../review/prompts/instructions.ts';
import spec from '../../review/prompts/spec.md?raw';
import { FINDINGS_FOLDER_PREFIX, FINDINGS_POINTER } from '../../store/retention.ts';
import { runPath } from '../../store/runs.ts';
import { remove, saveText } from '../../system/files.ts';
import { makePrivateFolder, temporaryPath } from '../../system/scratch.ts';
import { paragraphs, quoting } from '../../system/template.ts';
import type { RunContext } from '../common/workflow.ts';

const FILES_NAMED = 40;

/** What makes a run blind: the host's brief, and a place for its findings that no reviewer can read. */
export function seal(
  { target, briefing }: ReviewPlan,
  { env, runId }: RunContext,
): Pick<Result, 'brief' | 'findingsPath'> {
  // A host's sandbox can write to the temporary folder, but not to ours.
  const folder = temporaryPath(env, FINDINGS_FOLDER_PREFIX);
  makePrivateFolder(folder);
  const findingsPath = join(folder, 'findings.json');
  if (!saveText(runPath(env, runId, FINDINGS_POINTER), findingsPath)) {
    remove(folder);
    throw new InputError(
      `${runPath(env, '')} cannot be written, and a blind run must be stored. Review without --blind.`,
    );
  }
  const paths = target.files.map(({ path }) => JSON.stringify(path));
  const more = paths.length > FILES_NAMED ? `, and ${paths.length - FILES_NAMED} more` : '';
  const scope = paragraphs(
    `Under review: ${paths.slice(0, FILES_NAMED).join(', ')}${more}.`,
    quoting(spec, 'spec', target.spec),
  );
  return { findingsPath, brief: blindBrief(briefing, scope) };
}
