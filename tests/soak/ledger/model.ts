// What references/ledger.md promises, in terms of single lines. It shares no code and no method with the product.
// Every line of a history is unique, so a line's text is its identity through renames, rebases and squashes.

export type Tree = Map<string, string[]>;
export interface Target {
  base: Tree;
  tip: Tree;
}
/** A line with `+` or `-` before it. */
type Edit = string;

/** What one reviewer vouched for in one run. */
interface Reading {
  vendor: string;
  /** By file. */
  edits: Map<string, Edit[]>;
  target: Target;
  /** Named by `--with`, so that it is asked even if it is the author. */
  isForced: boolean;
}

interface Blocker {
  fault: string;
  /** Where it was found. */
  file?: string;
  /** The lines that the step which raised it added. */
  step: string[];
  /** The lines that any step which reported it added. */
  related: Set<string>;
  /** Its line as it was before the rewrite in which it was found. Nothing says that the fault was there too. */
  older: Set<string>;
  /** The trees in which somebody who may say so called it fixed. */
  fixedIn: Tree[];
  /** Two vendors may each have raised it, and one takes back only its own. */
  withdrawn?: 'surely' | 'perhaps';
}

/** The one line that repeats, as many do in real code. The model does not follow it. */
export const COMMON_LINE = 'release(handle);';

export const linesOf = (tree: Tree) => new Set([...tree.values()].flat().filter((line) => line !== COMMON_LINE));
export const faultOf = (line: string) => /fault\d+/.exec(line)?.[0];
const about = (tree: Tree, fault: string) => [...linesOf(tree)].filter((line) => faultOf(line) === fault);
const holderIn = (tree: Tree, fault: string) =>
  [...tree].find(([, lines]) => lines.some((line) => faultOf(line) === fault))?.[0];
const isBad = (line: string) => line.includes('divide(');

/** The line at which a fault can still happen: one that divides, with no guard in the tree. */
export function liveLine(tree: Tree, fault: string): string | undefined {
  const lines = about(tree, fault);
  return lines.some((line) => line.includes('guard(')) ? undefined : lines.find(isBad);
}

export function editsOf({ base, tip }: Target): Edit[] {
  const [before, after] = [linesOf(base), linesOf(tip)];
  return [
    ...[...after.difference(before)].map((line) => `+${line}`),
    ...[...before.difference(after)].map((line) => `-${line}`),
  ];
}

const contentOf = (tree: Tree, path: string) => tree.get(path)?.join('\n');
export const changedPaths = ({ base, tip }: Target) =>
  [...new Set([...base.keys(), ...tip.keys()])].filter((path) => contentOf(base, path) !== contentOf(tip, path)).sort();
const keyOf = (tree: Tree) => JSON.stringify([...tree].sort());
const changeKey = (target: Target) =>
  JSON.stringify(changedPaths(target).map((path) => [path, target.base.get(path), target.tip.get(path)]));

export class Model {
  readonly #readings: Reading[] = [];
  /** The targets whose review ended with every part confirmed. */
  readonly #covered: Target[] = [];
  readonly #authors = new Map<Edit, string>();
  readonly blockers = new Map<string, Blocker>();
  readonly dismissed = new Set<string>();

