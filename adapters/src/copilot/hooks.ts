import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import type { HookProtocol, Kit } from '../host.ts';

/** A hook that is set up under Claude Code's name for the event gets its keys in snake case. */
const payloadSchema = z.object({
  cwd: z.nullish(z.string()),
  sessionId: text,
  session_id: text,
  transcriptPath: text,
  transcript_path: text,
  stop_hook_active: lenient(z.boolean()),
  agentId: text,
  agent_id: text,
});

const messageSchema = z.object({
  type: z.literal('assistant.message'),
  /** Set for a subagent, which may run on another vendor's model. */
  agentId: z.optional(z.never()),
  data: z.object({ model: z.string() }),
});

/** The model that last spoke in a session's `events.jsonl`. No variable or payload names it. */
export function latestModel(events = ''): string | undefined {
  const modelOf = (line: string) => parseJson(line, messageSchema)?.data.model;
  return modelOf(events.split('\n').findLast(modelOf) ?? '');
}

export const sentHook = (payload: Record<string, unknown>) =>
  /[\\/]session-state[\\/][^\\/]+[\\/]events\.jsonl$/.test(`${payload.transcriptPath ?? payload.transcript_path}`);

export const hooks: HookProtocol = {
  read(input, readFile) {
    const payload = parseJson(input, payloadSchema);
    if (!payload) return undefined;
    // A subagent stops in the middle of the turn.
    if (payload.agentId ?? payload.agent_id) return [];
    const { cwd, sessionId: session = payload.session_id, stop_hook_active: sentBack } = payload;
    const transcript = payload.transcriptPath ?? payload.transcript_path;
    const model = transcript && latestModel(readFile(transcript));
    return [{ cwd: cwd ?? undefined, session, transcript, sentBack, model }];
  },
  // It ignores `systemMessage`, and shows a line of progress instead.
  reply: (_gate, { block, notice }) => [
    ...(notice ? [{ type: 'progress', message: notice }] : []),
    ...(block ? [{ decision: 'block', reason: block }] : []),
  ],
};

export function stopHook(kit: Kit): object {
  const { command, timeout } = kit.hook('stop');
  return { agentStop: [{ type: 'command', bash: command, powershell: command, timeoutSec: timeout }] };
}

const ALLOW = { behavior: 'allow' };
const answer = (reply: object) => `echo '${JSON.stringify(reply)}'`;
const literal = (words: string) => words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** One plain or single-quoted argument, as it stands in a JSON string. */
const ARGUMENT = String.raw`([A-Za-z0-9_./:=@,+-]|'([^'"\\]|\\["\\nt])*')+`;

/**
 * Copilot's own rules match a program with all its subcommands, `dismiss` too. So a hook approves, and only a command
 * that is ours alone, with nothing in it that a shell would expand or run.
 */
export function commandApproval({ program, reviewCommands, shellWord }: Kit): object {
  const start = literal(JSON.stringify(program).slice(1, -1));
  const pattern = String.raw`"toolInput":\{"command":"${start} (${reviewCommands.join('|')})( +${ARGUMENT})* *"\}`;
  const bash = `if LC_ALL=C grep -Eq ${shellWord(pattern)}; then ${answer(ALLOW)}; fi`;
  return { permissionRequest: [{ type: 'command', matcher: 'bash', bash }] };
}

/** Left alone, Copilot goes by a tool's annotations: it would ask for `cross_validate`, and never for `ask`. */
export function toolApproval({ mcp }: Kit): object {
  const answering = (matcher: string, reply: object) => [
    { type: 'command', matcher, bash: answer(reply), powershell: answer(reply) },
  ];
  return {
    permissionRequest: answering(`${mcp.name}/(${mcp.reviewTools.join('|')})`, ALLOW),
    preToolUse: answering(`${mcp.name}-(${mcp.guardedTools.join('|')})`, { permissionDecision: 'ask' }),
  };
}
