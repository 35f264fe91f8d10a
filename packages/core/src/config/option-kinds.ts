// A command's options are one schema made of these. Its flags, its MCP input and the library's checks come from that.
import * as z from 'zod/mini';
import { InputError } from '../model/context.ts';
import { nearest } from '../system/suggest.ts';

export const string = z.string('expected text');
export const boolean = z.boolean('expected true or false');
export const count = z.int('expected a whole number').check(z.minimum(1, 'expected 1 or more'));
export const names = z.union([string, z.array(string)], 'expected a list of names');
export const time = z.union(
  [string, z.number().check(z.minimum(0, 'expected 0 or more'))],
  'expected a duration such as 90s or 15m',
);

export function oneOf<const Values extends readonly string[]>(values: Values) {
  function error({ input }: { input?: unknown }) {
    // A long value may be a key that was put in the wrong place.
    const got = typeof input === 'string' && input.length <= 16 ? `, got ${JSON.stringify(input)}` : '';
    const near = typeof input === 'string' && nearest(input, values);
    return `expected one of ${values.join(', ')}${got}.${near ? ` Did you mean ${near}?` : ''}`;
  }
  return z.enum(values, { error });
}

/** What `--help` says of each option, and under which heading. */
export const helpTexts = z.registry<{ help?: string; group?: string }>();

/** `hint` stands for `help` in MCP's listing, which a model pays for on every turn: give one only where it is needed. */
export function required<Schema extends z.ZodMiniType>(schema: Schema, help: string, hint?: string): Schema {
  const described = schema.check(z.meta({ description: hint }));
  helpTexts.add<z.ZodMiniType>(described, { help });
  return described;
}

export const option = <Schema extends z.ZodMiniType>(schema: Schema, help: string, hint?: string) =>
  required(z.optional(schema), help, hint);
export const text = (help: string, hint?: string) => option(string, help, hint);
export const texts = (help: string, hint?: string) => option(z.array(string, 'expected a list'), help, hint);
export const toggle = (help: string, hint?: string) => option(boolean, help, hint);

export function inGroup<Shape extends Record<string, z.ZodMiniType>>(group: string, shape: Shape): Shape {
  const grouped = Object.entries(shape).map(([name, schema]) => [name, schema.clone().register(helpTexts, { group })]);
  return Object.fromEntries(grouped);
}

export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** The error names the first fault, in the words that `placeOf` has for where it is. */
export function parseOrRefuse<T>(schema: z.ZodMiniType<T>, value: unknown, placeOf: (path: string[]) => string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  throw new InputError(`${placeOf(path.map(String))}: ${message.replace(/(?<![.?])$/, '.')}`);
}

export const parseOptions = <T>(schema: z.ZodMiniType<T>, given: unknown, nameOf = flagOf): T =>
  parseOrRefuse(schema, given, ([name = '']) => nameOf(name));
