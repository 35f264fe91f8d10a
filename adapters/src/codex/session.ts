import type { Usage } from '../types.ts';

/** Codex counts tokens over the whole thread, so the count so far travels with its id. */
export interface Session {
  thread: string;
  used: Required<Omit<Usage, 'costUsd'>>;
}

// Codex takes anything but a UUID for a thread's name, and starts a new thread when it finds none.
const SESSION = /^([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?::(\d+):(\d+):(\d+))?$/;

export function parseSession(text: string | undefined): Session | undefined {
  const [, thread, input = 0, cached = 0, output = 0] = text?.match(SESSION) ?? [];
  if (!thread) return undefined;
  return { thread, used: { inputTokens: Number(input), cachedTokens: Number(cached), outputTokens: Number(output) } };
}

export function formatSession({ thread, used }: Session): string {
  return [thread, used.inputTokens, used.cachedTokens, used.outputTokens].join(':');
}
