import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { hooks } from '../claude/hooks.ts';
import { skillIn } from '../common/skill.ts';
import type { Addition, Host, Kit } from '../host.ts';
import { hookPattern, slots } from '../host.ts';
import type { Machine } from '../types.ts';

const SETTINGS = 'settings.json';
const folder = ({ env, home }: Machine) => join(env.GEMINI_CLI_HOME || home, '.gemini');

/** At the lowest priority, so that any rule of the user's own comes first. */
function policy(machine: Machine, name: string, rules: object[]): Addition {
  const text = stringify({ rule: rules.map((rule) => ({ ...rule, decision: 'allow', priority: 0 })) });
  return { path: join(folder(machine), 'policies', `adv-review-${name}.toml`), text };
}

/** Loading a skill needs an approval too. */
const skillRule = ({ skill }: Kit) => ({ toolName: 'activate_skill', argsPattern: `"name":"${skill.name}"` });

function commandRule({ program, reviewCommands }: Kit): object {
  return { toolName: 'run_shell_command', commandPrefix: reviewCommands.map((name) => `${program} ${name}`) };
}

function stopHook(kit: Kit, machine: Machine): Addition {
  const { command, timeout } = kit.hook('stop');
  const value = { hooks: [{ name: 'adv-review', type: 'command', command, timeout: timeout * 1000 }] };
  return { path: join(folder(machine), SETTINGS), key: ['hooks', 'AfterAgent'], value, item: hookPattern('stop') };
}

/** It hides from a server every variable that may hold a credential, a gateway's URL too, unless the entry names it. */
function server({ mcp }: Kit, machine: Machine): Addition {
  const env = Object.fromEntries(mcp.variables.map((name) => [name, `$${name}`]));
  return { path: join(folder(machine), SETTINGS), key: ['mcpServers', mcp.name], value: { ...mcp.server, env } };
}

export const host: Host = {
  name: 'gemini',
  label: 'Gemini CLI',
  markers: ['GEMINI_CLI', 'GEMINI_CLI_IN_SHELL'],
  processNames: ['gemini'],
  mcpClient: /^gemini-cli/i,
  authors: () => ['google'],
  order: () => slots('codex', 'claude', 'xai', 'pi'),
  // Under another name for the event, the protocol is Claude Code's.
  hooks,
  sentHook: (payload) => payload.hook_event_name === 'AfterAgent',
  wiring: {
    folder,
    // Antigravity keeps its own folders in this one.
    foundBy: SETTINGS,
    invocation: 'Use the adversarial-review skill',
    variables: [],
    pushAdvice:
      "Gemini CLI turns git's hooks off, so a push that it makes is NOT reviewed. Use: adv-review install gemini --gate stop",
    features: {
      skill: (kit, machine) => [skillIn(folder(machine), kit)],
      allow: (kit, machine) => [policy(machine, 'allow', [skillRule(kit), commandRule(kit)])],
      stop: (kit, machine) => [stopHook(kit, machine)],
      mcp: (kit, machine) => [
        server(kit, machine),
        policy(machine, 'mcp', [skillRule(kit), { mcpName: kit.mcp.name, toolName: kit.mcp.reviewTools }]),
      ],
    },
  },
};
