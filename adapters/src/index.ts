import { antigravity } from './antigravity/index.ts';
import { api } from './api/index.ts';
import { hooks as claudeHooks } from './claude/hooks.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import type { HookProtocol, Host } from './host.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import type { Reviewer } from './types.ts';
import { xai } from './xai/index.ts';

/** Everything that adv-review knows about one vendor tool. */
interface Tool {
  host?: Host;
  reviewer?: Reviewer;
}

/** Every supported tool, in the order that they review when the host is unknown. */
const tools: readonly Tool[] = [codex, claude, xai, pi, antigravity, opencode, api];

export const hosts: readonly Host[] = tools.flatMap((tool) => tool.host ?? []);
export const reviewers: readonly Reviewer[] = tools.flatMap((tool) => tool.reviewer ?? []);

export function reviewerNamed(name: string): Reviewer | undefined {
  return reviewers.find((reviewer) => reviewer.name === name || reviewer.aliases.includes(name));
}

/** A host goes by its reviewer's names too: `agy` is `antigravity`. */
export function hostNamed(name: string): Host | undefined {
  const reviewer = reviewerNamed(name);
  return tools.find((tool) => tool.host?.name === name || (reviewer && tool.reviewer === reviewer))?.host;
}

/** A hook that names no host with a protocol of its own is taken for Claude Code's. */
export function hooksOf(host = ''): HookProtocol {
  return hostNamed(host.toLowerCase())?.hooks ?? claudeHooks;
}

export function reviewerOfHost(host: string): Reviewer | undefined {
  return tools.find((tool) => tool.host?.name === host)?.reviewer;
}

/** The host that gives this name in an MCP handshake. */
export function hostOfClient(client: string | undefined): Host | undefined {
  return hosts.find(({ mcpClient }) => client && mcpClient?.test(client));
}