  /** An edit belongs to the first agent that asks for a review of it. */
  declare(target: Target, vendor: string) {
    for (const edit of editsOf(target)) if (!this.#authors.has(edit)) this.#authors.set(edit, vendor);
    // One agent may move a line and another rewrite it, so its removal is not the work of either alone.
    const kept = linesOf(target.tip);
    for (const [path, lines] of target.base)
      for (const line of lines)
        if (kept.has(line) && !target.tip.get(path)?.includes(line)) this.#authors.set(`-${line}`, '');
  }

  authorOf(edit: Edit) {
    return this.#authors.get(edit);
  }

  read(reading: Reading) {
    this.#readings.push(reading);
    // A step that touches an open finding's file may have rewritten the fault into any of its lines.
    const added = [...reading.edits.values()].flat().flatMap((edit) => (edit.startsWith('+') ? edit.slice(1) : []));
    for (const { fault, step, related } of this.#unsettled()) {
      const line = liveLine(reading.target.tip, fault);
      if (line && !step.includes(line) && reading.edits.has(holderIn(reading.target.tip, fault) ?? ''))
        for (const each of added) related.add(each);
    }
  }

  cover(target: Target) {
    this.#covered.push(target);
  }

  raise(fault: string, step: string[], related: string[], tree: Tree) {
    const known = this.blockers.get(fault);
    const all = new Set([...related, ...(known?.related ?? [])]);
    this.blockers.set(fault, {
      fault,
      file: holderIn(tree, fault),
      step,
      fixedIn: [],
      ...known,
      older: (known?.older ?? new Set(this.#readings.flatMap(({ target }) => about(target.tip, fault)))).difference(
        linesOf(tree),
      ),
      related: all,
      withdrawn: undefined,
    });
  }

  /** The edits that no reading vouches for. An author's own reading does so only if `acceptsOwn`, and never a forced one. */
  unconfirmed(target: Target, acceptsOwn: boolean): Edit[] {
    const whole = this.#readings.filter((reading) => this.#isHeld(reading, target.tip));
    const confirms = (reading: Reading, edit: Edit) =>
      (reading.vendor !== this.#authors.get(edit) || (acceptsOwn && !reading.isForced)) &&
      ([...reading.edits.values()].some((edits) => edits.includes(edit)) || isImplied(reading, edit));
    return editsOf(target).filter((edit) => !whole.some((reading) => confirms(reading, edit)));
  }

  /** Half of a step is not confirmed: each of its files is there, or has been read since as it now is. */
  #isHeld(reading: Reading, tip: Tree): boolean {
    const lines = linesOf(tip);
    const isMade = (edit: Edit) => lines.has(edit.slice(1)) === edit.startsWith('+');
    const isUndoneInView = (edit: Edit) =>
      this.#readings.some(
        ({ target }) => linesOf(target.tip).has(edit.slice(1)) !== edit.startsWith('+') && overlaps(target, reading),
      );
    return [...reading.edits.values()].flat().every((edit) => isMade(edit) || isUndoneInView(edit));
  }

  /** Whether reviewed targets, end to end, lead from the base to the tip, or one of them is this change on another base. */
  isSurelyCovered(target: Target): boolean {
    if (this.#covered.some((other) => changeKey(other) === changeKey(target))) return true;
    const reached = new Set([keyOf(target.base)]);
    for (const key of reached)
      for (const { base, tip } of this.#covered) if (keyOf(base) === key) reached.add(keyOf(tip));
    return reached.has(keyOf(target.tip));
  }

  /** The faults that must block. */
  surelyOpen(target: Target): string[] {
    const added = linesOf(target.tip).difference(linesOf(target.base));
    return this.#unsettled()
      .filter(({ fault, file, step, older, fixedIn, withdrawn }) => {
        if (withdrawn || liveLine(target.base, fault) || older.has(liveLine(target.tip, fault) ?? '')) return false;
        const lines = about(target.tip, fault);
        // A file of a line or two that is renamed and rewritten has been deleted, for all that anyone can tell.
        const holder = holderIn(target.tip, fault) ?? '';
        if (holder !== file && (target.tip.get(holder)?.length ?? 3) < 3 && !lines.some((line) => step.includes(line)))
          return false;
        const changed = editsOf(target).some((edit) => faultOf(edit) === fault);
        // Once a fault is merged, the loss of a guard is noticed only in the fault's own file.
        const holders = [...target.base.values()].filter((each) => each.some((line) => faultOf(line) === fault));
        if (liveLine(target.tip, fault)) return changed && holders.length < 2;
        // Mending it is not enough: somebody has to say so.
        const rest = step.filter((line) => faultOf(line) !== fault);
        const holdsStep =
          lines.some((line) => added.has(line)) || (rest.length > 0 && rest.every((line) => added.has(line)));
        return holdsStep && fixedIn.length === 0 && about(target.base, fault).length === 0;
      })
      .map(({ fault }) => fault);
  }

  /**
   * The faults that may block, since "when unsure, it counts". `past` is every line that this branch has had.
   * A step may span commits, so what is not `merged` may also hold up a later commit of its branch.
   */
  perhapsOpen(target: Target, past: Set<string>, merged: Tree): string[] {
    const now = past.union(linesOf(target.tip)).union(linesOf(target.base));
    return this.#unsettled()
      .filter(({ fault, related, fixedIn }) => {
        if (fixedIn.some((tree) => keyOf(tree) === keyOf(target.tip))) return false;
        const isRelated = (line: string) => faultOf(line) === fault || related.has(line);
        const isInherited =
          [target.base, merged].every((tree) => related.isSubsetOf(linesOf(tree))) &&
          !editsOf(target).some((edit) => isRelated(edit.slice(1)));
        // A merged file that is renamed back to where the fault was found is that very step again.
        return (
          (!isInherited || holderIn(target.base, fault) !== holderIn(target.tip, fault)) && [...now].some(isRelated)
        );
      })
      .map(({ fault }) => fault);
  }

  #unsettled() {
    return [...this.blockers.values()].filter(
      ({ fault, withdrawn }) => withdrawn !== 'surely' && !this.dismissed.has(fault),
    );
  }
}

/** A branch that was read as a whole also vouches for its last commit, whose removed lines the reader never saw. */
function isImplied({ target }: Reading, edit: Edit): boolean {
  const [line, isAdded] = [edit.slice(1), edit.startsWith('+')];
  return linesOf(target.base).has(line) === isAdded && linesOf(target.tip).has(line) === isAdded;
}

/** Whether another run saw some of what this reading saw. */
function overlaps(other: Target, reading: Reading): boolean {
  const lines = linesOf(other.tip);
  return [...reading.edits.values()].flat().some((edit) => lines.has(edit.slice(1)) === edit.startsWith('+'));
}
