import type * as z from 'zod/mini';

/** One thing that a reviewer can do to the repository. */
export interface Tool {
  /** `read`, `search`, `list`, `history`, `edit` or `run`. */
  name: string;
  description: string;
  /** Strict. Its JSON Schema is what a model sees. */
  input: z.ZodMiniObject;
  isReadOnly: boolean;
  /** Checks `input` itself, and never throws: a bad call gives `isError` and a short text that a model can act on. */
  call(input: unknown, signal: AbortSignal): Promise<ToolReply>;
}

export interface ToolReply {
  /** Masked, and under 20,000 bytes and 2,000 lines, where the strictest CLIs would cut it. */
  text: string;
  isError?: boolean;
  /** For live progress: "reading src/a.ts". */
  doing: string;
  /** The file that it opened, for `attempts[].read`. */
  opened?: string;
}
