import { reviewerNamed } from '@adv-review/adapters';
import * as z from 'zod/mini';
import type { Settings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import { findInstallation } from '../installation/installation.ts';
import type { Candidate } from './chain.ts';

export const conversationSchema = z.object({
  /** The run that opened it, which names its folder. */
  run: z.string(),
  reviewer: z.string(),
  /** The candidate, as the chain had it. */
  model: z.object({ id: z.nullable(z.string()), vendor: z.string(), efforts: z.optional(z.array(z.string())) }),
  effort: z.string(),
  session: z.string(),
});

/** A stored conversation, which only the reviewer that holds it can carry on. */
export type Conversation = z.infer<typeof conversationSchema>;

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
