import { failure } from '@adv-review/adapters/common/failures';
import type { Reviewer } from '@adv-review/adapters/types';
import type { Settings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import { type Installation, installationOf } from './machine.ts';
import { isProgram } from './wrapper/program.ts';

// Settings are loaded once for each run.
const found = new WeakMap<Settings, Map<Reviewer, Promise<Installation>>>();

/** A reviewer as the user's own command would start it. */
export async function findInstallation(
  reviewer: Reviewer,
  settings: Settings,
  context: Context,
): Promise<Installation> {
  const plain = installationOf(reviewer, settings, context);
  const { program } = reviewer;
  const { path } = plain;
  if (!program || !path || isProgram(path, reviewer)) return plain;

  const { unwrap } = await import('./wrapper/unwrap.ts');
  const ofRun = found.get(settings) ?? new Map<Reviewer, Promise<Installation>>();
  const installation =
    ofRun.get(reviewer) ??
    unwrap({ plain: { ...plain, path }, program, settings, context }).catch((error: Error) => ({
      ...plain,
      refusal: failure('crashed', error.message),
    }));
  found.set(settings, ofRun.set(reviewer, installation));
  return installation;
}
