import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type HookPayload,
  hookPayload,
  planReply,
  type Ruling,
  stopReply,
} from '@adv-review/adapters/common/hook-protocol';
import { parseJson } from '@adv-review/adapters/common/json';
import { type Context, InputError } from '@adv-review/core/context';
import { glanceAt } from '@adv-review/core/gates/idle';
import type { GateOptions } from '@adv-review/core/gates/sitting';
import { print } from '../output.ts';
import { readStdin } from '../stdin.ts';

/** Always exits 0: to these hosts 2 is a block, and only a reply's `systemMessage` is sure to reach the user. */
export async function agentHook(name: 'stop' | 'plan', flags: GateOptions, context: Context): Promise<number> {
  let given = flags;
  let ruling: Ruling;
  try {
    const payload = await readPayload(context);
    if (payload.hookEventName) return 0;
    given = { ...flags, model: payload.model, session: payload.session_id, sentBack: payload.stop_hook_active };
    const there = { ...context, cwd: resolve(context.cwd, payload.cwd ?? '') };
    if (!existsSync(there.cwd)) throw new InputError(`The session's folder ${there.cwd} does not exist.`);
    const work = name === 'stop' ? await glanceAt(there) : (payload.tool_input ?? {});
    if (!work) return 0;
    ruling = await (await import('@adv-review/core/gates/agent')).ruleOn(work, given, there);
  } catch (error) {
    ruling = (await import('@adv-review/core/gates/agent')).ruleOnFault(name, error, given, context);
  }
  if (ruling.block || ruling.notice) print(JSON.stringify((name === 'stop' ? stopReply : planReply)(ruling)));
  return 0;
}

async function readPayload(context: Context): Promise<HookPayload> {
  const payload = parseJson(await readStdin(context), hookPayload);
  if (!payload) throw new InputError("The hook's input is not the JSON object that Claude Code and Codex send.");
  return payload;
}
