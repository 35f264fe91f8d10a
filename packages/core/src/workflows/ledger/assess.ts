// What the ledger says of a target. `review`, `check` and the gates all ask here.
import { EFFORTS } from '@adv-review/adapters/common/effort';
import type { Env } from '@adv-review/adapters/types';
import { DEFAULT_EFFORT, type Settings } from '../../config/settings.ts';
import { rank } from '../../findings/merge.ts';
import { relocate } from '../../findings/relocate.ts';
import type { Finding } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import type { RepositoryFiles } from '../../model/tools.ts';
import { type Identity, isIndependent } from '../../reviewers/host/authors.ts';
import { applyDismissals, isDismissed } from '../../store/dismissals.ts';
import { type Covered, findCoverage } from '../../store/ledger/coverage.ts';
import type { Ledger } from '../../store/ledger/ledger.ts';
import type { Step, StepFile } from '../../store/ledger/records.ts';
import { findStandings, type Standing, stepsHeld } from '../../store/ledger/standing.ts';
import type { TargetView } from '../../store/ledger/view.ts';
import { digest } from '../../system/digest.ts';
import { remembering } from '../../system/remembering.ts';

/** A target beside its ledger. */
export interface OpenTarget {
  target: Pick<Target, 'files' | 'root'>;
  ledger: Ledger;
  view: TargetView;
  tree: RepositoryFiles | null;
  env: Env;
}

/** What a step must have been reviewed with, to count for this request. Plain data. */
export interface Demands {
  instructions: Step['instructions'];
  /** By reviewer. One that is not listed may have had any effort. */
  efforts: Record<string, string>;
  /** Stand in for a step's authors where those are not known. */
  identity: Identity;
  /** Who may review their own work this once, since the user asks for them: `reviewer:model`, where the model may be empty. */
  named: string[];
  /** The vendors that must each have read every file, as those of a panel. */
  readers: string[];
}

export function demandsOf(
  { artifact, spec }: Pick<Target, 'artifact' | 'spec'>,
  { stance = 'adversarial', focus }: { stance?: string; focus?: string },
  settings: Settings,
  identity: Identity,
): Demands {
  const efforts = Object.entries(settings.reviewers).map(([name, { effort = DEFAULT_EFFORT }]) => [name, effort]);
  return {
    instructions: { stance, artifact, focus: focus && digest(focus), spec: spec && digest(spec) },
    efforts: Object.fromEntries(efforts),
    identity,
    named: settings.withIsStanding
      ? []
      : (settings.with ?? []).map(({ reviewer, model = '' }) => `${reviewer}:${model}`),
    readers: [],
  };
}

/** A model may be named by a part of its id, and with its provider before that. */
export function isNamedIn({ named }: Demands, { reviewer, model }: Step['reviewers'][number]): boolean {
  return named.some((name) => name.startsWith(`${reviewer}:`) && model.includes(name.replace(/^[^:]*:(.*\/)?/, '')));
}

const authorsOf = ({ authors, authorship }: Step, { identity }: Demands) =>
  authorship === 'unknown' ? [...authors, ...identity.authors] : authors;

/** Why a confirmation does not count for a request, if it does not. */
export function shortfallOf(step: Step, file: StepFile, demands: Demands, rules = file.rules): string | undefined {
  const [had, wanted] = [step.instructions, demands.instructions];
  const rank = (effort = '') => (EFFORTS as readonly string[]).indexOf(effort);
  const isNamed = step.reviewers.some((each) => isNamedIn(demands, each));
  if (file.by.length === 0) return 'only in part';
  if (demands.readers.some((vendor) => !file.by.includes(vendor))) return 'not by the whole panel';
  if (!step.authorsMayConfirm && !isNamed && file.by.some((vendor) => authorsOf(step, demands).includes(vendor))) {
    return "only by its author's vendor";
  }
  if (had.stance !== wanted.stance || had.artifact !== wanted.artifact) return 'with another stance';
  if (wanted.focus && had.focus !== wanted.focus) return 'without this focus';
  if (wanted.spec && had.spec !== wanted.spec) return 'without this spec';
  if (file.rules !== rules) return 'under other rules';
  return step.reviewers.some(({ reviewer, effort }) => rank(effort) < rank(demands.efforts[reviewer]))
    ? 'at a lower effort'
    : undefined;
}

export function coverageOf(
  { ledger, view }: OpenTarget,
  demands: Demands,
  { countsReverts = false } = {},
): Promise<Covered> {
  // Opened first, so that a damaged ledger never reads as one that covers nothing.
  void ledger.index;
  return findCoverage({
    files: view.change.files,
    isOnBranch: (step) => view.isOnBranch(step),
    edgesOf: ledger.edgesOf,
    stepOf: ledger.stepOf,
    accepts: (step, file) => !shortfallOf(step, file, demands, view.versions.get(file.path)?.rules),
    versionsOf: view.versionsOf,
    countsReverts,
  });
}

/** The findings that the ledger has for a target, at today's lines. */
export interface Known {
  standings: Standing[];
  findings: Finding[];
  /** The ids of those whose quote is still there. */
  quoted: Set<string>;
}

export async function findingsIn(open: OpenTarget, covered: Covered, alsoHeld: string[] = []): Promise<Known> {
  const standings = await findStandings(
    open.ledger,
    open.view,
    new Set([...stepsHeld(covered), ...alsoHeld]),
    remembering((id) => isDismissed(open.env, id)),
  );
  const stated = standings.map(({ tracked: { finding, withdrawn, proof }, state, fix }): Finding => {
    const { reason: _reason, proof: _proof, ...rest } = finding;
    const reason = (withdrawn ?? fix)?.reason;
    return { ...rest, state, ...(proof && { proof }), ...(reason !== undefined && { reason }) };
  });
  const { findings, standing } = await relocate(stated, open.target, open.tree);
  return { standings, findings: rank(applyDismissals(findings, open.env)), quoted: standing };
}

/** Whether strangers to the work confirmed all of it. Null when that cannot be told. */
export function independenceOf({ steps }: Pick<Covered, 'steps'>, demands: Demands): boolean | null {
  const each = steps.map((step) => {
    const known = step.authorship !== 'unknown' || demands.identity.known;
    return isIndependent({ authors: authorsOf(step, demands), known }, [
      ...new Set(step.files.flatMap(({ by }) => by)),
    ]);
  });
  return each.includes(false) ? false : each.length === 0 || each.includes(null) ? null : true;
}
