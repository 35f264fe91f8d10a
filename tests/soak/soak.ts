import { printCounts } from './counts.ts';
import { Dice } from './dice.ts';
import { FLOWS, flowWeights, hasSandbox } from './flows.ts';
import { judgeAftermath } from './oracle.ts';
import { Trial } from './trial.ts';

interface Options {
  seed: number;
  cases: number[];
  jobs: number;
  minutes: number;
  /** Leaves out the cases of every other flow. */
  only?: string;
  canMount: boolean;
}

/** Runs the cases, prints each violation and a count of what happened, and says whether all ran and held. */
export async function soak({ seed, cases: all, jobs, minutes, only, canMount }: Options): Promise<boolean> {
  const started = Date.now();
  const weights = flowWeights();
  const flowOf = (index: number) => new Dice(`${seed}/${index}/flow`).weighted(weights);
  const cases = all.filter((index) => only === undefined || flowOf(index) === only);
  const waiting = [...cases];
  const counts = new Map<string, number>();
  let failed = 0;

  async function runCase(index: number) {
    const flow = flowOf(index);
    const trial = await Trial.open(`${seed}/${index}`, canMount, flow === 'prove' || flow === 'fix');
    const { project, providers } = trial;
    try {
      await FLOWS[flow](trial);
      await judgeAftermath(trial);
      const models = providers.exchanges.map(({ behaviour }) => `model: ${behaviour}`);
      const callers = providers.exchanges.map(({ reviewer }) => `calls: ${reviewer}`);
      const events = [`flow: ${flow}`, `size: ${project.size}`, ...trial.events, ...models, ...callers];
      for (const event of events) counts.set(event, (counts.get(event) ?? 0) + 1);
      if (trial.violations.length > 0) {
        failed++;
        console.log(
          `✗ --seed ${seed} --case ${index}: ${[flow, project.target, ...providers.chain, ...trial.events].join(', ')}`,
        );
        for (const violation of new Set(trial.violations)) console.log(`    ${violation}`);
      }
      if (cases.length === 1) printTranscript(trial);
    } finally {
      trial.close();
    }
  }

  async function work() {
    while (waiting.length > 0 && Date.now() - started < minutes * 60_000) {
      const index = waiting.shift() as number;
      await runCase(index);
      if (index % 50 === 0) console.log(`case ${index} done, ${failed} failed so far`);
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));

  printCounts(counts);
  if (!canMount) console.log('disk: not provoked, since this machine gives no private mount namespace');
  if (!hasSandbox()) console.log('prove: not run, since this machine has no sandbox');
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(
    `Seed ${seed}: ${cases.length - waiting.length} of ${cases.length} cases in ${seconds} s, ${failed} failed.`,
  );
  return cases.length > 0 && failed === 0 && waiting.length === 0;
}

function printTranscript({ commands, providers }: Trial) {
  for (const { args, exitCode, signal, stdout, stderr } of commands)
    console.log(`$ adv-review ${args.join(' ')}\n${stderr}${stdout}[${signal ?? `exit ${exitCode}`}]\n`);
  for (const { reviewer, behaviour, read, blockers } of providers.exchanges)
    console.log(`${reviewer}: ${behaviour}, vouched for ${read.length} lines, reported ${blockers.length} bugs`);
}
