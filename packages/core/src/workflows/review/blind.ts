import { join } from 'node:path';
import { InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { fenced } from '../../report/escape.ts';
import type { ReviewPlan } from '../../review/plan.ts';
import { blindBrief } from '../../review/prompts/instructions.ts';
import spec from '../../review/prompts/spec.md?raw';
import { FINDINGS_FOLDER_PREFIX, FINDINGS_POINTER } from '../../store/retention.ts';
import { runPath } from '../../store/runs.ts';
import { remove, saveText } from '../../system/files.ts';
import { makePrivateFolder, temporaryPath } from '../../system/scratch.ts';
import { paragraphs, quoting, shellWord } from '../../system/template.ts';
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
    commandOf(target),
    quoting(spec, 'spec', target.spec),
  );
  return { findingsPath, brief: blindBrief(briefing, scope) };
}

/** Left to guess, a host may look at another change than its partner. */
function commandOf({ root, change }: Target): string | undefined {
  if (!root || !change.comparison) return undefined;
  const { base, to } = change.comparison;
  const git = (...words: string[]) =>
    ['git', '-C', root, '--literal-pathspecs', 'diff', '--no-ext-diff', ...words].map(shellWord).join(' ');
  const sides = to === 'working' ? [base] : to === 'index' ? ['--cached', base] : [base, to.treeish];
  const untracked = change.files.flatMap(({ path, isUntracked }) => (isUntracked ? path : []));
  const tracked = change.files.flatMap(({ path }) => (untracked.includes(path) ? [] : path));
  // Naming the files keeps out those that the review skips, secret ones among them.
  const paths = change.unread.length > 0 && tracked.length <= FILES_NAMED ? ['--', ...tracked] : [];
  const commands = [
    ...(tracked.length > 0 ? [git(...sides, ...paths)] : []),
    ...untracked.slice(0, FILES_NAMED).map((path) => git('--no-index', '--', '/dev/null', path)),
  ];
  const rest = untracked.length > FILES_NAMED ? '\n`git status` lists the other new files.' : '';
  return `This shows the change:\n${fenced(commands.join('; '), 'sh')}${rest}`;
}
