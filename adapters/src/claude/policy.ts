// What an administrator's settings leave of our tools, as far as files tell. Claude's events tell the rest.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { failure } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { lenient } from '../common/lenient.ts';
import { SERVER_NAME } from '../common/repository.ts';
import type { Machine } from '../types.ts';
import { configFolder } from './settings.ts';

/** The permission rule that names all of our tools. */
export const RULE = `mcp__${SERVER_NAME}`;

export const TOOLS_DENIED = failure(
  'no-tools',
  `An administrator's policy denies it the repository tools. It would have to allow \`${RULE}\`.`,
);

const Policy = z.object({
  allowManagedPermissionRulesOnly: lenient(z.boolean()),
  permissions: lenient(z.object({ allow: z.array(z.string()) })),
});

function managedFolder({ platform }: Machine): string {
  if (platform === 'win32') return 'C:\\Program Files\\ClaudeCode';
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

/** An administrator alone chooses the MCP servers. Claude then refuses any flag about them. */
export const hasManagedServers = (machine: Machine) =>
  machine.listFolder(managedFolder(machine)).includes('managed-mcp.json');

/** Under such a policy the tools are on offer and every call is denied, which shows only if the model makes one. */
export function deniesOurTools(machine: Machine): boolean {
  const folder = managedFolder(machine);
  const dropIns = join(folder, 'managed-settings.d');
  const paths = [
    join(configFolder(machine), 'remote-settings.json'),
    join(folder, 'managed-settings.json'),
    ...machine.listFolder(dropIns).map((name) => join(dropIns, name)),
  ];
  const policies = paths.flatMap((path) => parseJson(machine.readFile(path), Policy) ?? []);
  const allowed = policies.flatMap(({ permissions }) => permissions?.allow ?? []);
  return (
    policies.some((policy) => policy.allowManagedPermissionRulesOnly) && !allowed.some((rule) => rule.startsWith(RULE))
  );
}
