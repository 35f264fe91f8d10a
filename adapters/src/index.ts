import * as z from 'zod/mini';
import { hooks as claudeHooks } from './claude/hooks.ts';
import { parseJson } from './common/json.ts';
import type { HookProtocol, Host } from './host.ts';
import * as folders from './tools.ts';
import type { Reviewer } from './types.ts';

/** Everything that adv-review knows about one vendor tool. */
interface Tool {
  host?: Host;
  reviewer?: Reviewer;
}

const { codex, claude, xai, pi, antigravity, opencode, api, ...others } = folders;
/** In the order that they review when the host is unknown. */
const tools: readonly Tool[] = [codex, claude, xai, pi, antigravity, opencode, api, ...Object.values<Tool>(others)];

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

/** The host that a hook's payload gives away. */
export function senderOf(payload: string): Host | undefined {
  const fields = parseJson(payload, z.looseObject({}));
  return fields && hosts.find(({ sentHook }) => sentHook?.(fields));
}

export function reviewerOfHost(host: string): Reviewer | undefined {
  return tools.find((tool) => tool.host?.name === host)?.reviewer;
}

/** Whether a tool's own models are of one of these vendors. It need not be installed. */
export function isToolOf(reviewer: Reviewer, vendors: readonly string[]): boolean {
  const own = reviewer.hasManyVendors ? [] : (hostNamed(reviewer.name)?.authors({}) ?? []);
  return own.some((vendor) => vendors.includes(vendor));
}

/** The host that gives this name in an MCP handshake. */
export function hostOfClient(client: string | undefined): Host | undefined {
  return hosts.find(({ mcpClient }) => client && mcpClient?.test(client));
}
