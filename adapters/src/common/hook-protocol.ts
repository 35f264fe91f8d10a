// Codex took its hook protocol over from Claude Code, so one description serves both.
import * as z from 'zod/mini';
import type { Entry, Kit } from '../wiring.ts';
import { lenient, text } from './lenient.ts';

export const hookPayload = z.object({
  cwd: text,
  session_id: text,
  model: text,
  transcript_path: text,
  /** The agent is only still working because a stop hook sent it back. */
  stop_hook_active: lenient(z.boolean()),
  /** Only Grok sends this. It runs the hooks in Claude Code's settings as if they were its own. */
  hookEventName: text,
  tool_input: lenient(z.object({ plan: text, planFilePath: text })),
});

export type HookPayload = z.output<typeof hookPayload>;

/** What a gate has to say. With neither, the host goes on in silence. */
export interface Ruling {
  /** Sends the agent back, with this text. */
  block?: string;
  /** Shown to the user. */
  notice?: string;
}

/** Codex rejects any key that it does not know. */
export function stopReply({ block, notice }: Ruling): object {
  return { ...(block && { decision: 'block', reason: block }), systemMessage: notice };
}

/** Never `allow`, which would approve the plan in the user's place. */
export function planReply({ block, notice }: Ruling): object {
  const denial = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: block };
  return { ...(block && { hookSpecificOutput: denial }), systemMessage: notice };
}

/** A gate's entry in the hooks of a settings file. `matcher` names the tool, for an event that has one. */
export function hookEntry(path: string, event: string, gate: 'stop' | 'plan', kit: Kit, matcher?: string): Entry {
  const { command, timeout, strict } = kit.hook(gate);
  // Without this, Claude Code lets the plan through when the hook cannot start or times out. On Stop it is ignored.
  const failure = strict && gate === 'plan' && { onFailure: 'block' };
  const handler = { type: 'command', command, timeout, statusMessage: 'Adversarial review', ...failure };
  const value = { ...(matcher && { matcher }), hooks: [handler] };
  return { path, key: ['hooks', event], value, item: `adv-review\\S* hook ${gate}\\b` };
}
