import { appendFileSync } from 'node:fs';
import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import type { Progress } from '../model/context.ts';
import { readIfThere } from '../system/files.ts';

const lane = z.string();
const progressSchema: z.ZodMiniType<Progress> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('planned'), target: z.string(), calls: z.number(), tokens: z.number() }),
  z.object({ kind: z.literal('started'), lane, reviewer: z.string(), model: z.nullable(z.string()) }),
  z.object({ kind: z.literal('activity'), lane, doing: z.string() }),
  z.object({
    kind: z.literal('ended'),
    lane,
    reviewer: z.string(),
    outcome: z.string(),
    message: z.optional(z.string()),
    ms: z.number(),
  }),
  z.object({ kind: z.literal('note'), text: z.string() }),
]);

export const PROGRESS_LOG = 'progress.jsonl';

/** How a worker tells whoever waits for it what is going on. */
export function progressWriter(path: string): (progress: Progress) => void {
  const doing = new Map<string, string>();
  return (progress) => {
    if (progress.kind === 'activity') {
      if (doing.get(progress.lane) === progress.doing) return;
      doing.set(progress.lane, progress.doing);
    }
    try {
      appendFileSync(path, `${JSON.stringify(progress)}\n`, { mode: 0o600 });
    } catch {
      // Progress is a courtesy.
    }
  };
}

/** Each call returns the events since the last. */
export function progressReader(path: string): () => Progress[] {
  let read = 0;
  return () => {
    const lines = (readIfThere(path) ?? '').split('\n').slice(read, -1);
    read += lines.length;
    return lines.flatMap((line) => parseJson(line, progressSchema) ?? []);
  };
}
