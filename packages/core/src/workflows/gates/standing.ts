import type { Env } from '@adv-review/adapters/types';
import { groundSecrets } from '../../findings/ground.ts';
import { rank } from '../../findings/merge.ts';
import { honourDismissals } from '../../findings/reconcile.ts';
import type { Context } from '../../model/context.ts';
import type { Claim, Finding, Result } from '../../model/result.ts';
import type { Comparison, Target } from '../../model/target.ts';
import { applyDismissals, dismissedIn } from '../../store/dismissals.ts';
import { placeOf } from '../../store/runs.ts';
import { check } from '../check/check.ts';
import { newResult, saveRun } from '../common/results.ts';
import { blockersOf } from './decision.ts';

/** As much of a target as is known. Without `secrets`, nobody has looked for them. */
export type Subject = Pick<Target, 'label' | 'root' | 'thread'> &
  Partial<Pick<Target, 'files' | 'artifact'>> & { secrets?: Claim[] };

export function subjectOf(root: string, { label, thread }: Comparison): Subject {
  return { label, root, thread: `${root}: ${thread}` };
}

/**
 * What blocks although no model has answered: the thread's open findings, and the credentials that the work adds.
 * It is stored as a run, so that they can be read and dismissed. Undefined when nothing blocks.
 */
export async function standingBlockers(subject: Subject, why: string, context: Context): Promise<Result | undefined> {
  const { root, files = [], secrets } = subject;
  const local = await groundSecrets(secrets ?? [], { files, root }, null, `${root}`);
  const findings =
    'change' in subject
      ? (await check({ target: subject as Target }, context)).findings
      : rank(lessDismissed(local, root, context.env));
  return storeBlockers(subject, findings, why, context);
}

/** Stores findings that came from no review as a run. Undefined when none blocks. */
export async function storeBlockers(
  { label, root, artifact = 'code' }: Pick<Subject, 'label' | 'root' | 'artifact'>,
  findings: Finding[],
  why: string,
  context: Context,
): Promise<Result | undefined> {
  if (blockersOf(findings).length === 0) return undefined;
  const known = { status: 'failed', error: why, target: label, root: root ?? undefined, artifact, findings } as const;
  const result = { ...newResult('review'), ...known };
  return saveRun(context.env, { result, place: placeOf(context) }) ?? result;
}

/** Honours the dismissals from any review of the repository. A plan is the same `underAnyName`. */
export function lessDismissed(findings: Finding[], root: string | null, env: Env, underAnyName = false): Finding[] {
  const dismissed = dismissedIn(root, env);
  return applyDismissals(findings, env).flatMap((finding) =>
    honourDismissals([finding], underAnyName ? dismissed.map((old) => ({ ...old, file: finding.file })) : dismissed),
  );
}
