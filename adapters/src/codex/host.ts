import { join } from 'node:path';
import { hookEntry, hooks } from '../claude/hooks.ts';
import { skillIn } from '../common/skill.ts';
import type { Host, Kit } from '../host.ts';
import { slots } from '../host.ts';
import { codexHome } from './config.ts';
import { homeVariables } from './provider.ts';

// The path is absolute because a bare name would match any program of that name, the repository's own included.
function rule({ command, reviewCommands }: Kit): string {
  return [
    '# Lets reviews reach the network. To remove it: adv-review uninstall codex --allow',
    `prefix_rule(pattern=${JSON.stringify([...command, reviewCommands])}, decision="allow")`,
    '',
  ].join('\n');
}

function server({ mcp }: Kit): object {
  const approval = (tools: readonly string[], mode: string) => tools.map((tool) => [tool, { approval_mode: mode }]);
  return {
    ...mcp.server,
    env_vars: mcp.variables,
    // A dry run may have a pull request to fetch first, and Codex would drop it after 300 s.
    tool_timeout_sec: 3660,
    // `codex exec` cancels a call that it would have to ask about.
    tools: Object.fromEntries([...approval(mcp.reviewTools, 'approve'), ...approval(mcp.guardedTools, 'prompt')]),
  };
}

export const host: Host = {
  name: 'codex',
  label: 'Codex',
  markers: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID', 'CODEX_CI', 'CODEX_SANDBOX', 'CODEX_SANDBOX_NETWORK_DISABLED'],
  processNames: ['codex', 'codex-linux-sandbox'],
  mcpClient: /^codex/i,
  sandbox: {
    hint: 'CODEX_SANDBOX_NETWORK_DISABLED',
    fix: 'Run the same command again with sandbox_permissions "require_escalated", so that the user can approve it. To approve reviews once and for all, the user can run: adv-review install codex --allow',
  },
  authors: () => ['openai'],
  order: (_artifact, authors) =>
    authors.includes('xai')
      ? slots('codex', 'claude', 'pi', 'antigravity')
      : [{ reviewer: 'pi', vendor: 'xai' }, ...slots('claude', 'xai', 'pi', 'antigravity')],
  // Codex took the protocol over from Claude Code.
  hooks,
  wiring: {
    folder: codexHome,
    invocation: '$adversarial-review',
    variables: [...homeVariables, 'OPENAI_API_KEY', 'OPENAI_BASE_URL', 'CODEX_API_KEY', /^(AZURE_)?OPENAI_/],
    hookAdvice: 'Codex skips a new or changed hook without a word until you trust it: type /hooks in a session.',
    features: {
      // Not ~/.agents/skills, which Grok and Pi read too.
      skill: (kit, machine) => [skillIn(codexHome(machine), kit)],
      allow: (kit, machine) => [{ path: join(codexHome(machine), 'rules', 'adv-review.rules'), text: rule(kit) }],
      stop: (kit, machine) => [hookEntry(join(codexHome(machine), 'hooks.json'), 'Stop', 'stop', kit)],
      mcp: (kit, machine) => [
        { path: join(codexHome(machine), 'config.toml'), key: ['mcp_servers', kit.mcp.name], value: server(kit) },
      ],
    },
  },
};
