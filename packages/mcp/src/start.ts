import type { Context } from '@adv-review/core/context';
import type { Result } from '@adv-review/core/result';
import { cancelRun, getResult } from '@adv-review/core/runs/manage';
import { inLine } from '@adv-review/core/runs/queue';
import type { Call } from './call.ts';

/** Begins a background run in its turn, and waits a while for it to end. */
export async function startAndWait(
  call: Call,
  context: Context,
  waitSeconds: number | undefined,
  start: (context: Context) => Promise<Result>,
): Promise<Result> {
  const started = await inLine(context, start);
  const { id } = started;
  if (started.status !== 'running') return started;
  context.onProgress?.({ kind: 'note', text: `Run ${id} has started.` });
  try {
    context.signal?.throwIfAborted();
    return await getResult({ id, wait: call.waitLeft(waitSeconds) }, context);
  } catch (error) {
    if (call.wasCancelled()) await cancelRun(id, { ...context, signal: undefined });
    throw error;
  }
}
