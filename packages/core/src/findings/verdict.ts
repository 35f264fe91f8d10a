import type { Finding, Proof, Result, Verdict } from '../model/result.ts';

/** Whether a finding bears on the verdict. */
export function counts(finding: Pick<Finding, 'state'>): boolean {
  return finding.state === 'new' || finding.state === 'open';
}

/** By a reviewer's word, which a new report undoes. */
export const isClosed = ({ state }: Pick<Finding, 'state'>): boolean => state === 'fixed' || state === 'withdrawn';

/** Whether its severity is one that blocks. */
export const isGrave = ({ severity }: { severity: string }): boolean => severity <= 'P1';

/** Whether it is open and grave enough to need fixing. `never` only keeps that out of the exit code. */
export const blocks = (finding: Finding, failOn: Result['failOn'] = 'P1'): boolean =>
  counts(finding) && finding.severity <= (failOn === 'never' ? 'P1' : failOn);

/** Null unless a review took place. What the model itself concluded plays no part. */
export function verdictOf({
  status,
  artifact,
  findings,
  threshold = 'P1',
}: Pick<Result, 'status' | 'artifact' | 'findings' | 'threshold'>): Verdict | null {
  if (status !== 'reviewed' && status !== 'partial') return null;
  const severities = new Set(findings.filter(counts).map((finding) => finding.severity));
  if (severities.has('P0')) return artifact === 'code' ? 'DO_NOT_MERGE' : 'RETHINK';
  const isBlocked = [...severities].some((severity) => isGrave({ severity }) || severity <= threshold);
  if (isBlocked || status === 'partial') return 'REVIEW_NEEDED';
  return artifact === 'code' ? 'SHIP' : 'PROCEED';
}

/** A test that we ran shows it, so no model's word ends it. */
export const isReproduced = ({ proof }: Pick<Finding, 'proof'>): boolean => proof?.outcome === 'reproduced';

/** The tests that reproduced them. */
export const reproductionsOf = (findings: Finding[]): Proof[] =>
  findings.flatMap((finding) => (isReproduced(finding) && finding.proof) || []);

/** A credential is our own observation, and needs no test. */
export const isProvable = (finding: Finding): boolean => blocks(finding) && finding.origin !== 'local';
