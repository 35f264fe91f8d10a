import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../model/context.ts';
import { PROGRESS_LOG, progressReader } from '../../store/progress-log.ts';
import { readRun } from '../../store/read.ts';
import { type RunRecord, runPath } from '../../store/runs.ts';
import { collectCopilot } from '../copilot/request.ts';

const POLL_MS = 25;
const SLOWEST_POLL_MS = 200;

/** Returns when the run has ended or the time is up, and relays its progress meanwhile. */
export async function awaitRun(id: string, waitMs: number, context: Context): Promise<RunRecord> {
  const { env, signal, onProgress } = context;
  const started = Date.now();
  const newProgress = progressReader(runPath(env, id, PROGRESS_LOG));
  for (let waited = false; ; waited = true) {
    const record = readRun(env, id);
    // No process owns a run that waits for Copilot, so whoever asks for it collects it.
    if (record.result.status === 'running' && !record.owner) {
      const result = await collectCopilot(id, waitMs, context);
      if (result) return { ...record, result };
    }
    const left = started + waitMs - Date.now();
    const over = record.result.status !== 'running' || left <= 0;
    if (onProgress && (waited || !over)) newProgress().forEach(onProgress);
    if (over) return record;
    const pause = Math.min(POLL_MS + (Date.now() - started) / 200, SLOWEST_POLL_MS, left);
    await sleep(pause, undefined, { signal });
  }
}
