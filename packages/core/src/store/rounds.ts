// A thread is one target under one name. It counts its rounds and keeps its conversation; its findings are the ledger's.
import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { conversationSchema } from '../model/conversation.ts';
import type { Target } from '../model/target.ts';
import { digest } from '../system/digest.ts';
import { load, remove, save } from '../system/files.ts';
import { statePath } from '../system/folders.ts';

export const threadSchema = z.object({ round: z.number(), conversation: z.optional(conversationSchema) });
export type Thread = z.infer<typeof threadSchema>;

export function threadKey({ root, thread }: Pick<Target, 'root' | 'thread'>): string | undefined {
  return thread === null ? undefined : digest(root, thread);
}

export const threadPath = (env: Env, ...parts: string[]): string => statePath(env, 'threads', ...parts);

export function readThread(env: Env, key: string): Thread {
  return load(threadPath(env, key, 'thread.json'), threadSchema) ?? { round: 0 };
}

export function saveThread(env: Env, key: string, thread: Thread): void {
  const replaced = readThread(env, key).conversation?.run;
  const isSaved = save(threadPath(env, key, 'thread.json'), thread);
  if (isSaved && replaced && replaced !== thread.conversation?.run) remove(threadPath(env, key, replaced));
}
