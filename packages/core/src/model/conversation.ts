import * as z from 'zod/mini';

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
