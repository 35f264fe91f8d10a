import { repositoryRoot } from '../git/root.ts';
import { type Context, InputError, withDeadline } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { attend, ownerOf } from '../store/owner.ts';
import { sweep } from '../store/retention.ts';
import { newRunId, runPath, saveRun, shown } from '../store/store.ts';

export const placeOf = ({ cwd }: Context): string => repositoryRoot(cwd) ?? cwd;

/**
 * The boundary of every call that returns a `Result`: whatever goes wrong inside becomes one.
 * `start` fills the draft in as it learns, so that a failure still says what it was about.
 */
export async function asResult(kind: Result['kind'], context: Context, start: (draft: Result) => Promise<Result>) {
  const draft: Result = {
    format: 1,
    id: context.runId ?? newRunId(),
    kind,
    status: 'running',
    verdict: null,
    artifact: 'code',
    target: '',
    host: 'unknown',
    author: [],
    independent: null,
    summary: '',
    revision: null,
    findings: [],
    coverage: { reviewed: [], unconfirmed: [], skipped: [] },
    attempts: [],
    notes: [],
    startedAt: new Date().toISOString(),
    ms: 0,
  };
  // Nothing was stored, so there is no id to look up.
  return start(draft).catch((error): Result => ({ ...broken(draft, error, context.signal), id: '' }));
}

/** Carries a run out in this process, and stores how it ended. */
export async function runHere(
  draft: Result,
  context: Context,
  perform: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { env } = context;
  const place = placeOf(context);
  saveRun(env, { result: draft, place, owner: ownerOf(process.pid) });
  const attendance = attend(runPath(env, draft.id));
  const attended = withDeadline(context, attendance.cancelled);
  const ended = await perform(attended)
    .catch((error) => broken(draft, error, attended.signal))
    .finally(attendance.stop);

  const result = { ...ended, ms: Date.now() - Date.parse(draft.startedAt) };
  const stored = saveRun(env, { result, place });
  sweep(env);
  const unsaved = `This run could not be stored: ${runPath(env, '')} cannot be written.`;
  return shown(stored ?? { ...result, notes: [...result.notes, unsaved] });
}

function broken(draft: Result, error: unknown, signal: AbortSignal | undefined): Result {
  if (signal?.aborted) return { ...draft, status: 'cancelled', error: 'The run was cancelled before it ended.' };
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof InputError) return { ...draft, status: 'failed', error: message, errorCode: error.code };
  return { ...draft, status: 'failed', error: `Unexpected error: ${message}` };
}
