import type * as z from 'zod/mini';

/** One thing that a reviewer can do to the repository. */
export interface Tool {
  /** `read`, `search`, `list`, `history`, `edit` or `run`. */
  name: string;
  description: string;
  /** Strict. Its JSON Schema is what a model sees. */
  input: z.ZodMiniObject;
  isReadOnly: boolean;
  /**
   * Checks `input` itself, and never throws: a bad call gives `isError` and a short text that a model can act on.
   * `onBegin` is for live progress: "reading src/a.ts".
   */
  call(input: unknown, signal: AbortSignal, onBegin?: (doing: string) => void): Promise<ToolReply>;
}

export interface ToolReply {
  /** Masked, and under 20,000 bytes and 2,000 lines, where the strictest CLIs would cut it. */
  text: string;
  isError?: boolean;
  /** The error is ours, such as a git that fails, and no answer to what was asked. */
  isBroken?: boolean;
  /** The file that it opened, for `attempts[].read`. */
  opened?: string;
}

/** The reviewed state, as we read it ourselves. We see what a reviewer would, and no more. */
export interface RepositoryFiles {
  root: string;
  /** A text file, masked and with LF line ends. Undefined for one that is missing, closed, binary or huge. */
  read(path: string, options?: { at?: 'base' }): Promise<string | undefined>;
  /** Nothing is there, as opposed to something that cannot be read. */
  lacks(path: string): Promise<boolean>;
}

export interface OpenRepository extends RepositoryFiles {
  tools: Tool[];
  /** Whether `git apply` would take a patch. */
  applies(patch: string): Promise<boolean>;
}
