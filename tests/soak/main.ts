import { parseArgs } from 'node:util';
import { enterPrivateMounts } from './disk.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    runs: { type: 'string' },
    case: { type: 'string' },
    flow: { type: 'string' },
    jobs: { type: 'string', default: '2' },
    minutes: { type: 'string', default: '30' },
    ledger: { type: 'boolean', default: false },
    fuzz: { type: 'boolean', default: false },
  },
});

function count(name: 'seed' | 'runs' | 'case' | 'jobs' | 'minutes', otherwise?: number): number {
  const value = Number(values[name] ?? otherwise);
  if (Number.isInteger(value) && value > 0) return value;
  console.error(`--${name}: expected a whole number above 0, got ${values[name]}.`);
  process.exit(1);
}

const cases = (runs: number) =>
  values.case ? [count('case')] : Array.from({ length: count('runs', runs) }, (_, index) => index + 1);

if (values.ledger) {
  const { histories } = await import('./ledger/histories.ts');
  process.exitCode = (await histories(count('seed'), cases(100), count('minutes'))) ? 0 : 1;
} else if (values.fuzz) {
  const { fuzz } = await import('./fuzz/fuzz.ts');
  process.exitCode = (await fuzz(count('seed'), count('runs', 20_000), count('minutes'), values.case)) ? 0 : 1;
} else {
  const canMount = enterPrivateMounts();
  const { soak } = await import('./soak.ts');
  const held = await soak({
    seed: count('seed'),
    cases: cases(500),
    jobs: count('jobs'),
    minutes: count('minutes'),
    only: values.flow,
    canMount,
  });
  process.exitCode = held ? 0 : 1;
}
