// What tests do to findings.
import { isReproduced } from '../../findings/verdict.ts';
import type { Proof } from '../../model/result.ts';
import { describeFix } from '../../store/ledger/fixes.ts';
import type { TrackedFinding } from '../../store/ledger/records.ts';
import { coverageOf, type Demands, findingsIn, type OpenTarget } from './assess.ts';
import { laterEdits } from './rulings.ts';

export const TEST_PASSES = 'The test that reproduced it passes now.';

/** By finding id. A run that overlaps this one cannot talk a reproduced finding down. */
export function recordProofs({ ledger, view }: OpenTarget, proofs: Map<string, Proof>): Promise<void> {
  return ledger.update(async () => {
    const proved = { at: Date.now(), content: view.content };
    const changed = [...proofs].flatMap(([id, proof]): TrackedFinding | [] => {
      const tracked = ledger.findFinding(id);
      if (!tracked || isReproduced(tracked)) return [];
      return { ...tracked, proof, proved, ...(isReproduced({ proof }) && { withdrawn: undefined }) };
    });
    ledger.saveFindings(changed);
  });
}

/**
 * Closes the findings whose tests have passed, and returns the ids of those that stay open. A test can be passed by
 * cheating, so the edit must have been reviewed too, by nobody who still saw the fault in it.
 */
export function recordPasses(open: OpenTarget, demands: Demands, ids: string[]): Promise<string[]> {
  const { ledger, view } = open;
  return ledger.update(async () => {
    const covered = await coverageOf(open, demands);
    const step = covered.uncovered.length === 0 && covered.steps.at(-1);
    const { standings } = await findingsIn(open, covered);
    const left: string[] = [];
    for (const standing of standings.filter(
      ({ tracked, state }) => state === 'open' && ids.includes(tracked.finding.id),
    )) {
      const { tracked, origin } = standing;
      const isContested = tracked.upheld?.content === view.content;
      const fix =
        !isContested && (await describeFix(ledger, tracked, origin, laterEdits(open, covered, standing, []), view));
      if (!fix || !step) {
        left.push(tracked.finding.id);
        continue;
      }
      const when = { step: step.id, branch: view.change.branch, at: Date.now(), content: view.content };
      ledger.saveFindings([
        { ...tracked, fixes: [...tracked.fixes, { ...fix, ...when, reason: TEST_PASSES, isTested: true }] },
      ]);
    }
    return left;
  });
}
