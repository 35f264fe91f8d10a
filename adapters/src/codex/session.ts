import type { Usage } from '../types.ts';

/** Codex counts tokens over the whole thread, so the count so far travels with its id. */
export interface Conversation {
  thread: string;
  used: Required<Omit<Usage, 'costUsd'>>;
}

// Codex takes anything but a UUID for a thread's name, and starts a new thread when it finds none.
const CONVERSATION_ID = /^([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?::(\d+):(\d+):(\d+))?$/;

export function parseConversation(text: string | undefined): Conversation | undefined {
  const [, thread, input = 0, cached = 0, output = 0] = text?.match(CONVERSATION_ID) ?? [];
  if (!thread) return undefined;
  return { thread, used: { inputTokens: Number(input), cachedTokens: Number(cached), outputTokens: Number(output) } };
}

export function formatConversation({ thread, used }: Conversation): string {
  return [thread, used.inputTokens, used.cachedTokens, used.outputTokens].join(':');
}
