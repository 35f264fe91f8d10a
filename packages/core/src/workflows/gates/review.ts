// Every gate is `check`, and then a review of what that finds uncovered.
import type { TargetOptions } from '../../config/options.ts';
import { loadSettings, withProject } from '../../config/settings.ts';
import { isProvable, isReproduced } from '../../findings/verdict.ts';
import { type Repository, unlessGitFails } from '../../git/git.ts';
import { withCopies } from '../../git/versions.ts';
import { targetFromComparison } from '../../material/target/change.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Finding, Result } from '../../model/result.ts';
import type { Comparison, Target } from '../../model/target.ts';
import { failures, wasAnswered } from '../../report/facts.ts';
import { outageOf, rememberOutage } from '../../reviewers/routing/health.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { newRunId, placeOf } from '../../store/runs.ts';
import { duration } from '../../system/units.ts';
import { check } from '../check/check.ts';
import { listFindings } from '../check/findings.ts';
import { isFromHistory } from '../check/history.ts';
import { newResult, saveRun } from '../common/results.ts';
import { routeFor } from '../route/route.ts';
import { blockersOf, type GateOutcome } from './decision.ts';
import { faultOf, type Gate } from './gate.ts';

/** How the command line names a gate's target, for the commands that a report ends with. */
export type Naming = Pick<TargetOptions, 'base' | 'commit' | 'text'>;

/** What the ledger says of a comparison. Undefined where that cannot be told. */
export async function checkComparison(repository: Repository, comparison: Comparison, gate: Gate, naming: Naming = {}) {
  const target = await unlessGitFails(targetOf(repository, comparison));
  const result = target && (await checkTarget(gate, target, naming));
  if (result?.errorCode === 'damaged-store') throw errorOf(result, gate.context);
  return result && wasAnswered(result) ? result : undefined;
}

/** Whatever goes wrong, what is known to block the work still does. */
export async function reviewComparison(
  repository: Repository,
  comparison: Comparison,
  naming: Naming,
  gate: Gate,
): Promise<GateOutcome> {
  const { root, context } = repository;
  const outcome = await targetOf(repository, comparison)
    .then((target) => reviewUncovered(gate, target, naming))
    .catch((error): GateOutcome => ({ kind: 'unreviewed', isNews: true, ...faultOf(error, gate.given, context) }));
  if (outcome.kind !== 'unreviewed' || outcome.result || outcome.isDamaged) return outcome;
  // The work cannot be read, so all that is open on its branch counts.
  const open = await listFindings({}, context);
  const findings = open.filter(({ branches }) => branches.includes(comparison.branch ?? ''));
  return { ...outcome, result: storeBlockers(comparison.label, root, findings, outcome.why, context) };
}

export async function reviewUncovered(gate: Gate, target: Target, naming: Naming): Promise<GateOutcome> {
  const { context, deadline, fault } = gate;
  const reviewOptions = optionsFor(gate, target);
  const checked = await checkTarget(gate, target, naming);
  if (!wasAnswered(checked)) throw errorOf(checked, context);
  const unreviewed = (why: string, more = {}) =>
    ({ kind: 'unreviewed', why, isNews: true, result: checked, ...more }) as const;
  if (fault) return unreviewed(fault);
  // A review of the same work would also give the partner's findings away.
  if (checked.sealed)
    return unreviewed(`The blind run ${checked.sealed.join(', ')} is sealed until its host has filed.`);
  const { unconfirmed } = checked.coverage;
  const needsTests = gate.proves && checked.findings.some(awaitsTest);
  if (unconfirmed.length === 0 && !needsTests) return { kind: 'covered', result: checked };
  const gaps = new Map(target.incomplete?.map(({ path, reason }) => [path, reason]));
  // A file that is sent in part is worth a review all the same.
  if (
    unconfirmed.length > 0 &&
    unconfirmed.every((path) => gaps.has(path) && !target.files.some((file) => file.path === path))
  )
    return unreviewed([...gaps.values()][0] ?? '', { isFinal: true });

  const caller = [placeOf(context), reviewOptions.host];
  const settings = withProject(loadSettings(reviewOptions, context.env), target.project);
  const chain = async () => (await routeFor({ settings }, context)).chain;
  const outage = await outageOf(caller, chain, context.env);
  if (outage?.blocksCalls) return unreviewed(outage.why, { isNews: false });

  const result = await reviewOrProve(gate, target, naming);
  context.signal?.throwIfAborted();
  if (wasAnswered(result)) {
    const findings = [...result.findings, ...checked.findings.filter(isFromHistory)];
    const isFinal = result.coverage.unconfirmed.every((path) => gaps.has(path));
    return { kind: 'answered', result: { ...result, findings }, isFinal };
  }
  if (result.errorCode === 'damaged-store') throw errorOf(result, context);
  // The review may have ended, and only the tests that followed it not.
  const since = gate.proves && (await checkTarget(gate, target, naming));
  if (since && since.status === 'reviewed') return { kind: 'answered', result: storeCheck(since, context) };
  const why = whyNot(result, gate);
  const wasTried = deadline.aborted || result.attempts.some(({ outcome }) => outcome !== 'sandbox');
  const isNews = wasTried || !outage || outage.wasTried;
  if (isNews) rememberOutage(caller, why, wasTried ? await chain() : undefined, context.env);
  return unreviewed(why, {
    isNews,
    isTooLarge: result.errorCode === 'too-many-calls',
    ...(since && { result: since }),
  });
}

