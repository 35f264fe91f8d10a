import { loadSettings, type Settings, thresholdOf, withProject } from '../../config/settings.ts';
import { groundSecrets } from '../../findings/ground.ts';
import { rank } from '../../findings/merge.ts';
import { counts, verdictOf } from '../../findings/verdict.ts';
import type { Context } from '../../model/context.ts';
import type { Finding, Result } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { nextCommands } from '../../report/next.ts';
import { identify, withProjectAuthors } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import { placeOf } from '../../store/runs.ts';
import { findByPath, groupBy } from '../../system/collections.ts';
import { folded } from '../../system/units.ts';
import { asResult, newResult, saveRun } from '../common/results.ts';
import { argumentsOf, resolveTarget } from '../common/target.ts';
import {
  coverageOf,
  type Demands,
  demandsOf,
  findingsIn,
  independenceOf,
  type OpenTarget,
  shortfallOf,
} from '../ledger/assess.ts';
import { cachedAttempts, describeCoverage } from '../ledger/coverage.ts';
import { openTarget } from '../ledger/open.ts';
import { unsealOverdue } from '../ledger/overdue.ts';
import { recognise, shownOf } from '../ledger/record.ts';
import { sealedRunsOn } from '../ledger/sealed.ts';
import { findCredentialsInHistory } from './history.ts';
import type { CheckOptions } from './options.ts';

const FILES_NAMED = 5;

/** A gate supplies a `target`, and `settings` where the user's cannot be read. It may have searched the commits itself. */
export type CheckInput = CheckOptions & { target?: Target; settings?: Settings; isHistorySearched?: boolean };

/** Whether another vendor has read every changed line, and nothing is open. It calls no model, and never throws. */
export function check(options: CheckInput, context: Context): Promise<Result> {
  return asResult('check', context, async () => {
    const { env } = context;
    const begun = newResult('check');
    const given = options.settings ?? loadSettings(options, env);
    const [target, detection] = await Promise.all([
      options.target ?? resolveTarget({ ...options, artifact: given.artifact }, context),
      detectHost(given.host, context),
    ]);
    const settings = withProject(given, target.project);
    const threshold = thresholdOf(settings);
    const { root, change, artifact } = target;
    const commits = options.isHistorySearched ? [] : (change.comparison?.commits ?? []);
    const [open, inHistory] = await Promise.all([
      openTarget(target, context),
      root && commits.length > 0 ? findCredentialsInHistory({ root, context }, commits) : [],
    ]);
    await unsealOverdue(open.ledger, context);
    const identity = withProjectAuthors(identify(detection, target, settings, env), settings, artifact);
    const focus = options.focus && (await maskSecrets(options.focus, target.fingerprints)).text;
    const demands = demandsOf(target, { stance: settings.stance, focus }, settings, identity);
    const covered = await coverageOf(open, demands);
    const known = await findingsIn(open, covered);
    const scanned = await groundSecrets(target.secrets, target, open.tree, open.ledger.folder);
    const credentials = recognise(open, known, { found: scanned, rulings: [] });
    const isScanned = ({ file, quote, valueHash }: Finding) =>
      credentials.some((each) => each.file === file && quote.includes(each.quote) && each.valueHash === valueHash);
    const findings = rank([...shownOf(known, credentials), ...inHistory.filter((finding) => !isScanned(finding))]);

    const coverage = describeCoverage(target, covered);
    const sealed = sealedRunsOn(open.ledger, open.view);
    const status = coverage.unconfirmed.length + sealed.length > 0 ? 'partial' : 'reviewed';
    const result: Result = {
      ...begun,
      status,
      verdict: verdictOf({ status, artifact, findings, threshold }),
      artifact,
      target: target.label,
      targetArguments: argumentsOf(options),
      head: change.head,
      host: identity.host,
      author: [...new Set(covered.steps.flatMap(({ authors }) => authors))],
      independent: independenceOf(covered, demands),
      findings,
      coverage,
      attempts: cachedAttempts(covered),
      notes: [
        ...target.notes,
        ...(target.incomplete ?? []).map(({ reason }) => reason),
        ...whyUnconfirmed(open, covered, demands),
      ],
      failOn: settings.failOn,
      threshold,
      root: root ?? undefined,
      pr: target.pr,
      ...(sealed.length > 0 && { sealed }),
      ms: Date.now() - Date.parse(begun.startedAt),
    };
    result.next = nextCommands(result)[0]?.command;
    // `dismiss` finds a credential that no review has met only in a stored run.
    const isUnknown = (finding: Finding) => counts(finding) && !open.ledger.findFinding(finding.id);
    return (findings.some(isUnknown) && saveRun(env, { result, place: placeOf(context) })) || { ...result, id: '' };
  });
}

/** A file that was reviewed as it stands, and still does not count, would otherwise be a riddle. */
function whyUnconfirmed({ ledger, view }: OpenTarget, { uncovered }: Covered, demands: Demands): string[] {
  const reasons = uncovered.flatMap(({ path, to }) => {
    const step = ledger.stepOf(
      ledger.edgesOf(path).findLast((edge) => edge.to === to && !edge.unconfirmed)?.step ?? '',
    );
    const file = step && findByPath(step.files, path);
    if (!step || !file) return [];
    const reason = shortfallOf(step, file, demands, view.versions.get(path)?.rules);
    return { path, reason: reason ?? 'only with other changes, or on another base' };
  });
  return [...groupBy(reasons, ({ reason }) => reason)].map(([reason, files]) => {
    const advice = reason.includes('author')
      ? ' With one subscription, set `with` in the config file to that reviewer alone.'
      : '';
    return `Reviewed before, but ${reason}: ${folded(
      files.map(({ path }) => path),
      FILES_NAMED,
    )}.${advice}`;
  });
}
