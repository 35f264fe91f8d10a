import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import fc from 'fast-check';

const { subject, seed, runs } = workerData;
const PUMPED_LENGTH = 30_000;
const SUSPECT_MS = 40;

// A thread that never comes to rest would keep what `console` was given.
const print = (line: string) => writeSync(1, `${line}\n`);

function report(title: string, cases: number, problems: string[]) {
  print(`${problems.length > 0 ? '✗' : '✓'} ${subject}: ${title} (${cases} cases)`);
  for (const problem of problems) print(`    ${problem.slice(0, 1200)}`);
  if (problems.length > 0) process.exitCode = 1;
}

/** Text made of these pieces, with a little of anything else. */
export const soupOf = (pieces: readonly string[], maxLength = 30) =>
  fc
    .array(
      fc.oneof(
        { weight: 15, arbitrary: fc.constantFrom(...pieces) },
        { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
      ),
      { maxLength, size: 'max' },
    )
    .map((parts) => parts.join(''));

/** `share` scales the number of cases, for a property that is costly. */
export async function holds<T>(title: string, inputs: fc.Arbitrary<T>, check: (input: T) => unknown, share = 1) {
  const property = fc.asyncProperty(inputs, async (input) => void (await check(input)));
  const { failed, numRuns, counterexample, errorInstance } = await fc.check(property, {
    seed,
    numRuns: Math.ceil(runs * share),
  });
  const cause = `${(errorInstance as Error)?.stack}`.slice(0, 700);
  report(title, numRuns, failed ? [JSON.stringify(counterexample?.[0]) ?? '', cause] : []);
}

/** Repeats a few pieces many times. A suspect is slow if four times the input takes over ten times as long. */
export async function staysLinear(name: string, pieces: readonly string[], read: (text: string) => unknown) {
  const some = (minLength: number) =>
    fc.array(fc.constantFrom(...pieces), { minLength, maxLength: 2 }).map((x) => x.join(''));
  const shapes = fc.sample(fc.tuple(some(0), some(1), some(0)), { seed, numRuns: Math.ceil(runs / 20) });
  const problems: string[] = [];
  for (const [head, unit, tail] of shapes) {
    const time = async (length: number) => {
      const text = head + unit.repeat(Math.ceil(length / (unit.length || 1))) + tail;
      const before = process.threadCpuUsage();
      await read(text);
      return process.threadCpuUsage(before).user / 1000;
    };
    const shape = JSON.stringify({ head, unit, tail });
    try {
      if ((await time(PUMPED_LENGTH)) < SUSPECT_MS) continue;
      const [short, long] = [await time(PUMPED_LENGTH), await time(4 * PUMPED_LENGTH)];
      if (long > 10 * Math.max(short, SUSPECT_MS))
        problems.push(`${shape}: ${Math.round(short)} ms, then ${Math.round(long)} ms`);
    } catch (error) {
      problems.push(`${shape}: ${(error as Error).stack}`);
    }
    if (problems.length >= 3) break;
  }
  report(`${name} takes time in step with its input`, shapes.length, problems);
}
