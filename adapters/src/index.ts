import { antigravity } from './antigravity/index.ts';
import { api } from './api/index.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import type { Host, Reviewer, Tool } from './types.ts';
import { xai } from './xai/index.ts';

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

export function reviewerOfHost(host: string): Reviewer | undefined {
  return tools.find((tool) => tool.host?.name === host)?.reviewer;
}

/** The host that gives this name in an MCP handshake. */
export function hostOfClient(client: string | undefined): Host | undefined {
  return hosts.find(({ mcpClient }) => client && mcpClient?.test(client));
}
