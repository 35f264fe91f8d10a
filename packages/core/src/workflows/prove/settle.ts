// What follows a review under `prove`: old tests are run again, new ones are sought, and disputes are heard.
import { counts, isProvable, isReproduced } from '../../findings/verdict.ts';
import type { Finding } from '../../model/result.ts';
import { wasAnswered } from '../../report/facts.ts';
import { plural } from '../../system/units.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { reopenTarget } from '../ledger/open.ts';
import { recordPasses, recordProofs, TEST_PASSES } from '../ledger/proofs.ts';
import { hearingOf } from '../review/later.ts';
import { performReview } from '../review/perform.ts';
import { followedBy, withFindings } from './outcomes.ts';
import { type Blocker, type Trial, tryToProve } from './provers.ts';
import { passed } from './workbench.ts';

/** Which blockers go to a prover. A gate runs at every stop, so it tries each once. */
export type ToProve = 'none' | 'untried' | 'unproven' | 'all';

export async function settle(reviewed: Outcome, trial: Trial, toProve: ToProve, context: RunContext): Promise<Outcome> {
  if (!wasAnswered(reviewed)) return reviewed;
  const retested = await retest(reviewed, trial, context);
  return toProve === 'none'
    ? retested
    : hearDisputes(await proveBlockers(retested, trial, toProve, context), trial, context);
}

const ledgerOf = ({ job }: Trial, context: RunContext) => reopenTarget(job.plan.target, job.seen, context);

async function retest(outcome: Outcome, trial: Trial, context: RunContext): Promise<Outcome> {
  const { findings = [] } = outcome;
  const [passing, notes]: [string[], string[]] = [[], []];
  for (const { id, proof } of findings.filter((finding) => counts(finding) && isReproduced(finding))) {
    const { command = '', files = [] } = proof ?? {};
    context.onProgress?.({ kind: 'note', text: `Running the test of ${id}: ${command}` });
    const ending = await trial.bench.run(trial.tree, { command, files });
    if (passed(ending)) passing.push(id);
    if (ending.kind === 'broken') notes.push(`The test of ${id} could not be run: ${ending.problem}`);
    else if (proof && !passed(ending)) proof.output = ending.output;
  }
  const left = passing.length > 0 ? await recordPasses(ledgerOf(trial, context), trial.job.demands, passing) : [];
  notes.push(...left.map((id) => `The test of ${id} passes now, but no reviewer has accepted an edit that fixes it.`));
  const isFixed = ({ id }: Finding) => passing.includes(id) && !left.includes(id);
  const now = findings.map(
    (each): Finding => (isFixed(each) ? { ...each, state: 'fixed', reason: TEST_PASSES } : each),
  );
  return withFindings(outcome, now, { notes });
}

async function proveBlockers(outcome: Outcome, trial: Trial, toProve: ToProve, context: RunContext): Promise<Outcome> {
  const { findings = [] } = outcome;
  const open = ledgerOf(trial, context);
  const blockers = findings.filter(isProvable).flatMap((finding): Blocker | [] => {
    const tracked = open.ledger.findFinding(finding.id);
    const { proof } = finding;
    const hasMoved = tracked?.proved?.content !== open.view.content;
    const isRetried = toProve === 'all' || (toProve === 'unproven' && (hasMoved || proof?.outcome === 'unproven'));
    if (isReproduced(finding) || (proof?.by && !isRetried)) return [];
    const raisedBy = open.ledger.stepOf(tracked?.steps[0] ?? '')?.authors ?? [];
    return {
      finding,
      authors: raisedBy.length > 0 ? raisedBy : trial.job.identity.authors,
      finders: tracked?.finders ?? [],
    };
  });
  if (blockers.length === 0) return outcome;

  context.onProgress?.({ kind: 'note', text: `Trying to reproduce ${plural(blockers.length, 'blocker')}.` });
  const { attempts, proofs } = await tryToProve(blockers, trial, context);
  await recordProofs(open, proofs);
  const now = findings.map((finding) =>
    proofs.has(finding.id) ? { ...finding, proof: proofs.get(finding.id) } : finding,
  );
  return withFindings(outcome, now, { attempts });
}

/** Only its finder can withdraw a finding, so each is shown what speaks against its own. */
async function hearDisputes(outcome: Outcome, trial: Trial, context: RunContext): Promise<Outcome> {
  const { ledger } = ledgerOf(trial, context);
  const byFinders = new Map<string, Finding[]>();
  for (const finding of outcome.findings?.filter((each) => isProvable(each) && each.proof?.outcome === 'refuted') ??
    []) {
    const { askedAt = 0, proved, finders = [] } = ledger.findFinding(finding.id) ?? {};
    if (proved && askedAt < proved.at) byFinders.set(`${finders}`, [...(byFinders.get(`${finders}`) ?? []), finding]);
  }
  let result = outcome;
  for (const [finders, disputed] of byFinders) {
    context.onProgress?.({
      kind: 'note',
      text: `Showing ${plural(disputed.length, 'disputed finding')} to its finder.`,
    });
    const heard = await performReview(
      hearingOf(trial.job, disputed, finders ? finders.split(',') : undefined),
      context,
    );
    const attempts = heard.attempts?.filter(({ cached }) => !cached);
    result = withFindings(result, followedBy(result, wasAnswered(heard) ? heard : result), { attempts });
  }
  return result;
}
