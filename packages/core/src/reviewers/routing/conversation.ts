import { reviewerNamed } from '@adv-review/adapters';
import type { Settings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import type { Conversation } from '../../model/conversation.ts';
import { findInstallation } from '../installation/installation.ts';
import type { Candidate } from './chain.ts';

/** That reviewer, with the model and effort that it began with. `cannot` words the error where there is none. */
export async function holderOf(
  { reviewer: name, model, effort }: Conversation,
  settings: Settings,
  context: Context,
  cannot: (why: string) => Error,
): Promise<Candidate> {
  const reviewer = reviewerNamed(name);
  const installation = reviewer && (await findInstallation(reviewer, settings, context));
  if (!installation || installation.missing) throw cannot(`${name} is not installed`);
  // A model may be named by a part of its id.
  const isNamed = settings.with?.some(
    (entry) => entry.reviewer === name && (model.id ?? '').includes(entry.model ?? ''),
  );
  if (isNamed === false) throw cannot(`it is with ${name}${model.id ? `:${model.id}` : ''}, which --with leaves out`);
  return { ...installation, driver: await reviewer.driver(), model, effort };
}
