import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '../../support/world/world.ts';
import type { Dice } from '../dice.ts';
import { COMMON_LINE, faultOf, linesOf, liveLine, type Target, type Tree } from './model.ts';

export type TargetOptions = { uncommitted?: true; staged?: true; commit?: string };

const split = (text: string) => text.split('\n').slice(0, -1);

/** A real repository with its worktrees, and what people do to one. */
export class Checkouts {
  /** Where the user is now. */
  cwd: string;
  readonly #folders: string[];
  readonly #world: World;
  readonly #dice: Dice;
  readonly #log: (line: string) => void;
  /** Every line that each branch has had. */
  readonly #past = new Map<string, Set<string>>();
  readonly #trees = new Map<string, Tree>();
  /** The line that each fault began as. */
  readonly #planted = new Map<string, string>();
  #count = 0;

  constructor(world: World, dice: Dice, log: (line: string) => void) {
    [this.#world, this.#dice, this.#log] = [world, dice, log];
    this.cwd = world.project;
    this.#folders = [world.project];
    for (const length of [3, 12, 40, 40]) this.#write(this.#name(), [...this.#lines(length), COMMON_LINE]);
    world.commit();
    this.#do('checkout', '-b', 'work');
  }

  #read(...args: string[]) {
    return this.#world.git('-C', this.cwd, ...args);
  }

