import { join } from 'node:path';
import { skillIn } from '../common/skill.ts';
import type { Host } from '../host.ts';
import { slots } from '../host.ts';
import type { Machine } from '../types.ts';
import { commandApproval, hooks, latestModel, sentHook, stopHook, toolApproval } from './hooks.ts';

const folder = ({ env, home }: Pick<Machine, 'env' | 'home'>) => env.COPILOT_HOME || join(home, '.copilot');

/** It loads every file of this folder, so none of the user's is edited. */
function hookFile(machine: Machine, name: string, hooks: object) {
  const text = `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
  return { path: join(folder(machine), 'hooks', `adv-review-${name}.json`), text };
}

export const host: Host = {
  name: 'copilot',
  label: 'Copilot CLI',
  markers: ['COPILOT_CLI', 'COPILOT_AGENT_SESSION_ID'],
  processNames: ['copilot'],
  mcpClient: /^(github-)?copilot/i,
  authors: () => [],
  sessionModel(machine) {
    const session = machine.env.COPILOT_AGENT_SESSION_ID;
    return session && latestModel(machine.readFile(join(folder(machine), 'session-state', session, 'events.jsonl')));
  },
  order: () => slots('codex', 'claude', 'xai', 'pi', 'antigravity', 'copilot-cli'),
  hooks,
  sentHook,
  wiring: {
    folder,
    invocation: '/adversarial-review',
    variables: ['COPILOT_HOME', 'COPILOT_GITHUB_TOKEN', /^COPILOT_(PROVIDER_|MODEL$|OFFLINE$|GH_HOST$)/],
    features: {
      skill: (kit, machine) => [skillIn(folder(machine), kit)],
      allow: (kit, machine) => [hookFile(machine, 'allow', commandApproval(kit))],
      stop: (kit, machine) => [hookFile(machine, 'stop', stopHook(kit))],
      mcp: (kit, machine) => [
        {
          path: join(folder(machine), 'mcp-config.json'),
          key: ['mcpServers', kit.mcp.name],
          value: { type: 'local', ...kit.mcp.server, tools: ['*'] },
        },
        hookFile(machine, 'mcp', toolApproval(kit)),
      ],
    },
  },
};
