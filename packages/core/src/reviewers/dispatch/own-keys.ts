import type { Ending, Env, Invocation } from '@adv-review/adapters/types';

const NAMES_A_KEY = /(KEY|TOKEN|SECRET|PASSWORD)$|BEARER/i;
// A local server's stand-in for a key, such as `ollama`, is an ordinary word.
const SHORTEST_KEY = 12;

/** Masks the keys that a call was given. A provider may repeat one in its error, and many have no shape to know them by. */
export function withoutKeys(ending: Ending, invocation: Invocation, baseEnv: Env): Ending {
  const given = invocation.kind === 'http' ? { API_KEY: invocation.apiKey } : { ...baseEnv, ...invocation.env };
  const keys = Object.entries(given).flatMap(([name, value = '']) =>
    NAMES_A_KEY.test(name) && value.length >= SHORTEST_KEY ? value : [],
  );
  const mask = (text: string) => keys.reduce((masked, key) => masked.replaceAll(key, '[masked key]'), text);
  return ending.kind === 'answer'
    ? { ...ending, text: mask(ending.text) }
    : { ...ending, message: mask(ending.message) };
}
