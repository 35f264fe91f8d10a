// Edit, test, review: again and again, until nothing blocks or nothing more is gained.
import { blocks, reproductionsOf } from '../../findings/verdict.ts';
import { git } from '../../git/git.ts';
import { InputError } from '../../model/context.ts';
import type { Finding, FixRound } from '../../model/result.ts';
import { wasAnswered } from '../../report/facts.ts';
import type { EditableCopy } from '../../repository/open.ts';
import { paragraphs } from '../../system/template.ts';
import { plural } from '../../system/units.ts';
import { maskPatch } from '../common/patch.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { followedBy, withFindings } from '../prove/outcomes.ts';
import type { Trial } from '../prove/provers.ts';
import { settle } from '../prove/settle.ts';
import { type Ending, passed, type Test } from '../prove/workbench.ts';
import { performReview } from '../review/perform.ts';
import { editCopy } from './edit.ts';
import type { FixJob } from './fixer.ts';
import { changedPaths, planEditReview } from './review-edit.ts';

export const DEFAULT_ROUNDS = 3;
const LONGEST_FAILURE = 20_000;
const NOT_FOUND = [126, 127];

/** How far the work has come. `copy` and `trial.tree` hold every edit that was kept. */
export interface Work {
  outcome: Outcome;
  trial: Trial;
  copy: EditableCopy;
  rounds: FixRound[];
  /** Whether `--test` passes on that tree. Undefined until it has been run. */
  testPasses?: boolean;
  /** What to tell the fixer of a round that was just rolled back. */
  failure?: string;
}

/** A credential must be rotated, which no edit does. */
export const fixable = ({ findings = [] }: Outcome, { review }: FixJob): Finding[] =>
  findings.filter((finding) => blocks(finding, review.settings.failOn) && finding.origin !== 'local');

/** Changes `work` as it goes, so that an error loses no round that was paid for. */
export async function runRounds(fix: FixJob, work: Work, context: RunContext): Promise<void> {
  const { rounds: most = DEFAULT_ROUNDS } = fix.options;
  while (work.outcome.status === 'reviewed' && fixable(work.outcome, fix).length > 0 && work.rounds.length < most) {
    const number = work.rounds.length + 1;
    const say = (text: string) => context.onProgress?.({ kind: 'note', text: `Round ${number} of ${most}: ${text}` });
    const round = await runRound(fix, work, say, context);
    if (!round) return;
    const isFirstSetback = round.outcome === 'rolled-back' && work.rounds.at(-2)?.outcome !== 'rolled-back';
    if (round.fixed.length === 0 && !isFirstSetback) return;
  }
}

async function runRound(fix: FixJob, work: Work, say: (text: string) => void, context: RunContext) {
  const { trial, copy, failure } = work;
  const blockers = fixable(work.outcome, fix);
  work.testPasses ??= await passesAtFirst(fix, trial, say);
  say(`${plural(blockers.length, 'blocker')} to fix.`);
  const { attempts, success, tree, undo } = await editCopy(
    fix,
    { bench: trial.bench, copy, blockers, failure },
    context,
  );
  const notes = success ? [] : ['No fixer answered, so the rounds ended early.'];
  work.outcome = withFindings(work.outcome, work.outcome.findings ?? [], { attempts, notes });
  if (!success) return undefined;

  const { reviewer, vendor, model } = success.attempt;
  const files = await changedPaths(trial.bench, trial.tree, tree);
  const round: FixRound = {
    fixer: { reviewer, vendor, model },
    outcome: 'no-edit',
    summary: success.value,
    files,
    fixed: [],
    raised: [],
  };
  work.rounds.push(round);
  if (files.length === 0) return round;

  say(`${plural(files.length, 'file')} edited.`);
  round.outcome = 'rolled-back';
  const { broken, testPasses } = await runTests(fix, work, tree, say).catch((error) => {
    undo();
    throw error;
  });
  work.failure = broken && (await describeFailure(work, tree, broken));
  if (broken) {
    undo();
    say(`rolled back, since ${broken.command} no longer passes.`);
    return Object.assign(round, { broke: broken.command });
  }

  round.outcome = 'unreviewed';
  Object.assign(work, { testPasses, trial: { ...trial, tree } });
  work.trial = await planEditReview(fix, trial, { tree, fixer: vendor }, context);
  const reviewed = await settle(
    await performReview(work.trial.job, context),
    work.trial,
    fix.options.prove ? 'untried' : 'none',
    context,
  );
  const { status, coverage, independent = null } = reviewed;
  const fresh = reviewed.attempts?.filter(({ cached }) => !cached);
  const findings = wasAnswered(reviewed) ? followedBy(work.outcome, reviewed) : (work.outcome.findings ?? []);
  work.outcome = withFindings({ ...work.outcome, status, coverage, independent }, findings, {
    attempts: fresh,
    notes: reviewed.notes,
  });

  const left = fixable(work.outcome, fix).map(({ id }) => id);
  const earlier = blockers.map(({ id }) => id);
  if (status === 'reviewed') round.outcome = 'reviewed';
  round.fixed = earlier.filter((id) => !left.includes(id));
  round.raised = left.filter((id) => !earlier.includes(id));
  say(`${round.fixed.length} fixed, ${left.length} left.`);
  return round;
}

async function runTest({ bench, job }: Trial, tree: string, { command, files }: Test, say: (text: string) => void) {
  say(`running ${command}`);
  const ending = await bench.run(tree, { command, files, timeoutMs: job.settings.timeoutMs || undefined });
  if (ending.kind === 'broken') throw new InputError(`The sandbox did not start: ${ending.problem}`, 'no-sandbox');
  return ending;
}

async function passesAtFirst({ options }: FixJob, trial: Trial, say: (text: string) => void) {
  if (!options.test) return undefined;
  const ending = await runTest(trial, trial.tree, { command: options.test, files: [] }, say);
  if (ending.kind === 'exited' && NOT_FOUND.includes(ending.exitCode))
    throw new InputError(`--test cannot be run in the sandbox: ${ending.output.trim().split('\n').at(-1)}`);
  return passed(ending);
}

type Broken = { command: string; ending: Exclude<Ending, { kind: 'broken' }> };

/** `--test`, and the tests of what earlier rounds fixed. Those of open findings are run after the review. */
async function runTests({ options }: FixJob, work: Work, tree: string, say: (text: string) => void) {
  const { trial, outcome, rounds } = work;
  const own = options.test
    ? { command: options.test, ending: await runTest(trial, tree, { command: options.test, files: [] }, say) }
    : undefined;
  const testPasses = own && passed(own.ending);
  if (own && work.testPasses && !testPasses) return { broken: own };
  const isFixedHere = ({ id }: Finding) => rounds.some(({ fixed }) => fixed.includes(id));
  for (const test of reproductionsOf(outcome.findings?.filter(isFixedHere) ?? [])) {
    const ending = await runTest(trial, tree, test, say);
    if (!passed(ending)) return { broken: { command: test.command, ending } };
  }
  return { testPasses };
}

async function describeFailure({ trial, copy }: Work, tree: string, { command, ending }: Broken): Promise<string> {
  const patch = await git(trial.bench.repository, [
    'diff-tree',
    '-p',
    '--no-ext-diff',
    '--no-textconv',
    trial.tree,
    tree,
  ]);
  return paragraphs((await maskPatch(patch, copy)).slice(0, LONGEST_FAILURE), `$ ${command}`, ending.output);
}
