// Which files of a target the steps cover. Base to A and A to B cover base to B.
import type { FileVersions } from '../../model/change.ts';
import { findByPath, groupBy } from '../../system/collections.ts';
import type { Edge, Step, StepFile } from './records.ts';

/** How far back to look for a version from this branch, before one from another branch will do. */
const MOST_COMPARED = 20;

export interface CoverageQuestion {
  files: FileVersions[];
  isOnBranch(step: Step): boolean;
  /** Oldest first. */
  edgesOf(path: string): Edge[];
  stepOf(id: string): Step | undefined;
  /** Whether this confirmation is good enough for the request. */
  accepts(step: Step, file: StepFile): boolean;
  /** The target's versions of files that are not among `files`. Undefined for one that has changed, and was not read. */
  versionsOf(paths: string[]): Promise<Map<string, string | undefined>>;
  /** A file that was put back as it was is then one more edit to confirm, where otherwise it voids its steps. */
  countsReverts?: boolean;
}

/** A file with something left to confirm. */
export interface Uncovered extends FileVersions {
  /** Its latest confirmed version, or else `from`. */
  confirmed: string;
  /** The versions that steps of other files are counted with, on the ground that this is a later edit of them. */
  continues: string[];
}

export interface Covered {
  uncovered: Uncovered[];
  /** By path, the steps that lead to its latest confirmed version. */
  chains: Map<string, Step[]>;
  /** All the steps that count, oldest first. */
  steps: Step[];
  /** Some step would count, had the target not dropped one of its files. */
  hasDropped: boolean;
}

/** A step counts only in a tree that holds all of it, or later edits of it. Voiding one can void others, so this repeats. */
export async function findCoverage(question: CoverageQuestion): Promise<Covered> {
  const graph = openGraph(question);
  const versions = new Map<string, string | undefined>(question.files.map(({ path, to }) => [path, to]));
  let hasDropped = false;
  for (;;) {
    const chains = new Map<string, Step[]>();
    const uncovered = new Map<string, Uncovered>();
    for (const file of question.files) {
      const whole = graph.route(file.path, file.from, file.to);
      const chain = whole ?? graph.latestRoute(file);
      chains.set(file.path, graph.stepsOn(chain));
      if (!whole) uncovered.set(file.path, { ...file, confirmed: chain.at(-1)?.to ?? file.from, continues: [] });
    }

    const counted = new Set([...chains.values()].flat());
    const voided: Step[] = [];
    // A Set's loop also visits what is added on the way.
    for (const step of counted) {
      const unknown = step.files.flatMap(({ path }) => (versions.has(path) ? [] : path));
      if (unknown.length > 0)
        for (const [path, version] of await question.versionsOf(unknown)) versions.set(path, version);
      const isHeld = ({ path, from, to }: StepFile) => {
        const now = versions.get(path);
        if (now === undefined || now === to) return true;
        const onward = graph.route(path, to, now, true);
        for (const later of graph.stepsOn(onward ?? [])) counted.add(later);
        if (onward) return true;
        const isDropped = !chains.has(path);
        hasDropped ||= isDropped;
        if (isDropped && question.countsReverts) {
          const known = uncovered.get(path);
          const confirmed = known && !graph.route(path, known.confirmed, to) ? known.confirmed : to;
          uncovered.set(path, { path, from: now, to: now, rules: '', confirmed, continues: known?.continues ?? [] });
        } else if (now === from) return false;
        return uncovered.get(path)?.continues.push(to) !== undefined;
      };
      if (!step.files.every(isHeld)) voided.push(step);
    }
    if (voided.length === 0) {
      return {
        uncovered: [...uncovered.values()],
        chains,
        steps: [...counted].sort((a, b) => a.at - b.at),
        hasDropped,
      };
    }
    for (const step of voided) graph.drop(step);
  }
}

/** The confirmed edges between the versions of each file. A step is opened only once a route needs it. */
function openGraph({ edgesOf, stepOf, accepts, isOnBranch }: CoverageQuestion) {
  const dropped = new Set<string>();
  const refused = new Set<Edge>();
  const byStart = new Map<string, Map<string, Edge[]>>();

  function isAccepted(path: string, edge: Edge): boolean {
    const step = stepOf(edge.step);
    const file = step && findByPath(step.files, path);
    const accepted = Boolean(step && file && accepts(step, file));
    if (!accepted) refused.add(edge);
    return accepted;
  }

  /** By version, the edge that first reaches it from `start`. Of twins, the newest. */
  function reach(path: string, start: string, continuing: boolean): Map<string, Edge | undefined> {
    if (!byStart.has(path))
      byStart.set(
        path,
        groupBy(
          edgesOf(path)
            .filter((edge) => !edge.unconfirmed)
            .reverse(),
          ({ from }) => from,
        ),
      );
    const reached = new Map<string, Edge | undefined>([[start, undefined]]);
    for (const version of reached.keys()) {
      for (const edge of byStart.get(path)?.get(version) ?? []) {
        const isOpen = !dropped.has(edge.step) && !refused.has(edge) && (continuing || !edge.continues);
        if (isOpen && !reached.has(edge.to)) reached.set(edge.to, edge);
      }
    }
    return reached;
  }

  function route(path: string, start: string, end: string, continuing = false): Edge[] | undefined {
    // Git can show a change although both versions are the same, as after `git rm --cached`. It needs a reader too.
    if (start === end) {
      const isOwn = (edge: Edge) => edge.from === end && edge.to === end && !edge.continues && !dropped.has(edge.step);
      const edge = edgesOf(path).findLast((edge) => isOwn(edge) && isAccepted(path, edge));
      return edge && [edge];
    }
    for (;;) {
      const reached = reach(path, start, continuing);
      const edges: Edge[] = [];
      for (let edge = reached.get(end); edge; edge = reached.get(edge.from)) edges.unshift(edge);
      if (edges.length === 0) return undefined;
      if (edges.filter((edge) => !isAccepted(path, edge)).length === 0) return edges;
    }
  }

  /** To the version that was confirmed last, on this branch if there is one. */
  function latestRoute({ path, from }: FileVersions): Edge[] {
    const reached = reach(path, from, false);
    const latest = edgesOf(path)
      .filter((edge) => !edge.continues && !edge.unconfirmed && reached.has(edge.from) && !dropped.has(edge.step))
      .slice(-MOST_COMPARED)
      .reverse();
    const isOwn = (edge: Edge) => [stepOf(edge.step) ?? []].flat().some(isOnBranch);
    for (const edge of [...latest.filter(isOwn), ...latest.filter((edge) => !isOwn(edge))]) {
      const found = isAccepted(path, edge) && route(path, from, edge.to);
      if (found) return found;
    }
    return [];
  }

  return {
    route,
    latestRoute,
    stepsOn: (edges: Edge[]) => edges.flatMap((edge) => stepOf(edge.step) ?? []),
    drop: ({ id }: Step) => dropped.add(id),
  };
}
