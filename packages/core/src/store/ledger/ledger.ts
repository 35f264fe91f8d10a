import { existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import type * as z from 'zod/mini';
import { isGrave } from '../../findings/verdict.ts';
import { realPath, sharedGitFolder } from '../../git/root.ts';
import { UNKNOWN_VERSION } from '../../model/change.ts';
import { InputError } from '../../model/context.ts';
import { digest } from '../../system/digest.ts';
import { listFolder, load, recall, save } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';
import {
  type Edge,
  edgesSchema,
  editsSchema,
  type FileEdits,
  indexSchema,
  type LedgerIndex,
  type MarkGroup,
  type Origin,
  type Step,
  stepSchema,
  type TrackedFinding,
  trackedSchema,
} from './records.ts';

const INDEX = 'ledger.json';
/** A longer chain of edits to one file is reviewed again from its base. */
const MOST_EDGES = 250;
/** Far fewer, or a long branch's commits would push out the edge from its base. */
const MOST_VIA = 50;
const MOST_BRANCHES = 200;
const SAMPLE_OF_A_STEP = 64;

/** A repository, with its worktrees, or one document. */
export type LedgerOwner = { root: string } | { document: string };

/**
 * The files of one ledger, each opened when it is first needed: the work of a command must not grow with the number
 * of reviews. What cannot be written is still remembered here, so a full disk costs no review its findings.
 */
export class Ledger {
  readonly #opened = new Map<string, unknown>();
  readonly #edgesFiles = new Map<string, string>();
  readonly #empty: LedgerIndex;
  readonly folder: string;
  /** False once a write has failed. */
  isSaved = true;
  /** Keeps what is added in memory alone. */
  isDraft = false;

  constructor(folder: string, of = '', identity?: string) {
    this.folder = folder;
    this.#empty = { of, identity, origins: [], authors: [], sealed: [] };
  }

  static of(owner: LedgerOwner, env: Env): Ledger {
    if ('document' in owner) return new Ledger(ledgerFolder(env, digest(owner.document)));
    const gitFolder = realPath(sharedGitFolder(owner.root));
    const { dev, ino, birthtimeMs } = statSync(gitFolder, { throwIfNoEntry: false }) ?? {};
    const [folder, identity] = [ledgerFolder(env, digest(gitFolder)), digest(dev, ino, birthtimeMs)];
    if (birthtimeMs && !existsSync(folder)) adoptMoved(folder, identity, env);
    return new Ledger(folder, gitFolder, identity);
  }

  static all(env: Env): Ledger[] {
    return listFolder(ledgerFolder(env)).map((key) => new Ledger(ledgerFolder(env, key)));
  }

  /** Our copies of uncommitted versions, as git objects. */
  get copies(): string {
    return join(this.folder, 'objects');
  }

  get index(): LedgerIndex {
    const stored = this.#read(INDEX, indexSchema);
    // Coverage without the findings that came with it would be a pass.
    if (!stored && existsSync(join(this.folder, 'steps'))) throw this.#damaged(INDEX, 'is missing');
    return stored ?? this.#empty;
  }

  edgesOf = (path: string): Edge[] => this.#read(this.#edgesFile(path), edgesSchema)?.edges ?? [];
  /** Undefined for one that has expired. A step that raised a finding never does. */
  stepOf = (id: string): Step | undefined => this.#read(`steps/${id}.json`, stepSchema);
  editsOf = (step: string): FileEdits[] => this.#read(`edits/${step}.json`, editsSchema)?.files ?? [];
  findFinding = (id: string): TrackedFinding | undefined => this.#read(findingFile(id), trackedSchema);

  /** These versions of a file, and all that steps have made of them. */
  versionsAfter(path: string, versions: string[]): Set<string> {
    const reached = new Set(versions);
    for (const edge of this.edgesOf(path)) if (reached.has(edge.from)) reached.add(edge.to);
    return reached;
  }

  /** For an id that the ledger itself has given. */
  finding(id: string): TrackedFinding {
    return this.#required(this.findFinding(id), findingFile(id));
  }

  allFindings(): TrackedFinding[] {
    return [...new Set(this.index.origins.flatMap(({ findings }) => findings))].map((id) => this.finding(id));
  }

  originOf(id: string): { step: Step; edits: FileEdits[] } {
    const edits = this.#required(this.#read(`edits/${id}.json`, editsSchema), `edits/${id}.json`);
    return { step: this.#required(this.stepOf(id), `steps/${id}.json`), edits: edits.files };
  }

  /** Runs `work` on the ledger as it stands now, while no other process changes it. */
  async update<T>(work: () => Promise<T>): Promise<T> {
    if (this.isDraft) return work();
    const { exclusively } = await import('../../system/lock.ts');
    return exclusively(this.folder, () => {
      if (this.isSaved) this.#opened.clear();
      return work();
    });
  }

  setIndex(changes: Partial<LedgerIndex>): void {
    const { of, identity } = this.#empty.of ? this.#empty : this.index;
    this.#write(INDEX, { ...this.index, ...changes, of, identity });
  }

  /** In an order that a crash cannot turn into a pass: the coverage comes last. */
  add(step: Step, edits: FileEdits[], findings: TrackedFinding[]): void {
    const { branch, authors: vendors, authorship } = step;
    const others = this.index.authors.filter((each) => each.branch !== branch).slice(-MOST_BRANCHES);
    this.setIndex(authorship === 'stated' ? { authors: [...others, { branch, vendors }] } : {});
    this.#write(`edits/${step.id}.json`, { files: edits });
    this.saveStep(step);
    this.saveFindings(findings);
    for (const { path, from, to, by, via = [], continues = [] } of step.files.filter(
      ({ to }) => !to.startsWith(UNKNOWN_VERSION),
    )) {
      const edge = { step: step.id, to, ...(by.length === 0 && { unconfirmed: true }) };
      const edges = [
        ...[from, ...via.slice(0, MOST_VIA)].map((start) => ({ ...edge, from: start })),
        ...continues.map((start) => ({ ...edge, from: start, continues: true })),
      ];
      this.#write(this.#edgesFile(path), { edges: [...this.edgesOf(path), ...edges].slice(-MOST_EDGES) });
    }
  }

  /** Drops findings that only `step` has raised, since they have become part of others. */
  forget(ids: string[], step: string): void {
    const gone = ids.filter((id) => this.findFinding(id)?.steps.join() === step);
    const without = (origin: Origin) => ({ ...origin, findings: origin.findings.filter((id) => !gone.includes(id)) });
    if (gone.length > 0) this.setIndex({ origins: this.index.origins.map(without) });
  }

  saveStep(step: Step): void {
    this.#write(`steps/${step.id}.json`, step);
  }

  saveFindings(findings: TrackedFinding[]): void {
    if (findings.length === 0) return;
    for (const tracked of findings) this.#write(findingFile(tracked.finding.id), tracked);
    const origins = new Map(this.index.origins.map((origin) => [origin.step, origin]));
    for (const step of new Set(findings.flatMap(stepsOf))) {
      const own = findings.flatMap((tracked) => (stepsOf(tracked).includes(step) ? tracked.finding.id : []));
      const ids = [...new Set([...(origins.get(step)?.findings ?? []), ...own])];
      origins.set(step, this.#summarise(step, ids));
    }
    this.setIndex({ origins: [...origins.values()] });
  }

  #summarise(id: string, findings: string[]) {
    const { step, edits } = this.originOf(id);
    const tracked = findings.map((each) => this.finding(each));
    const each = Math.max(3, Math.min(8, Math.floor(SAMPLE_OF_A_STEP / edits.length)));
    const sampleOf = (groups: MarkGroup[]) =>
      smallest(
        groups.flatMap(({ marks }) => marks),
        each,
      );
    const sample = [
      ...edits.flatMap(({ path, edits }) => sampleOf(edits.map(({ after }) => ({ path, marks: after })))),
      ...tracked.flatMap(({ quoted, fixes }) => [...quoted, ...sampleOf(fixes.flatMap(({ lost }) => lost))]),
    ];
    const guards = tracked.flatMap(({ finding, fixes }) =>
      fixes.flatMap(({ gained }) =>
        gained.flatMap(({ path, marks }) => (path === finding.file ? smallest(marks, 2) : [])),
      ),
    );
    const paths = [...step.files.map(({ path }) => path), ...tracked.flatMap(({ finding }) => finding.file ?? [])];
    const hasOpenBlocker = tracked.some(
      ({ finding, fixes, withdrawn }) => isGrave(finding) && fixes.length === 0 && !withdrawn,
    );
    return {
      step: id,
      paths: [...new Set(paths)],
      sample: [...new Set(sample)],
      guards: [...new Set(guards)].slice(-SAMPLE_OF_A_STEP),
      findings,
      hasOpenBlocker,
    };
  }

  /** Each changed file is asked about many times, and a hash is not free. */
  #edgesFile(path: string): string {
    const name = this.#edgesFiles.get(path) ?? `paths/${digest(path)}.json`;
    this.#edgesFiles.set(path, name);
    return name;
  }

  #read<T>(name: string, schema: z.ZodMiniType<T>): T | undefined {
    if (!this.#opened.has(name)) this.#opened.set(name, load(join(this.folder, name), schema, this.#wayOut));
    return this.#opened.get(name) as T | undefined;
  }

  #write(name: string, value: object): void {
    this.#opened.set(name, value);
    // After one failure nothing more is written, or coverage could be kept while a finding is lost.
    if (!this.isDraft) this.isSaved &&= save(join(this.folder, name), value);
  }

  #required<T>(value: T | undefined, name: string): T {
    if (value === undefined) throw this.#damaged(name, 'is missing');
    return value;
  }

  get #wayOut(): string {
    // Only a repository's own ledger has an identity. For any other, `--here` would remove the wrong one.
    const purge = this.#empty.identity ? 'run `adv-review purge --ledger --here`, or ' : '';
    return `Restore it, or forget all that this ledger holds: ${purge}move ${this.folder} away.`;
  }

  #damaged(name: string, fault: string): InputError {
    return new InputError(`${join(this.folder, name)} ${fault}. ${this.#wayOut}`, 'damaged-store');
  }
}

export const ledgerFolder = (env: Env, ...key: string[]): string => statePath(env, 'ledgers', ...key);
const stepsOf = ({ steps, carriedBy = [] }: TrackedFinding) => [...steps, ...carriedBy];
const findingFile = (id: string) => `findings/${encodeURIComponent(id)}.json`;
/** The same few, whichever part of the marks a target holds. */
const smallest = (marks: number[], count: number) => [...new Set(marks)].sort((a, b) => a - b).slice(0, count);

/** A repository that was moved or renamed keeps its ledger. */
function adoptMoved(folder: string, identity: string, env: Env): void {
  for (const other of Ledger.all(env)) {
    const index = recall(join(other.folder, INDEX), indexSchema);
    if (index?.identity !== identity || existsSync(index.of)) continue;
    try {
      renameSync(other.folder, folder);
    } catch {
      // Another process was first, or nothing can be written.
    }
  }
}
