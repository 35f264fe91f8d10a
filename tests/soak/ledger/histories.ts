import { printCounts } from '../counts.ts';
import { runHistory } from './history.ts';

const LENGTH = 40;

/** Runs random histories against the ledger's model, prints each violation, and says whether all ran and held. */
export async function histories(seed: number, cases: number[], minutes: number): Promise<boolean> {
  const started = Date.now();
  const counts = new Map<string, number>();
  let [done, failed] = [0, 0];
  for (const index of cases) {
    if (Date.now() - started > minutes * 60_000) break;
    const { log, events, violation } = await runHistory(`${seed}/${index}`, LENGTH);
    done++;
    for (const event of events) counts.set(event, (counts.get(event) ?? 0) + 1);
    if (cases.length === 1) console.log(log.join('\n'));
    if (violation === undefined) continue;
    failed++;
    console.log(`✗ --ledger --seed ${seed} --case ${index}, after ${log.length} lines: ${violation}`);
  }
  printCounts(counts);
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(`Seed ${seed}: ${done} of ${cases.length} histories in ${seconds} s, ${failed} failed.`);
  return failed === 0 && done === cases.length;
}
