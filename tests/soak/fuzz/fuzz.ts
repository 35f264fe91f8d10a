import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const SUBJECTS = [
  'diff',
  'reply',
  'secrets',
  'packing',
  'markdown',
  'events',
  'config',
  'project',
  'ledger',
  'comments',
  'forges',
  'tools',
  'stream',
];

/** Each subject runs in a thread, so that a parser that never returns can be stopped. */
export async function fuzz(seed: number, runs: number, minutes: number, only?: string): Promise<boolean> {
  const deadline = Date.now() + minutes * 60_000;
  let held = true;
  for (const subject of only ? [only] : SUBJECTS) {
    const worker = new Worker(new URL(`subjects/${subject}.ts`, import.meta.url), {
      workerData: { subject, seed, runs },
    });
    const timer = setTimeout(() => {
      console.log(`✗ ${subject}: out of time`);
      worker.terminate();
    }, deadline - Date.now());
    const [exitCode] = await once(worker, 'exit');
    clearTimeout(timer);
    held &&= exitCode === 0;
  }
  return held;
}
