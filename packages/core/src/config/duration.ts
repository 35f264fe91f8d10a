import { InputError } from '../model/context.ts';

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)?$/;

/** Milliseconds in `90s`, `15m`, `2h` or `7d`. A bare number is seconds. `name` is the option, for the error. */
export function parseDuration(value: string | number, name: string): number {
  const [, amount, unit = 's'] = DURATION.exec(String(value).trim()) ?? [];
  if (!amount) throw new InputError(`${name}: expected a duration such as 90s or 15m, got ${JSON.stringify(value)}.`);
  return Math.ceil(Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS]);
}
