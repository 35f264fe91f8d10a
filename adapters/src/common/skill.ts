import { join } from 'node:path';
import type { Addition, Kit } from '../host.ts';

/** The skill, where a host that follows the Agent Skills layout looks under its own folder. */
export function skillIn(folder: string, { skill }: Kit): Addition {
  return { path: join(folder, 'skills', skill.name, 'SKILL.md'), text: skill.text };
}

/** What makes a folder a plugin. */
export function manifestIn(folder: string, { skill }: Kit): Addition {
  return { path: join(folder, '.claude-plugin', 'plugin.json'), text: skill.manifest, within: folder };
}
