// What to send, so that nothing is reviewed twice.

import { deltaOf } from '../../material/target/delta.ts';
import type { Context } from '../../model/context.ts';
import type { Target, TargetFile } from '../../model/target.ts';
import type { Covered, Uncovered } from '../../store/ledger/coverage.ts';
import type { StepFile } from '../../store/ledger/records.ts';
import { findByPath } from '../../system/collections.ts';
import { coverageOf, type Demands, type OpenTarget } from './assess.ts';
import { patchesOn } from './patches.ts';

/** Below this, sending a step again is as good as showing what was dropped from it. */
const WORTH_SAVING_LINES = 500;

export interface Unreviewed {
  sent: TargetFile[];
  /** The step that a review of them makes. */
  files: Omit<StepFile, 'by'>[];
  /** By path, the versions whose lines are confirmed and not sent. */
  confirmedVersions: Map<string, Set<string>>;
}

const pathsOf = ({ path, oldPath }: TargetFile) => (oldPath ? [path, oldPath] : [path]);

export function changedLines(files: TargetFile[]): number {
  let count = 0;
  for (const { hunks } of files) for (const { lines } of hunks) for (const line of lines) if (line[0] !== ' ') count++;
  return count;
}

export async function findUnreviewed(
  target: Target,
  open: OpenTarget,
  covered: Covered,
  demands: Demands,
  context: Context,
) {
  const strict = await chooseMaterial(target, open, covered, context);
  if (!covered.hasDropped || changedLines(strict.sent) < WORTH_SAVING_LINES) return strict;
  // Putting one file of a large step back, or renaming a new one, is an edit like any other.
  const withReverts = await coverageOf(open, demands, { countsReverts: true });
  const lenient = await chooseMaterial(target, open, withReverts, context);
  const showsAll = withReverts.uncovered.every(({ path }) => findByPath(lenient.files, path));
  return showsAll && 2 * changedLines(lenient.sent) < changedLines(strict.sent) ? lenient : strict;
}

/** Which commit edited which of the files that are sent, less the edits that are confirmed. */
export function unconfirmedEdits({ change }: Target, { files, confirmedVersions }: Unreviewed) {
  const sent = new Set(files.map(({ path }) => path));
  return change.files.flatMap(({ path, history = [] }) =>
    history.flatMap(({ commit, version }) =>
      sent.has(path) && !confirmedVersions.get(path)?.has(version) ? { commit, path } : [],
    ),
  );
}

/** All of the target, whatever is covered. */
export function everything(target: Target): Unreviewed {
  const files = target.change.files.map((file) =>
    stepFileOf({ ...file, confirmed: file.from, continues: [] }, file.from),
  );
  return { sent: target.files, files, confirmedVersions: new Map() };
}

async function chooseMaterial(
  target: Target,
  open: OpenTarget,
  covered: Covered,
  context: Context,
): Promise<Unreviewed> {
  const { ledger, view } = open;
  const uncovered = new Map(covered.uncovered.map((file) => [file.path, file]));
  const hasEarlier = (path: string) => uncovered.get(path)?.confirmed !== uncovered.get(path)?.from;
  const wanted = covered.uncovered.map(({ path, confirmed, to }) => ({ path, from: confirmed, to }));
  const { root } = target;
  const mayDiffer = root && !view.isDocument && covered.uncovered.some(({ path }) => hasEarlier(path));
  const candidates = mayDiffer ? await deltaOf({ root, context }, target, wanted, ledger.copies) : [];

  const wholeOf = new Map(target.files.flatMap((file) => pathsOf(file).map((path) => [path, file] as const)));
  const raisers = new Set(ledger.index.origins.map(({ step }) => step));
  const isBetter = (delta: TargetFile) => {
    const paths = pathsOf(delta);
    if (!paths.some(hasEarlier)) return false;
    const whole = paths.map((path) => wholeOf.get(path));
    if (whole.includes(undefined)) return true;
    // The author of the rest may review a patch, but not its own lines with it.
    if (paths.every((path) => patchesOn(open, covered, path).areAll)) return true;
    // From another branch's version, a difference that is not much smaller only shows that branch's work being undone.
    const isOwn = paths.every((path) =>
      covered.chains
        .get(path)
        ?.slice(-1)
        .every((step) => view.isOnBranch(step)),
    );
    // Building on another branch's steps would bring their findings along.
    if (!isOwn && paths.some((path) => covered.chains.get(path)?.some(({ id }) => raisers.has(id)))) return false;
    return changedLines([delta]) * (isOwn ? 1 : 2) <= changedLines([...new Set(whole as TargetFile[])]);
  };
  const better = candidates.filter(isBetter);
  const inDelta = new Set(better.flatMap(pathsOf));
  const whole = target.files.filter((file) => pathsOf(file).some((path) => uncovered.has(path) && !inDelta.has(path)));
  const inWhole = new Set(whole.flatMap(pathsOf));
  const deltas = better.filter((delta) => !pathsOf(delta).some((path) => inWhole.has(path)));

  const files = [
    ...[...inWhole].flatMap((path) => {
      const file = view.versions.get(path);
      return file ? stepFileOf({ confirmed: '', continues: [], ...uncovered.get(path), ...file }, file.from) : [];
    }),
    ...deltas
      .flatMap(pathsOf)
      .flatMap((path) => [uncovered.get(path) ?? []].flat().map((file) => stepFileOf(file, file.confirmed))),
  ];
  const confirmedVersions = new Map<string, Set<string>>();
  for (const [path, steps] of covered.chains) {
    const own = inWhole.has(path) ? [] : steps.flatMap((step) => findByPath(step.files, path) ?? []);
    confirmedVersions.set(path, new Set(own.flatMap(({ to, via = [] }) => [to, ...via])));
  }
  for (const file of files) file.via = file.via?.filter((version) => !confirmedVersions.get(file.path)?.has(version));
  return {
    sent: whole.length === target.files.length && deltas.length === 0 ? target.files : [...whole, ...deltas],
    files,
    confirmedVersions,
  };
}

function stepFileOf({ path, to, rules, history = [], continues }: Uncovered, from: string): Omit<StepFile, 'by'> {
  const others = (versions: string[]) => [...new Set(versions)].filter((version) => version !== from && version !== to);
  const via = others(history.flatMap(({ version, onBase }) => (onBase ? version : [])));
  return { path, from, to, rules, via, continues: others(continues) };
}
