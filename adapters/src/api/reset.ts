import type { Exit } from '../types.ts';

type Headers = NonNullable<Exit['headers']>;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const LIMITS = ['', '-requests', '-tokens'];

/** How long to wait, from seconds, `1m30s`, a date, or a time since the epoch in seconds or milliseconds. */
function waitOf(value: string, now: number): number {
  if (/^\d+(\.\d+)?$/.test(value)) {
    const number = Number(value);
    return number > 1e12 ? number - now : number * 1000 - (number > 1e9 ? now : 0);
  }
  if (!/^([\d.]+(ms|[smh]))+$/.test(value)) return Date.parse(value) - now;
  const parts = [...value.matchAll(/([\d.]+)(ms|[smh])/g)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}

/** When the headers of an error say to ask again, in epoch milliseconds. */
export function resetOf(headers: Headers, isRateLimit: boolean): number | undefined {
  const read = (name: string) => [headers[name] ?? ''].flat()[0]?.trim() ?? '';
  // The server's dates are by its own clock.
  const now = Date.parse(read('date')) || Date.now();
  const asked = [waitOf(`${read('retry-after-ms')}ms`, now), waitOf(read('retry-after'), now)].find((ms) => ms > 0);
  // Every reply tells when each limit starts afresh. One that is used up counts, or else the nearest.
  const waits = (limits: string[]) =>
    limits.map((limit) => waitOf(read(`x-ratelimit-reset${limit}`), now)).filter((ms) => ms > 0);
  const spent = waits(LIMITS.filter((limit) => read(`x-ratelimit-remaining${limit}`) === '0'));
  const implied = spent.length > 0 ? Math.max(...spent) : Math.min(...waits(LIMITS));
  const wait = asked ?? (isRateLimit ? implied : Number.NaN);
  return Number.isFinite(wait) ? Date.now() + Math.ceil(wait) : undefined;
}
