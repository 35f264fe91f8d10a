import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { failure, lostConversation } from '../common/failures.ts';
import type { Call, Failure, Machine } from '../types.ts';
import { codexHome } from './config.ts';
import { assignments, overrideArgs } from './overrides.ts';
import { type Provider, routeTo } from './provider.ts';

interface Home {
  kind: 'home';
  args: string[];
  env: Record<string, string>;
  files?: Record<string, string>;
}

/**
 * Keeps the user's provider and drops the rest of their config. Two things take a CODEX_HOME of our own: a credential
 * in an address, and leaving out the user's AGENTS.md, for which there is no setting.
 */
export function homeFor(call: Call, provider: Provider, version: string | undefined, machine: Machine): Home | Failure {
  const home = codexHome(machine);
  const names = machine.listFolder(home);
  const canMove = hasPlainKey(provider) && !names.includes('managed_config.toml');
  const movedTo = (folder: string) => {
    // Codex would have read this file from the user's folder.
    const variables = { ...machine.env, ...parseEnv(machine.readFile(join(home, '.env')) ?? '') };
    const { overrides, env } = routeTo(provider, version, { ...machine, env: variables });
    const key = provider.account?.key;
    return {
      overrides: { ...overrides, sqlite_home: folder },
      env: { ...env, ...(key && { CODEX_API_KEY: key }), CODEX_HOME: folder },
    };
  };

  if (hasSecretAddress(provider)) {
    const fix = `In ${join(home, 'config.toml')}, move any credential from the URL or query_params to http_headers.`;
    const cause = "the address of Codex's provider may hold a credential";
    if (!canMove) return failure('unsafe', `Not put on a command line: ${cause}.`, { fix });
    if (call.conversation?.resume) return { ...lostConversation(`The thread was not kept, since ${cause}.`), fix };
    const { overrides, env } = movedTo(call.scratch);
    return { kind: 'home', args: [], env, files: { 'config.toml': assignments(overrides).join('\n') } };
  }

  const wantsMove = call.conversation?.resume
    ? machine.listFolder(call.conversation.folder).includes('sessions')
    : names.some((name) => /^AGENTS(\.override)?\.md$/i.test(name));
  const { overrides, env } =
    canMove && wantsMove ? movedTo(call.conversation?.folder ?? call.scratch) : routeTo(provider, version, machine);
  return { kind: 'home', args: ['--ignore-user-config', ...overrideArgs(overrides)], env };
}

/** A login cannot be copied: Codex would renew the copy, and the user's own would stop working. */
function hasPlainKey({ account, table }: Provider): boolean {
  return Boolean(account ? account.key : table?.base_url && !table.gateway_oauth && !table.aws);
}

/** Codex can take no part of an address from a variable. */
function hasSecretAddress({ baseUrl, table, settings }: Provider): boolean {
  const addresses = [baseUrl, table?.model_catalog_url, settings.openai_base_url, settings.chatgpt_base_url];
  return (
    addresses.some((address) => /[?@]/.test(address ?? '')) ||
    Object.keys(table?.query_params ?? {}).some((name) => name !== 'api-version')
  );
}