/** No prover has tried it yet, or only its test can end it. */
const awaitsTest = (finding: Finding) => isProvable(finding) && (!finding.proof || isReproduced(finding));

/** Where no sandbox works, the work is still reviewed. */
async function reviewOrProve(gate: Gate, target: Target, naming: Naming): Promise<Result> {
  const { given, proves, timed } = gate;
  const start = (name: 'review' | 'prove') =>
    given.startReview(name, { ...optionsFor(gate, target), ...naming, target, once: true }, timed);
  const proved = proves ? await start('prove') : undefined;
  if (proved && proved.errorCode !== 'no-sandbox') return proved;
  const reviewed = await start('review');
  return { ...reviewed, notes: [...reviewed.notes, ...(proved?.error ? [proved.error] : [])] };
}

function storeCheck(checked: Result, context: Context): Result {
  const result = { ...checked, id: checked.id || newRunId() };
  return saveRun(context.env, { result, place: placeOf(context) }) ?? checked;
}

/** Stores findings that came from no review as a run, so that they can be read and dismissed. Undefined when none blocks. */
export function storeBlockers(target: string, root: string, findings: Finding[], error: string, context: Context) {
  if (blockersOf({ findings }).length === 0) return undefined;
  const result: Result = { ...newResult('review'), status: 'failed', error, target, root, findings };
  return saveRun(context.env, { result, place: placeOf(context) }) ?? result;
}

function targetOf(repository: Repository, comparison: Comparison): Promise<Target> {
  const { copies } = Ledger.of(repository, repository.context.env);
  return targetFromComparison(withCopies(repository, copies), { ...comparison, mayBeEmpty: true }, {});
}

/** What blocks is the project's to say. The user's own `failOn` is only about exit codes. */
const optionsFor = ({ reviewOptions }: Gate, { project }: Target) => ({
  ...reviewOptions,
  failOn: project?.keys.failOn ?? ('P1' as const),
});

/** It has no deadline: what is open must be known even once there is no time for a review. */
function checkTarget(gate: Gate, target: Target, naming: Naming) {
  return check({ ...optionsFor(gate, target), ...gate.checkOptions, ...naming, target }, gate.context);
}

function errorOf({ error = '', errorCode }: Result, { signal }: Context): Error {
  signal?.throwIfAborted();
  return new InputError(error, errorCode);
}

function whyNot(result: Result, { deadline, deadlineMs }: Gate): string {
  if (deadline.aborted) return `The review passed its deadline of ${duration(deadlineMs)}.`;
  if (result.errorCode === 'too-many-calls') {
    return `${result.error} A gate takes neither flag: run that review yourself, use .gitignore, or raise maxCalls in the config file.`;
  }
  if (result.error) return result.error;
  const tried = result.attempts.filter(({ outcome }) => outcome !== 'missing');
  const faults = failures({ ...result, attempts: tried }).map(
    ({ text, fix }) => `- ${text}${fix ? ` Fix: ${fix}` : ''}`,
  );
  return faults.length > 0
    ? `No reviewer answered.\n${faults.join('\n')}`
    : 'No reviewer is available. Run: adv-review doctor';
}
