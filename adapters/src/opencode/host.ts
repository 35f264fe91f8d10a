import { join } from 'node:path';
import { hooks } from '../claude/hooks.ts';
import { skillIn } from '../common/skill.ts';
import type { Addition, Host, Kit } from '../host.ts';
import { slots } from '../host.ts';
import type { Machine } from '../types.ts';
import allowPlugin from './allow-plugin.mjs?raw';
import { folderOf } from './setup.ts';
import stopPlugin from './stop-plugin.mjs?raw';

const folder = (machine: Machine) => folderOf('CONFIG', machine);

/** OpenCode takes every export of such a file for a plugin, so the settings are written in place of a name. */
function plugin(machine: Machine, name: string, source: string, settings: object): Addition {
  const text = source.replace('globalThis.SETTINGS', () => JSON.stringify(settings));
  return { path: join(folder(machine), 'plugins', `adv-review-${name}.js`), text };
}

function server({ mcp }: Kit, machine: Machine): Addition {
  const commented = join(folder(machine), 'opencode.jsonc');
  return {
    path: machine.readFile(commented) === undefined ? join(folder(machine), 'opencode.json') : commented,
    key: ['mcp', mcp.name],
    // A call waits for up to 50 s.
    value: { type: 'local', command: [mcp.server.command, ...mcp.server.args], timeout: 120_000 },
  };
}

export const host: Host = {
  name: 'opencode',
  label: 'OpenCode',
  markers: ['OPENCODE', 'OPENCODE_PID'],
  processNames: ['opencode', '.opencode'],
  mcpClient: /^opencode/i,
  authors: () => [],
  order: () => slots('codex', 'claude', 'xai', 'pi', 'antigravity'),
  // It has no hooks. Our plugin speaks Claude Code's protocol.
  hooks,
  wiring: {
    folder,
    invocation: '/adversarial-review',
    variables: [/^OPENCODE_(CONFIG|AUTH_|MODELS|API_KEY$)/],
    features: {
      skill: (kit, machine) => [skillIn(folder(machine), kit)],
      allow: ({ program, reviewCommands }, machine) => [
        plugin(machine, 'allow', allowPlugin, { program, reviewCommands }),
      ],
      stop: (kit, machine) => [plugin(machine, 'stop', stopPlugin, { command: kit.hook('stop').words })],
      mcp: (kit, machine) => [server(kit, machine)],
    },
  },
};
