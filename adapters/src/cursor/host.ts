// Written from Cursor's documentation. No test runs Cursor itself.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import { skillIn } from '../common/skill.ts';
import type { Entry, HookProtocol, Host, Kit } from '../host.ts';
import { hookPattern, slots } from '../host.ts';
import type { Machine } from '../types.ts';

const folder = ({ home }: Machine) => join(home, '.cursor');

const payloadSchema = z.object({
  // Not optional: a user's hook starts in ~/.cursor, so its own folder says nothing.
  workspace_roots: z.array(z.string()),
  conversation_id: text,
  model: text,
  transcript_path: text,
  status: text,
  loop_count: lenient(z.number()),
});

const hooks: HookProtocol = {
  read(input) {
    const payload = parseJson(input, payloadSchema);
    if (!payload) return undefined;
    const { conversation_id: conversation, model, transcript_path: transcript, status, loop_count: loops } = payload;
    // The user has stopped the agent, or it has failed. The next stop reviews what it left.
    if (status === 'aborted' || status === 'error') return [];
    return payload.workspace_roots.map((root) => ({
      // On Windows they come as /c:/code.
      cwd: root.replace(/^\/(?=[a-z]:)/i, ''),
      session: `${conversation} ${root}`,
      model,
      transcript,
      sentBack: loops === undefined ? undefined : loops > 0,
    }));
  },
  reply: (_gate, { block }) => [{ followup_message: block }],
  hidesNotices: true,
};

function stopHook(kit: Kit, machine: Machine): Entry {
  const { command, timeout } = kit.hook('stop');
  return {
    path: join(folder(machine), 'hooks.json'),
    key: ['hooks', 'stop'],
    // The gate keeps its own limit. Cursor's would end it after five follow-ups in a conversation.
    value: { command, timeout, loop_limit: null },
    item: hookPattern('stop'),
    requires: { version: 1 },
  };
}

export const host: Host = {
  name: 'cursor',
  label: 'Cursor',
  // Not CURSOR_TRACE_ID, nor the editor's process: a person's terminal has those too.
  markers: ['CURSOR_AGENT', 'CURSOR_CONVERSATION_ID', 'CURSOR_INVOKED_AS', 'CURSOR_SANDBOX'],
  processNames: ['cursor-agent'],
  // Its other name, `agent`, is also Grok's.
  script: /[\\/]cursor-agent[\\/]versions[\\/][^\\/]+[\\/]index\.js$/,
  mcpClient: /^cursor/i,
  sandbox: {
    hint: 'CURSOR_SANDBOX',
    proxied: true,
    fix: "Run the same command again outside Cursor's sandbox, so that the user can approve it. The user can also run: adv-review install cursor --mcp",
  },
  authors: () => [],
  order: () => slots('codex', 'claude', 'xai', 'pi', 'antigravity'),
  hooks,
  sentHook: (payload) => 'cursor_version' in payload,
  wiring: {
    folder,
    invocation: '/adversarial-review',
    variables: [],
    // No `allow`: a list in permissions.json would replace the one that the user keeps in the editor.
    features: {
      skill: (kit, machine) => [skillIn(folder(machine), kit)],
      stop: (kit, machine) => [stopHook(kit, machine)],
      mcp: ({ mcp }, machine) => [
        { path: join(folder(machine), 'mcp.json'), key: ['mcpServers', mcp.name], value: mcp.server },
      ],
    },
  },
};
