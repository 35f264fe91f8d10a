import { existsSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { listFolder, recall, save } from '../system/files.ts';
import { statePath } from '../system/folders.ts';
import { runPath } from './runs.ts';

const answerSchema = z.object({
  id: z.string(),
  /** The open findings that it was asked about. */
  asked: z.array(z.string()),
  /** The run that paid for it. */
  run: z.string(),
  blind: z.boolean(),
  /** The reply as it was read, in JSON: masked, and free of escapes. */
  reply: z.string(),
  vendor: z.string(),
  model: z.string(),
  access: z.enum(['tree', 'material']),
});

export type StoredAnswer = z.infer<typeof answerSchema>;

/** Present once a blind run has been cross-validated. */
export const REVEALED = 'revealed';

const fileOf = (env: Env, question: string, reviewer: string) =>
  statePath(env, 'answers', question, `${reviewer}.json`);

/** Cheap, so that the chain need not be worked out for a question that was never asked. */
export function hasStoredAnswer(env: Env, question: string): boolean {
  return listFolder(statePath(env, 'answers', question)).length > 0;
}

export function storeAnswer(env: Env, question: string, reviewer: string, answer: StoredAnswer): void {
  save(fileOf(env, question, reviewer), answer);
}

/** What a sealed run was told serves only other blind runs. */
export function storedAnswer(env: Env, question: string, reviewer: string, blind: boolean): StoredAnswer | undefined {
  const answer = recall(fileOf(env, question, reviewer), answerSchema);
  return answer?.blind && !blind && !existsSync(runPath(env, answer.run, REVEALED)) ? undefined : answer;
}
