import type { CallToolResult, StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';
import { snakeCase } from './advice.ts';
import { type Names, readArguments } from './arguments.ts';
import type { Call } from './call.ts';

interface Definition<Shape extends z.core.$ZodLooseShape> {
  description: string;
  annotations: ToolAnnotations;
  /** In camelCase, as core has them. A client sees snake_case. */
  input: Shape;
  /** Only what a caller must branch on: the listing is paid for on every turn. */
  output: z.core.$ZodLooseShape;
  run(args: z.output<z.ZodMiniObject<Shape, z.core.$strict>>, call: Call): Promise<CallToolResult>;
}

// The mini build of zod says only "Invalid input" until it has a locale.
const { localeError } = z.locales.en();

const renameKeys = (record: object, rename: (key: string) => string) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), value]));

export function defineTool<Shape extends z.core.$ZodLooseShape>({ input, output, run, ...rest }: Definition<Shape>) {
  const shape = renameKeys(input, snakeCase);
  const camelCase = (key: string) => Object.keys(input).find((name) => snakeCase(name) === key) ?? key;
  return {
    ...rest,
    inputFor: (names: Names) => listed(z.strictObject(shape), (given) => readArguments(given, shape, names)),
    outputSchema: listed(z.looseObject(output)),
    run: (args: unknown, call: Call) => run(renameKeys(args as object, camelCase) as Parameters<typeof run>[0], call),
  };
}

function listed(schema: z.ZodMiniType, read = async (given: unknown) => given): StandardSchemaWithJSON {
  const json = () => {
    const { $schema: _dialect, ...lean } = z.toJSONSchema(schema, { io: 'input', override: dropDefaults });
    return lean;
  };
  const validate = async (given: unknown) => {
    const parsed = schema.safeParse(await read(given), { error: localeError });
    return parsed.success ? { value: parsed.data } : { issues: parsed.error.issues };
  };
  return { '~standard': { version: 1, vendor: 'adv-review', validate, jsonSchema: { input: json, output: json } } };
}

function dropDefaults({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.additionalProperties) delete jsonSchema.additionalProperties;
}
