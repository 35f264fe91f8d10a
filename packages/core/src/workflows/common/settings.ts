import { type Settings, withProject } from '../../config/settings.ts';
import { projectAround } from '../../material/target/surrounding-rules.ts';
import type { Context } from '../../model/context.ts';

/** For work that is no target, such as a question. Of the project's file, only `without` binds that. */
export async function withProjectExclusions(settings: Settings, context: Context, file?: string): Promise<Settings> {
  const project = await projectAround(context, file);
  return withProject(settings, project && { ...project, keys: {} });
}
