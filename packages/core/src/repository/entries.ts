// A state of the repository is a tree of these. What is ignored has no entry, so no spelling of a path can reach it.
import type { Version } from '../git/lfs.ts';

/** A larger file is data. It is neither read nor searched. */
export const MAX_FILE_BYTES = 5_000_000;

export type Entry = FileEntry | Folder;

export interface FileEntry {
  kind: 'file' | 'link';
  mode: string;
  /** As it is stored, unmasked. Null when it cannot be had. Past `MAX_FILE_BYTES`, only its size can be relied on. */
  load(): Promise<Version | null>;
  /** Set once it has been edited: the text that a reviewer sees of it. */
  shown?: string;
}

export interface Folder {
  kind: 'folder';
  /** A submodule or installed dependencies: a search from above does not enter it, and no patch can hold an edit. */
  isApart?: boolean;
  /** An ignored folder, which is there only as the way to dependencies below it. */
  isHidden?: boolean;
  /** `entry` may know nothing by some of these. */
  names(): Promise<string[]>;
  entry(name: string): Promise<Entry | undefined>;
  /** The paths, from here, of at least all files in which a line passes the sieve. No file's place depends on its content. */
  filesWith(query: Query): AsyncIterable<string>;
}

export interface Query {
  /** A POSIX extended expression. */
  sieve: string;
  ignoresCase: boolean;
  signal: AbortSignal;
  /** Collects what could not be searched. */
  notes: Set<string>;
}

/** What a reviewer asked for cannot be done. The message tells it why, and holds nothing of any file. */
export class Refusal extends Error {}

export function unlessRefusal<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}

export const below = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
