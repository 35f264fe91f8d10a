import { existsSync } from 'node:fs';
import { reviewers } from '@adv-review/adapters';
import { EFFORTS } from '@adv-review/adapters/common/effort';
import { ARTIFACTS, type Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { InputError } from '../model/context.ts';
import { FAIL_ON } from '../model/result.ts';
import { configFile } from '../system/folders.ts';
import { suggest } from '../system/suggest.ts';
import { readTextFile } from '../system/text.ts';
import { parseJsonc } from './jsonc.ts';

const oneOf = <const T extends readonly string[]>(values: T) => z.enum(values, `expected one of ${values.join(', ')}`);
const word = z.string('expected text').check(z.trim(), z.minLength(1, 'expected text'));
const count = z.int('expected a whole number').check(z.minimum(1, 'expected 1 or more'));
const flag = z.boolean('expected true or false');
const list = z.pipe(
  z.union([z.string(), z.array(z.string())], 'expected a list of names'),
  z.pipe(
    z.transform((value: string | string[]) =>
      [value].flat().flatMap((each) => each.split(',').flatMap((name) => name.trim() || [])),
    ),
    z.array(z.string()).check(z.minLength(1, 'expected at least one name')),
  ),
);

function keys<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  const error = (issue: z.core.$ZodRawIssue) =>
    issue.code === 'unrecognized_keys'
      ? `unknown key ${JSON.stringify(issue.keys[0])}. ${suggest(String(issue.keys[0]), Object.keys(shape))}`
      : 'expected an object';
  return z.partial(z.strictObject(shape, { error }));
}

export const reviewerFields = {
  models: list,
  effort: oneOf(EFFORTS),
  command: word,
  billing: oneOf(['login', 'key']),
  baseUrl: z.string('expected a URL').check(z.regex(/^https?:\/\/\S+$/, 'expected an http or https URL')),
  keyVariable: z.string('expected text').check(z.regex(/^[A-Z_]\w*$/i, 'expected the name of a variable, not a key')),
  protocol: oneOf(['chat', 'responses']),
  vendor: word,
};

export const fields = {
  host: word,
  author: z.union(
    [list, keys({ plan: list, code: list, prompt: list })],
    'expected names, or names by plan, code and prompt',
  ),
  artifact: oneOf(ARTIFACTS),
  with: list,
  effort: oneOf(EFFORTS),
  timeout: z.union([z.string(), z.number()], 'expected a duration such as 90s or 15m'),
  failOn: oneOf(FAIL_ON),
  maxCalls: count,
  passEnv: list,
  allowWrite: flag,
  strict: flag,
};

// A function, since most runs have no config file to check.
const configSchema = () =>
  keys({
    ...fields,
    reviewers: keys(Object.fromEntries(reviewers.map(({ name }) => [name, keys(reviewerFields)]))),
  });

export type Config = z.infer<ReturnType<typeof configSchema>>;

/** Parses one setting. `source` names it in the error: a flag, a variable or a file. */
export function parseSetting<T>(schema: z.ZodMiniType<T>, value: unknown, source: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  throw new InputError(`${source}: ${path.length ? `${path.join('.')}: ` : ''}${message.replace(/(?<![.?])$/, '.')}`);
}

export function readConfig(env: Env): Config {
  const path = configFile(env);
  return existsSync(path) ? parseSetting(configSchema(), parseJsonc(readTextFile(path), path), path) : {};
}
