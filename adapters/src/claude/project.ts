import { join } from 'node:path';
import { inProject, leftBehind, ownProjectFile } from '../common/destination.ts';
import { isOn } from '../common/env.ts';
import type { Env, Failure, Machine } from '../types.ts';
import { CLOUD_SWITCH } from './provider.ts';
import { configFolder, readSettings, readSettingsFile, readState } from './settings.ts';

const FILES = ['.claude/settings.local.json', '.claude/settings.json'];
const ADDRESS = /^(ANTHROPIC_(\w+_)?(BASE_URL|RESOURCE|SOCKET)|(HTTPS?|ALL)_PROXY)$/i;

/** A failure when the user's own settings for this project send Claude somewhere that a review would not go. */
export async function projectRouting(machine: Machine): Promise<Failure | undefined> {
  const user = readSettings(machine);
  if ('outcome' in user) return user;
  const usual: Env = { ...machine.env, ...readState(machine).env, ...user.env };
  const differs = ([name, value]: [string, string]) =>
    CLOUD_SWITCH.test(name) ? isOn(value) !== isOn(usual[name]) : ADDRESS.test(name) && value !== (usual[name] ?? '');
  const reroutes = (path: string) => {
    const local = readSettingsFile(path, machine);
    return 'outcome' in local || Object.entries(local.env ?? {}).some(differs);
  };
  const path = await ownProjectFile(inProject(FILES, machine), reroutes, machine);
  if (!path) return undefined;
  const local = readSettingsFile(path, machine);
  const fix = `Put its \`env\` in ${join(configFolder(machine), 'settings.json')}, or export those variables.`;
  return 'outcome' in local ? local : leftBehind('Claude', path, fix);
}
