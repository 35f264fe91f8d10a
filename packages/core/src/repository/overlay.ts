import { below, type Entry, type Folder } from './entries.ts';

/** A file's whole content before the first edit and after the last. Null where there is no file. */
export interface Edit {
  path: string;
  mode: string;
  before: Buffer | null;
  after: Buffer | null;
}

/** `shown` is never masked anew, or a model could write a guess and see whether it comes back masked. */
type Edited = Edit & { shown: string };

/** Edits, laid over a tree of entries. */
export class Overlay {
  #edited = new Map<string, Edited>();

  /** Only a file's first edit gives its `before` and its mode. */
  set(edit: Edited): void {
    const { before, mode } = this.#edited.get(edit.path) ?? edit;
    this.#edited.set(edit.path, { ...edit, before, mode });
  }

  has(path: string): boolean {
    return this.#edited.has(path);
  }

  get bytes(): number {
    return [...this.#edited.values()].reduce((sum, { after }) => sum + (after?.length ?? 0), 0);
  }

  edits(): Edit[] {
    return [...this.#edited.values()]
      .filter(({ before, after }) => (before && after ? !before.equals(after) : before !== after))
      .map(({ shown: _, ...edit }) => edit);
  }

  checkpoint(): () => void {
    const saved = new Map(this.#edited);
    return () => {
      this.#edited = new Map(saved);
    };
  }

  over(folder: Folder | undefined, path = ''): Folder {
    const inside = this.#pathsBelow(path);
    const under = folder?.isHidden ? undefined : folder;
    return {
      kind: 'folder',
      names: async () => [...new Set([...((await folder?.names()) ?? []), ...inside.map(firstName)])],
      entry: async (name) => this.#entry(await folder?.entry(name), below(path, name)),
      async *filesWith(query) {
        yield* inside;
        for await (const file of under?.filesWith(query) ?? []) if (!inside.includes(file)) yield file;
      },
    };
  }

  #entry(original: Entry | undefined, path: string): Entry | undefined {
    const edited = this.#edited.get(path);
    if (edited?.after) {
      const { mode, after: bytes, shown } = edited;
      return { kind: 'file', mode, shown, load: async () => ({ bytes, size: bytes.length }) };
    }
    const inside = this.#pathsBelow(path);
    if (original?.kind === 'folder') return inside.length > 0 ? this.over(original, path) : original;
    if (inside.some((file) => this.#edited.get(below(path, file))?.after)) return this.over(undefined, path);
    return edited ? undefined : original;
  }

  #pathsBelow(folder: string): string[] {
    const lead = folder && `${folder}/`;
    return [...this.#edited.keys()].flatMap((path) => (path.startsWith(lead) ? path.slice(lead.length) : []));
  }
}

const firstName = (path: string) => path.replace(/\/.*/s, '');