  /** A command that conflicts is abandoned. */
  #do(...args: string[]): boolean {
    this.#log(`git ${args.join(' ')}`);
    try {
      this.#read('-c', 'core.editor=true', ...args);
      return true;
    } catch {
      this.#log('  (failed)');
      return false;
    }
  }

  #name = () => `file${++this.#count}.js`;
  #line = (call = 'compute', what = `input${this.#count + 1}`) =>
    `export const value${++this.#count} = ${call}(${what});`;
  #lines = (length: number, call?: string) => Array.from({ length }, () => this.#line(call));

  #write(path: string, lines: string[] | null) {
    this.#world.write({ [join(this.cwd, path)]: lines?.map((line) => `${line}\n`).join('') ?? null });
  }

  #splice(path: string, at: number, count: number, ...added: string[]) {
    const lines = this.working().get(path) ?? [];
    const removed = lines.splice(at, count, ...added);
    this.#log(
      `${path}:${at + 1} ${[...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)].join(' ').replaceAll('export const ', '')}`,
    );
    this.#write(path, lines.length > 0 ? lines : null);
  }

  working(): Tree {
    const paths = readdirSync(this.cwd).filter((name) => name !== '.git');
    return new Map(paths.map((path) => [path, split(readFileSync(join(this.cwd, path), 'utf8'))]));
  }

  #tree(revision: string): Tree {
    const id = this.#read('rev-parse', revision);
    const known = this.#trees.get(id);
    if (known) return known;
    const tree: Tree = new Map();
    for (const row of this.#read('grep', '-e', '', id).split('\n')) {
      const [, path = '', line = ''] = row.split(':');
      (tree.get(path) ?? tree.set(path, []).get(path))?.push(line);
    }
    this.#trees.set(id, tree);
    return tree;
  }

  target({ uncommitted, staged, commit }: TargetOptions): Target {
    if (commit === 'HEAD') return { base: this.#tree('HEAD~1'), tip: this.#tree('HEAD') };
    const base = this.#tree(uncommitted || staged ? 'HEAD' : this.#fork());
    if (staged) return { base, tip: this.#tree(this.#read('write-tree')) };
    return { base, tip: commit ? this.#tree('HEAD') : this.working() };
  }

  /** A file that left the index but not the folder is a change, though no line differs. */
  hasUntrackedTwin(): boolean {
    const base = this.target({}).base;
    return this.#read('ls-files', '--others')
      .split('\n')
      .some((path) => base.has(path) || this.#tree('HEAD').has(path));
  }

  #fork = () => this.#read('merge-base', 'main', 'HEAD');
  #branch = () => this.#read('branch', '--show-current');
  #branches = () =>
    this.#read('branch', '--format=%(refname:short)')
      .split('\n')
      .filter((name) => name !== 'main');
  commits = () => this.#read('rev-list', '--no-merges', 'main..HEAD').split('\n').filter(Boolean);

  /** Also notes what is there now. */
  past(): Set<string> {
    const branch = this.#branch();
    const lines = linesOf(this.working()).union(this.#past.get(branch) ?? new Set<string>());
    this.#past.set(branch, lines);
    return lines;
  }

  #anywhere(): [path: string, at: number] {
    const [path, lines] = this.#dice.pick([...this.working()].filter(([, { length }]) => length < 500));
    return [path, this.#dice.below(lines.length)];
  }

  /** One of the lines that match, if any does. */
  #somewhere(pattern: RegExp): [path: string, at: number, line: string][] {
    const all = [...this.working()].flatMap(([path, lines]) =>
      lines.flatMap((line, at) => (pattern.test(line) ? [[path, at, line] as [string, number, string]] : [])),
    );
    return all.length > 0 ? [this.#dice.pick(all)] : [];
  }

  liveFaults(): [path: string, at: number, fault: string][] {
    const tree = this.working();
    return [...tree].flatMap(([path, lines]) =>
      lines.flatMap((line, at) => {
        const fault = faultOf(line);
        return fault && liveLine(tree, fault) === line ? [[path, at, fault] as [string, number, string]] : [];
      }),
    );
  }

  mend([path, at, fault]: [string, number, string]) {
    const way = this.#dice.pick(['replace', 'replace', 'guard', 'guard elsewhere', 'delete']);
    if (way === 'replace') this.#splice(path, at, 1, this.#line('mended', fault));
    else if (way === 'delete') this.#splice(path, at, 1);
    else
      this.#splice(
        ...(way === 'guard' ? ([path, at] as const) : this.#anywhere()),
        0,
        this.#line('guard', fault),
        ...this.#dice.pick([[], [COMMON_LINE]]),
      );
  }

  #commitAll() {
    if (this.#read('status', '--porcelain') === '') return;
    this.#do('add', '--all');
    this.#do('commit', '-m', `Change ${++this.#count}`);
  }

  #orAbort(command: string, ...args: string[]) {
    if (!this.#do(command, ...args)) this.#do(command, '--abort');
  }

  #onMain(act: () => void) {
    this.#commitAll();
    const branch = this.#branch();
    this.#do('checkout', 'main');
    act();
    this.#do('checkout', branch);
  }

  #advanceMain() {
    this.#onMain(() => {
      this.#splice(...this.#anywhere(), 0, this.#line());
      this.#commitAll();
    });
  }

  /** The branch that the user ends on has had whatever the one before had. */
  #carryPast(act: () => void) {
    const before = this.past();
    act();
    this.#past.set(this.#branch(), before.union(this.past()));
  }

  readonly edits = {
    add: () => this.#splice(...this.#anywhere(), 0, ...this.#lines(1 + this.#dice.below(3))),
    remove: () => this.#splice(...this.#anywhere(), 1),
    rewrite: () => {
      const [path, at] = this.#anywhere();
      this.#splice(path, at, 1, this.#line());
    },
    newFile: () => this.#splice(this.#name(), 0, 0, ...this.#lines(this.#dice.pick([1, 4, 30]))),
    // With another file, more than one part.
    largeFile: () => {
      this.#log('a large file');
      this.#write(this.#name(), this.#lines(600, `compute${'X'.repeat(160)}`));
    },
    deleteFile: () => {
      const [path] = this.#anywhere();
      if (this.working().size < 4) return;
      this.#log(`rm ${path}`);
      this.#write(path, null);
    },
    rename: () => {
      const [[from], to] = [this.#anywhere(), this.#name()];
      this.#log(`mv ${from} ${to}`);
      renameSync(join(this.cwd, from), join(this.cwd, to));
    },
    plant: () => {
      const line = this.#line('divide', `fault${this.#count + 1}`);
      this.#planted.set(`${faultOf(line)}`, line);
      if (this.#dice.percent(25)) this.#splice(this.#name(), 0, 0, ...this.#lines(this.#dice.below(4)), line);
      else this.#splice(...this.#anywhere(), this.#dice.below(2), line);
    },
    rewriteFault: () => {
      for (const [path, at, fault] of this.liveFaults().slice(0, 1))
        this.#splice(path, at, 1, this.#line('divide', fault));
    },
    moveFault: () => {
      for (const [path, at] of this.liveFaults().slice(-1)) {
        const line = `${this.working().get(path)?.[at]}`;
        this.#splice(path, at, 1);
        this.#splice(...this.#anywhere(), 0, line);
      }
    },
    besideFault: () => {
      for (const [path, at] of this.#somewhere(/fault/)) this.#splice(path, at + this.#dice.below(2), 0, this.#line());
    },
    // By hand, and so not always back to what was there.
    unmend: () => {
      for (const [path, at, line] of this.#somewhere(/(guard|mended)\(/)) {
        const length = this.working().get(path)?.[at + 1] === COMMON_LINE ? 2 : 1;
        if (line.includes('mended(')) this.#splice(path, at, 1, `${this.#planted.get(`${faultOf(line)}`)}`);
        else this.#splice(path, at, length, ...this.#lines(this.#dice.below(2)));
      }
    },
    mend: () => {
      const faults = this.liveFaults();
      if (faults.length > 0) this.mend(this.#dice.pick(faults));
    },
  };

  readonly moves = {
    commit: () => this.#commitAll(),
    stageOne: () => void this.#do('add', '--all', '--', this.#changedPath()),
    commitOne: () => {
      this.moves.stageOne();
      this.#do('commit', '-m', `Part ${++this.#count}`);
    },
    discardOne: () =>
      void this.#do('restore', '--source', this.#dice.pick(['HEAD', this.#fork()]), '--', this.#changedPath()),
    amend: () => {
      if (this.commits().length === 0) return;
      this.#do('add', '--all');
      this.#do('commit', '--amend', '--no-edit');
    },
    revert: () => {
      this.#commitAll();
      const recent = this.#read('rev-list', '--no-merges', '--min-parents=1', '-3', 'HEAD');
      if (recent) this.#orAbort('revert', this.#dice.pick(recent.split('\n')));
    },
    dropCommit: () => void (this.commits().length > 0 && this.#do('reset', '--hard', 'HEAD~1')),
    squash: () => {
      this.#do('reset', '--soft', this.#fork());
      this.#commitAll();
    },
    rebase: () => {
      this.#advanceMain();
      this.#orAbort('rebase', 'main');
    },
    mergeMain: () => {
      this.#advanceMain();
      this.#orAbort('merge', 'main');
    },
    land: () => {
      const branch = this.#branch();
      this.#onMain(() => {
        if (this.#do('merge', this.#dice.pick(['--squash', '--ff']), branch)) this.#commitAll();
        else this.#do('reset', '--hard');
      });
      this.moves.branchFromMain();
    },
    branchFromMain: () => {
      this.#commitAll();
      this.past();
      this.#do('checkout', '-b', `branch${++this.#count}`, 'main');
    },
    branchFromHere: () => this.#carryPast(() => this.#do('checkout', '-b', `branch${++this.#count}`)),
    renameBranch: () => this.#carryPast(() => this.#do('branch', '-m', `branch${++this.#count}`)),
    switchBranch: () => {
      this.#commitAll();
      this.past();
      this.#do('checkout', this.#dice.pick(this.#branches()));
    },
    cherryPick: () => {
      this.#commitAll();
      const others = this.#read('rev-list', '--no-merges', '--topo-order', '--branches', '^HEAD', '^main');
      const subjects = others
        .split('\n')
        .filter(Boolean)
        .map((id) => [this.#read('log', '-1', '--format=%s %T', id), id]);
      if (others) this.#orAbort('cherry-pick', `${this.#dice.pick(subjects.sort())[1]}`);
    },
    worktree: () => {
      if (this.#folders.length === 2) {
        this.past();
        this.cwd = this.other();
        return this.#log(`cd ${this.cwd}`);
      }
      const folder = this.#world.path('~/second');
      this.#carryPast(() => {
        this.#do('worktree', 'add', '-b', `branch${++this.#count}`, folder, this.#dice.pick(['main', 'HEAD']));
        this.#folders.push(folder);
        this.cwd = folder;
      });
    },
  };

  other() {
    return this.#folders.find((folder) => folder !== this.cwd) ?? this.cwd;
  }

  #changedPath(): string {
    const paths =
      this.#read('ls-files', '--modified', '--others', '--deduplicate') || this.#read('diff', '--name-only', 'main...');
    return paths ? this.#dice.pick(paths.split('\n')) : '.';
  }
}
