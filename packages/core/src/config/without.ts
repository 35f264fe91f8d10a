import { reviewerNamed, reviewers } from '@adv-review/adapters';
import { UNKNOWN_VENDOR, vendorOf, vendors } from '@adv-review/adapters/common/vendors';
import { InputError } from '../model/context.ts';
import { COPILOT } from '../model/result.ts';
import { nearest, suggest } from '../system/suggest.ts';

const knownNames = () => [...reviewers.flatMap(({ name, aliases }) => [name, ...aliases]), COPILOT, ...vendors];

/** The reviewer or vendor that an entry of `without` names. `declared` are the vendors that the user has named. */
export function parseExcluded(given: string, source: string, declared: string[] = []): string {
  const name = given.toLowerCase();
  const valid = [...new Set([...knownNames(), ...declared.map((each) => each.toLowerCase())])];
  if (valid.includes(name)) return reviewerNamed(name)?.name ?? name;
  const vendor = vendorOf(name);
  const advice =
    nearest(name, valid) || vendor === UNKNOWN_VENDOR ? suggest(name, valid) : `For its maker, write ${vendor}.`;
  throw new InputError(`${source}: there is no reviewer or vendor ${JSON.stringify(given.slice(0, 64))}. ${advice}`);
}

/** Whoever a word in a broken list may mean. */
export function guessExcluded(word: string): string[] {
  const near = nearest(word, knownNames());
  const name = near ? (reviewerNamed(near)?.name ?? near) : vendorOf(word);
  return name === UNKNOWN_VENDOR ? [] : [name];
}
