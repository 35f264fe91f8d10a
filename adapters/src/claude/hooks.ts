import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import { type AgentGate, type Entry, type HookProtocol, hookPattern, type Kit } from '../host.ts';

const payloadSchema = z.object({
  // Not lenient, or another folder than the session's would be reviewed.
  cwd: z.nullish(z.string()),
  session_id: text,
  model: text,
  transcript_path: text,
  stop_hook_active: lenient(z.boolean()),
  tool_input: lenient(z.object({ plan: text, planFilePath: text })),
});

export const hooks: HookProtocol = {
  read(input) {
    const payload = parseJson(input, payloadSchema);
    if (!payload) return undefined;
    const { cwd, session_id: session, model, transcript_path: transcript, stop_hook_active: sentBack } = payload;
    const { plan, planFilePath: planFile } = payload.tool_input ?? {};
    return [{ cwd: cwd ?? undefined, session, model, transcript, sentBack, plan, planFile }];
  },
  // Codex rejects any key that it does not know. An `allow` would approve the plan in the user's place.
  reply(gate, { block, notice }) {
    const denial = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: block };
    const refusal = gate === 'stop' ? { decision: 'block', reason: block } : { hookSpecificOutput: denial };
    return [{ ...(block && refusal), ...(notice && { systemMessage: notice }) }];
  },
};

/** A gate's entry in the hooks of a settings file. `matcher` names the tool, for an event that has one. */
export function hookEntry(path: string, event: string, gate: AgentGate, kit: Kit, matcher?: string): Entry {
  const { command, timeout, strict } = kit.hook(gate);
  // Without this, Claude Code lets the plan through when the hook cannot start or times out. On Stop it is ignored.
  const failure = strict && gate === 'plan' && { onFailure: 'block' };
  const handler = { type: 'command', command, timeout, statusMessage: 'Adversarial review', ...failure };
  const value = { ...(matcher && { matcher }), hooks: [handler] };
  return { path, key: ['hooks', event], value, item: hookPattern(gate) };
}
