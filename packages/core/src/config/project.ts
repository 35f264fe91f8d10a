// `.adv-review.json`. Whoever can commit writes it, so no key may name a command, an endpoint or a variable.
import { hostNamed, hosts } from '@adv-review/adapters';
import { UNKNOWN_VENDOR, vendorOf, vendors } from '@adv-review/adapters/common/vendors';
import * as z from 'zod/mini';
import { InputError } from '../model/context.ts';
import { type ProjectKeys, STANCES } from '../model/project.ts';
import { SEVERITIES } from '../model/result-schema.ts';
import { distanceBetween, suggest } from '../system/suggest.ts';
import { fields, keys, parseSetting } from './file.ts';
import { parseJsonc, refuseRepeatedKeys, salvageJsonc, wordsOfJsonc } from './jsonc.ts';
import { oneOf, string } from './option-kinds.ts';
import { guessExcluded, parseExcluded } from './without.ts';

/** Not `HEAD`, `@{u}` or `main~2`, whose meaning the change decides. */
const BRANCH = /^(?![-/.])(?!(.*[/_])?HEAD$)(?!.*\.\.)[^\s~^:?*[\\@$]{1,200}$/;

const described = <Schema extends z.ZodMiniType>(schema: Schema, text: string) => schema.check(z.describe(text));

const projectFields = () => ({
  $schema: described(string, 'For editors. adv-review never opens it.'),
  base: described(
    string.check(z.trim(), z.regex(BRANCH, 'expected the name of a branch, such as develop')),
    'The branch that work is merged into.',
  ),
  failOn: described(oneOf(SEVERITIES), 'The least severity that blocks. The default is P1.'),
  stance: described(oneOf(STANCES), 'Try to break the work (the default), or give a balanced review.'),
  author: described(fields.author, 'Hosts, vendors or models that count as authors, beside those that are detected.'),
  without: described(fields.without, 'Reviewers or vendors that get nothing, through whichever tool.'),
});

/** A function, since most repositories have no file to check. */
export const projectSchema = () => keys(projectFields());

/** A broken file has a `fault`, and as many of its keys as can still be told. `name` is the file, for the fault. */
export function readProjectFile(text: string, name: string): { keys: ProjectKeys; fault?: string } {
  try {
    const value = parseJsonc(text, name);
    refuseRepeatedKeys(text, name);
    return { keys: parseKeys(value, name) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { keys: salvageKeys(text), fault: error.message };
  }
}

function parseKeys(value: unknown, name: string): ProjectKeys {
  const { $schema: _forEditors, without, ...rest } = parseSetting(projectSchema(), value, name);
  for (const author of Object.values(rest.author ?? []).flat()) requireVendor(author, `${name}: author`);
  return { ...rest, ...(without && { without: without.map((each) => parseExcluded(each, `${name}: without`)) }) };
}

/** The file is shared, so a name must mean the same on every machine. */
function requireVendor(given: string, source: string): void {
  const name = given.toLowerCase();
  const host = hostNamed(name);
  if (name === 'user' || (host ? host.authors({}).length > 0 : vendorOf(name) !== UNKNOWN_VENDOR)) return;
  const valid = ['user', ...hosts.map((each) => each.name), ...vendors];
  const advice = host ? `${host.label} serves several: name the model or its vendor.` : suggest(name, valid);
  throw new InputError(`${source}: cannot tell the vendor of ${JSON.stringify(given.slice(0, 64))}. ${advice}`);
}

function salvageKeys(text: string): ProjectKeys {
  const found = Object.entries(salvageJsonc(text) ?? {}).filter(([key]) => Object.hasOwn(projectFields(), key));
  const valid = found.map(([key, value]) => {
    try {
      return parseKeys({ [key]: value }, '');
    } catch {
      return {};
    }
  });
  return { ...Object.assign({}, ...valid), without: salvageWithout(text) };
}

/** Goes by the words alone, since the fault may be in this very list: a missing quote, a misspelt key or name. */
function salvageWithout(text: string): string[] {
  const names = new Set<string>();
  let isInList = false;
  for (const { word, isKey } of wordsOfJsonc(text)) {
    if (distanceBetween(word, 'without') <= 2) isInList = true;
    else if (isKey) isInList = false;
    else if (isInList) for (const name of guessExcluded(word)) names.add(name);
  }
  return [...names];
}
