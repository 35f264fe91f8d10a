import type * as z from 'zod/mini';

/** Undefined when the text is missing, is not JSON, or does not fit the schema. */
export function parseJson<Schema extends z.ZodMiniType>(
  text: string | undefined,
  schema: Schema,
): z.output<Schema> | undefined {
  if (text === undefined) return undefined;
  try {
    return schema.safeParse(JSON.parse(text.replace(/^\uFEFF/, ''))).data;
  } catch {
    return undefined;
  }
}

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** As the tools lay one config over another: tables merge, and anything else is replaced. */
export function overlay<Table extends Record<string, unknown>>(under: Table, over: Table): Table {
  const merged = Object.entries(over).map(([key, value]) => {
    const earlier = under[key];
    return [key, isTable(earlier) && isTable(value) ? overlay(earlier, value) : value];
  });
  return { ...under, ...Object.fromEntries(merged) };
}
