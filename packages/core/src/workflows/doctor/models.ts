import { existsSync } from 'node:fs';
import { reviewers } from '@adv-review/adapters';
import type { Model } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import type { Config } from '../../config/file.ts';
import { parseJsonc, setInJsonc } from '../../config/jsonc.ts';
import { text } from '../../config/option-kinds.ts';
import { loadSettings, parseChainEntry } from '../../config/settings.ts';
import { realPath } from '../../git/root.ts';
import { type Context, InputError } from '../../model/context.ts';
import { findInstallation } from '../../reviewers/installation/installation.ts';
import { candidatesOf } from '../../reviewers/routing/chain.ts';
import { whyToolExcluded } from '../../reviewers/routing/without.ts';
import { saveText } from '../../system/files.ts';
import { configFile } from '../../system/folders.ts';
import { readTextFile } from '../../system/text.ts';
import { withProjectExclusions } from '../common/settings.ts';

export const modelsOptions = z.object({
  setDefault: text('Save reviewer:model in the config file; reviewer:default undoes that'),
});

export interface Offer {
  reviewer: string;
  /** `chosen` marks those that a review would try. A null id is the tool's own default. */
  models: (Model & { chosen: boolean })[];
}

/** What each installed tool offers. */
export async function listModels(context: Context): Promise<Offer[]> {
  const settings = await withProjectExclusions(loadSettings({}, context.env), context);
  const offers = reviewers.map(async (reviewer): Promise<Offer[]> => {
    if (whyToolExcluded(reviewer, settings)) return [];
    const { missing, machine } = await findInstallation(reviewer, settings, context);
    const unused = reviewer.optIn && !settings.reviewers[reviewer.name]?.models;
    if (missing || (unused && !reviewer.command)) return [];
    const [catalogue, found] = await Promise.all([
      reviewer.catalogue(machine),
      candidatesOf(reviewer, undefined, settings, context),
    ]);
    const chosen = Array.isArray(found) && !unused ? found.map(({ model }) => model) : [];
    const others = catalogue.filter(({ id }) => !chosen.some((model) => model.id === id));
    const models = [...chosen, ...others].map((model) => ({ ...model, chosen: chosen.includes(model) }));
    return [{ reviewer: reviewer.name, models }];
  });
  return (await Promise.all(offers)).flat();
}

/** Saves `reviewer:model` in the config file, and leaves the rest of it as it is. */
export function setDefaultModel(entry: string, { env }: Context): { reviewer: string; model: string; path: string } {
  loadSettings({}, env);
  const { reviewer, model } = parseChainEntry(entry, '--set-default');
  if (!model) throw new InputError(`--set-default: expected reviewer:model, such as ${reviewer}:MODEL.`);

  // Through any link, since config files are often kept in a repository of dotfiles.
  const path = realPath(configFile(env));
  const before = (existsSync(path) && readTextFile(path)) || '{}\n';
  const chosen = model === 'default' ? undefined : model;
  const after = setInJsonc(before, ['reviewers', reviewer, 'models'], chosen && [chosen]);
  // Of a key that stands twice, the first is edited and the last is read.
  if ((parseJsonc(after, path) as Config).reviewers?.[reviewer]?.models?.toString() !== chosen)
    throw new InputError(`${path} has a key of reviewers.${reviewer}.models twice. Join the two.`);
  if (!saveText(path, after)) throw new InputError(`${path} cannot be written.`);
  return { reviewer, model, path };
}
