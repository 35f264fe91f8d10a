// A blind run is sealed until its host has filed, or has had an hour to.
import { existsSync } from 'node:fs';
import type { Context } from '../../model/context.ts';
import type { Ledger } from '../../store/ledger/ledger.ts';
import { findRun } from '../../store/read.ts';
import { runPath, startOf } from '../../store/runs.ts';
import { HOST_FILE, joinSealedReport, unmarkSealed } from './sealed.ts';

const SEALED_FOR_MS = 3_600_000;

/** Lets go of the runs whose host filed and did not come back, that have waited long enough, or have nothing to tell. */
export async function unsealOverdue(ledger: Ledger, context: Context, waitMs = SEALED_FOR_MS): Promise<void> {
  for (const { run } of ledger.index.sealed) {
    const status = findRun(context.env, run)?.result.status;
    const age = Date.now() - (startOf(run) ?? 0);
    // It is marked a moment before it is stored.
    if (status === 'running' || (status === undefined && age < Math.min(waitMs, 60_000))) continue;
    if (status && existsSync(runPath(context.env, run, HOST_FILE))) {
      await (await import('./filing.ts')).revealFiled(run, context);
    } else if (age >= waitMs || (status !== 'reviewed' && status !== 'partial')) {
      await joinSealedReport(ledger, run, context);
    } else continue;
    await unmarkSealed(ledger, run);
  }
}
