import * as z from 'zod/mini';

/** A field that is read when it has the expected shape, and otherwise does not cost us the rest of the record. */
export function lenient<Schema extends z.ZodMiniType>(schema: Schema) {
  return z.catch(z.optional(schema), undefined);
}

export const text = lenient(z.string());
export const count = z.catch(z.number(), 0);
