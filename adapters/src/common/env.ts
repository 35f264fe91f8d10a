import type { Env } from '../types.ts';

/** The variables that are set and have one of these names. */
export function pickEnv(env: Env, names: readonly (string | RegExp)[]): Record<string, string> {
  const wanted = (name: string) => names.some((each) => (typeof each === 'string' ? each === name : each.test(name)));
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value && wanted(name) ? [[name, value]] : [])),
  );
}

export const isOn = (value = '') => /^(1|true|yes|on)$/i.test(value);
