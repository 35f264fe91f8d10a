import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import type { Result } from '../model/result.ts';
import { isSealed } from '../report/facts.ts';
import { renderMarkdown } from '../report/markdown.ts';
import { listFolder, save, saveText } from '../system/files.ts';
import { statePath } from '../system/folders.ts';
import type { Owner } from './owner.ts';

export interface RunRecord {
  /** Whole, even while the run is sealed. Show it only through `shown`. */
  result: Result;
  /** Set while the status is `running`. */
  owner?: Owner;
  /** The repository or folder that it was started in. */
  place: string;
}

const RUN_ID = /^r([\da-z]{8,9})-[\da-f]{4}$/;

/** Ids sort by time, so the newest runs are found without opening any. */
export function newRunId(): string {
  return `r${Date.now().toString(36)}-${randomBytes(2).toString('hex')}`;
}

/** When a run began, or undefined for what is not a run's id. */
export function startOf(id: string): number | undefined {
  const time = RUN_ID.exec(id)?.[1];
  return time === undefined ? undefined : Number.parseInt(time, 36);
}

export function runPath(env: Env, id: string, ...file: string[]): string {
  return statePath(env, 'runs', id, ...file);
}

/** The newest first. */
export function runIds(env: Env): string[] {
  return listFolder(statePath(env, 'runs'))
    .filter((id) => RUN_ID.test(id))
    .sort()
    .reverse();
}

/** Stores the run with its report. Undefined when the state folder cannot be written. */
export function saveRun(env: Env, record: RunRecord): Result | undefined {
  const folder = runPath(env, record.result.id);
  let { result } = record;
  if (result.status !== 'running' && !isSealed(result)) {
    const reported = { ...result, reportPath: join(folder, 'report.md') };
    if (saveText(reported.reportPath, renderMarkdown(reported))) result = reported;
  }
  return save(join(folder, 'run.json'), { ...record, result }) ? result : undefined;
}

/** A blind run gives nothing of the partner's review away until the host has filed its own. */
export function shown(result: Result): Result {
  if (!isSealed(result)) return result;
  const { revisionApplies: _applies, panel: _panel, round: _round, ...rest } = result;
  const attempts = result.attempts.map((attempt) => ({ ...attempt, usage: {} }));
  return { ...rest, attempts, verdict: null, summary: '', revision: null, findings: [] };
}
