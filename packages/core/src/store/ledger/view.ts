// A target, as the ledger needs to know it.
import * as z from 'zod/mini';
import type { Change, FileVersions } from '../../model/change.ts';
import type { TargetFile } from '../../model/target.ts';
import { digest } from '../../system/digest.ts';
import { countIn, editsOf, marksOf, twice } from './marks.ts';
import type { Edit, FileEdits, Step } from './records.ts';

/** Looks at files as the target has them. */
export interface TreeReader {
  versionsOf(paths: string[]): Promise<Map<string, string | undefined>>;
  read(path: string): Promise<string | undefined>;
}

/** What was seen of the tree. It is kept with a run, since the files may have changed by the time that it ends. */
export const seenSchema = z.object({
  versions: z.array(z.tuple([z.string(), z.nullable(z.string())])),
  marks: z.array(z.tuple([z.string(), z.array(z.number())])),
});
export type Seen = z.infer<typeof seenSchema>;

interface ChangedMarks {
  before: Set<number>;
  after: Set<number>;
}

const changedBy = (edits: Edit[]): ChangedMarks => ({
  before: new Set(edits.flatMap(({ before }) => before)),
  after: new Set(edits.flatMap(({ after }) => after)),
});

export class TargetView {
  readonly change: Change;
  readonly files: TargetFile[];
  readonly versions: Map<string, FileVersions>;
  readonly #tree: TreeReader | undefined;
  readonly #versionsSeen: Map<string, string | null>;
  readonly #marksSeen: Map<string, Set<number>>;
  #edits?: FileEdits[];
  #changed?: Map<string, ChangedMarks>;
  #changedInAll?: ChangedMarks;

  /** Given `Seen` in place of a reader, it knows other files only as far as that does. */
  constructor({ change, files }: { change: Change; files: TargetFile[] }, source: TreeReader | Seen) {
    const seen = 'read' in source ? undefined : source;
    this.change = change;
    this.files = files;
    this.versions = new Map(change.files.map((file) => [file.path, file]));
    this.#tree = 'read' in source ? source : undefined;
    this.#versionsSeen = new Map(seen?.versions);
    this.#marksSeen = new Map(seen?.marks.map(([path, marks]) => [path, new Set(marks)]));
  }

  get isDocument(): boolean {
    return !this.change.comparison;
  }

  /** Whether a step was made on the target's branch, under this name or another. */
  isOnBranch({ branch, bookmark = '' }: Pick<Step, 'branch' | 'bookmark'>): boolean {
    const { change } = this;
    return branch === change.branch || change.formerNames.includes(branch) || change.carriedFrom.includes(bookmark);
  }

  get seen(): Seen {
    return {
      versions: [...this.#versionsSeen],
      marks: [...this.#marksSeen].map(([path, marks]) => [path, [...marks]]),
    };
  }

  /** Names what the changed files hold. */
  get content(): string {
    return digest(this.change.files.map(({ path, to }) => [path, to]));
  }

  get edits(): FileEdits[] {
    this.#edits ??= editsOf(this.files);
    return this.#edits;
  }

  /** By path, the marks that the target takes away and brings. */
  get changed(): Map<string, ChangedMarks> {
    this.#changed ??= new Map(this.edits.map(({ path, edits }) => [path, changedBy(edits)]));
    return this.#changed;
  }

  get changedInAll(): ChangedMarks {
    this.#changedInAll ??= changedBy(this.edits.flatMap(({ edits }) => edits));
    return this.#changedInAll;
  }

  /** Whether some one file of the target brings so many of these marks. */
  addsToOneFile(marks: number[], least: number): boolean {
    const addsEnough = ({ after }: ChangedMarks) => countIn(marks, after) >= least;
    return addsEnough(this.changedInAll) && [...this.changed.values()].some(addsEnough);
  }

  /** Where a file stands now, if the target renames it. */
  pathNow(path: string): string {
    return this.versions.get(path)?.renamedTo ?? path;
  }

  versionsOf = async (paths: string[]): Promise<Map<string, string | undefined>> => {
    const unseen = paths.filter((path) => !this.versions.has(path) && !this.#versionsSeen.has(path));
    if (unseen.length > 0 && this.#tree) {
      for (const [path, version] of await this.#tree.versionsOf(unseen)) this.#versionsSeen.set(path, version ?? null);
    }
    return new Map(
      paths.map((path) => [path, this.versions.get(path)?.to ?? this.#versionsSeen.get(path) ?? undefined]),
    );
  };

  /** The marks of a whole file. One that is gone may live on in any that the target adds. */
  async marksIn(given: string): Promise<Set<number>> {
    const known = this.#marksSeen.get(given);
    if (known) return known;
    const path = this.pathNow(given);
    const text = await this.#tree?.read(path);
    const isGone = text === undefined && !this.versions.get(path)?.to;
    const shown = this.files.filter(
      (file) => file.path === path || (isGone && ['added', 'whole'].includes(file.change)),
    );
    // The material can differ from the file, as a notebook's does.
    const rows = shown.flatMap(({ hunks }) =>
      hunks.map(({ lines }) => lines.flatMap((line) => (line[0] === '-' ? [] : line.slice(1)))),
    );
    const marks = new Set<number>();
    for (const mark of marksOf(text?.split('\n') ?? [])) marks.add(marks.has(mark) ? twice(mark) : mark);
    for (const mark of rows.flatMap(marksOf)) marks.add(mark);
    this.#marksSeen.set(given, marks);
    return marks;
  }
}
