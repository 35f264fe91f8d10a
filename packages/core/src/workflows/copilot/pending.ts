import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { runPath } from '../../store/runs.ts';
import { load, save } from '../../system/files.ts';

const requestSchema = z.object({
  /** The reviews that Copilot had given before it was asked. Ids, since our clock and GitHub's may differ. */
  known: z.array(z.number()),
  /** 0 is none. */
  timeoutMs: z.number(),
});

export type Request = z.infer<typeof requestSchema>;

export const saveRequest = (env: Env, id: string, request: Request) => save(runPath(env, id, 'copilot.json'), request);

/** Undefined for a run that is not Copilot's. */
export const readRequest = (env: Env, id: string) => load(runPath(env, id, 'copilot.json'), requestSchema);
