import { existsSync } from 'node:fs';
import { reviewers } from '@adv-review/adapters';
import { EFFORTS } from '@adv-review/adapters/common/effort';
import { ARTIFACTS, type Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { STANCES } from '../model/project.ts';
import { FAIL_ON } from '../model/result-schema.ts';
import { configFile } from '../system/folders.ts';
import { suggest } from '../system/suggest.ts';
import { readTextFile } from '../system/text.ts';
import { parseJsonc } from './jsonc.ts';
import { boolean, count, names, oneOf, parseOrRefuse, string, time } from './option-kinds.ts';

const word = string.check(z.trim(), z.minLength(1, 'expected text'));
const splitNames = (value: string | string[]) =>
  [value].flat().flatMap((each) => each.split(',').flatMap((name) => name.trim() || []));
const anyNames = z.pipe(names, z.transform(splitNames));
const list = z.pipe(anyNames, z.array(string).check(z.minLength(1, 'expected at least one name')));

export function keys<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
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
  keyVariable: string.check(z.regex(/^[A-Z_]\w*$/i, 'expected the name of a variable, not a key')),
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
  without: anyNames,
  stance: oneOf(STANCES),
  effort: oneOf(EFFORTS),
  timeout: time,
  failOn: oneOf(FAIL_ON),
  maxCalls: count,
  jobs: count,
  passEnv: list,
  allowWrite: boolean,
  strict: boolean,
};

// A function, since most runs have no config file to check.
const configSchema = () =>
  keys({
    ...fields,
    // No variable can set this: a repository's own settings may give an agent's hooks their variables.
    prove: boolean,
    reviewers: keys(Object.fromEntries(reviewers.map(({ name }) => [name, keys(reviewerFields)]))),
  });

export type Config = z.infer<ReturnType<typeof configSchema>>;

/** Parses one setting. `source` names it in the error: a flag, a variable or a file. */
export const parseSetting = <T>(schema: z.ZodMiniType<T>, value: unknown, source: string): T =>
  parseOrRefuse(schema, value, (path) => (path.length ? `${source}: ${path.join('.')}` : source));

export function readConfig(env: Env): Config {
  const path = configFile(env);
  return existsSync(path) ? parseSetting(configSchema(), parseJsonc(readTextFile(path), path), path) : {};
}
