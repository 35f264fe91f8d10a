// What a prover's claim comes to, given the runs that we saw.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { isTestPath } from '../../material/packing/order.ts';
import type { Finding, Proof } from '../../model/result.ts';
import type { GivenFile, SeenRun } from './run-tool.ts';
import { type Ending, passed, type Test } from './workbench.ts';

const runNumber = z.catch(z.nullish(z.coerce.number()), null);
export const claimSchema = z.object({
  id: z.string(),
  outcome: z.catch(z.enum(['reproduced', 'refuted', 'unproven']), 'unproven'),
  run: runNumber,
  fixedRun: runNumber,
  file: z.nullish(z.string()),
  quote: z.nullish(z.string()),
  reason: z.nullish(z.string()),
});
export type ProofClaim = z.infer<typeof claimSchema>;

/** What the judge may look into for itself. */
export interface Evidence {
  runs: SeenRun[];
  /** Which of these the reviewed code has. */
  existing(paths: string[]): Promise<Set<string>>;
  /** Undefined where there is no base. */
  runAtBase(test: Test): Promise<Ending | undefined>;
  isQuoted(quote: string, file: string | null): Promise<boolean>;
}

export type Judgement = Omit<Proof, 'by' | 'vendor'>;

export const unproven = (reason: string): Judgement => ({
  outcome: 'unproven',
  reason,
  command: '',
  files: [],
  output: '',
  regression: false,
});

export async function judge(claim: ProofClaim, finding: Finding, evidence: Evidence): Promise<Judgement> {
  const reason = claim.reason?.trim() ?? '';
  if (claim.outcome === 'unproven') return unproven(reason || 'The prover could not settle it.');
  const [run, fixed] = [claim.run, claim.fixedRun].map((number) => evidence.runs[(number ?? 0) - 1]);
  const pathOf = ({ path }: GivenFile) => posix.normalize(path);
  const existing = await evidence.existing([run, fixed].flatMap((each) => each?.files.map(pathOf) ?? []));
  const isSource = (file: GivenFile) =>
    existing.has(pathOf(file)) && (!isTestPath(file.path) || pathOf(file) === finding.file);
  // A run that changes the code says nothing about the code as it is.
  const isOnThisCode = run && !run.isAtBase && !run.files.some((file) => file.old || existing.has(pathOf(file)));
  const shown = (outcome: Proof['outcome'], { command, files, ending }: SeenRun, regression = false): Judgement => ({
    outcome,
    reason,
    command,
    files: files.map((file) => ({ path: pathOf(file), content: file.content })),
    output: ending.kind === 'broken' ? '' : ending.output,
    regression,
  });

  if (claim.outcome === 'refuted') {
    if (!reason) return unproven('It was called refuted, with no reason.');
    if (isOnThisCode && passed(run.ending)) return shown('refuted', run);
    for (const quote of claim.quote ? [claim.quote] : (reason.match(/(?<=`)[^`\n]{12,}(?=`)/g) ?? [])) {
      if (!(await evidence.isQuoted(quote, claim.file ?? finding.file))) continue;
      const cited = reason.includes(quote) ? reason : `${reason} See ${claim.file ?? finding.file}: ${quote}`;
      return { ...unproven(cited), outcome: 'refuted' };
    }
    return unproven(`It was called refuted, with no passing run and no quote that we found: ${reason}`);
  }

  if (!run) return unproven('It was called reproduced, by a run that did not take place.');
  if (!isOnThisCode)
    return unproven('The failing run was not of this code: it was on the base, or changed existing files.');
  if (run.ending.kind !== 'exited')
    return unproven('The test was stopped at a limit, so it neither failed nor passed.');
  if (passed(run.ending)) return unproven('It was called reproduced, but the test passes on this code.');

  const isSameTest = ({ command, files }: SeenRun) =>
    command === run.command && run.files.every((own) => files.some((file) => isSameFile(file, own)));
  const atBase =
    evidence.runs.find((each) => each.isAtBase && isSameTest(each) && each.files.length === run.files.length)?.ending ??
    (await evidence.runAtBase(shown('reproduced', run)));
  if (atBase && passed(atBase)) return shown('reproduced', run, true);

  const fix = fixed?.files.filter((file) => !run.files.some((own) => isSameFile(file, own))) ?? [];
  const leavesTests = (file: GivenFile) =>
    isSource(file) || (!existing.has(pathOf(file)) && !run.files.some((own) => pathOf(own) === pathOf(file)));
  const isFixed =
    fixed &&
    !fixed.isAtBase &&
    passed(fixed.ending) &&
    isSameTest(fixed) &&
    fix.some(isSource) &&
    fix.every(leavesTests);
  return isFixed
    ? shown('reproduced', run)
    : unproven('The test fails, but it was not seen to pass, unchanged, on the base or with a fix of the source.');
}

const isSameFile = (a: GivenFile, b: GivenFile) =>
  isDeepStrictEqual([a.path, a.content, a.old || ''], [b.path, b.content, b.old || '']);
