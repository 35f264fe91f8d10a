import { join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { type Context, InputError } from '../../model/context.ts';
import { isSealed, type Result } from '../../model/result.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import { newRunId, placeOf, type RunRecord, runPath, writeRun } from '../../store/runs.ts';
import { saveText } from '../../system/files.ts';
import type { Outcome } from './workflow.ts';

/** A run that has just begun. */
export function newResult(kind: Result['kind'], id = newRunId()): Result {
  return {
    format: 1,
    id,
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
}

export function outcomeOfError(error: unknown, signal: AbortSignal | undefined): Outcome {
  if (signal?.aborted) return { status: 'cancelled', error: 'The run was cancelled before it ended.' };
  const message = error instanceof Error ? error.message : String(error);
  if (!(error instanceof InputError)) return { status: 'failed', error: `Unexpected error: ${message}` };
  return { ...error.known, status: 'failed', error: message, errorCode: error.code, errorFacts: error.facts };
}

/** A request that never became a run, and so has no id to look up. */
export function refusal(kind: Result['kind'], error: unknown, context: Context): Result {
  return { ...newResult(kind), ...outcomeOfError(error, context.signal), id: '' };
}

/** The boundary of every call that returns a `Result`: whatever goes wrong becomes one. */
export function asResult(kind: Result['kind'], context: Context, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error) => refusal(kind, error, context));
}

/** For a caller that comes back with `result`, which would otherwise find an earlier run and pass on its verdict. */
export function keepRefusal(result: Result, context: Context): Result {
  if (!result.id) saveRun(context.env, { result: { ...result, id: newRunId() }, place: placeOf(context) });
  return result;
}

/** Stores the run with its report. Undefined when the state folder cannot be written. */
export function saveRun(env: Env, record: RunRecord): Result | undefined {
  let { result } = record;
  if (result.status !== 'running' && !isSealed(result)) {
    const reported = { ...result, reportPath: join(runPath(env, result.id), 'report.md') };
    if (saveText(reported.reportPath, renderMarkdown(reported))) result = reported;
  }
  return writeRun(env, { ...record, result }) ? result : undefined;
}

/** A blind run gives nothing of the partner's review away until the host has filed its own. */
export function shown(result: Result): Result {
  if (!isSealed(result)) return result;
  const { revisionApplies: _applies, panel: _panel, round: _round, ...rest } = result;
  // The files that the partner opened would tell the host where to look.
  const attempts = result.attempts.map(({ read: _read, ...attempt }) => ({ ...attempt, usage: {} }));
  return { ...rest, attempts, verdict: null, summary: '', revision: null, findings: [] };
}
