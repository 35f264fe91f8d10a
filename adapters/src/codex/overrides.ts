import { parse } from 'smol-toml';
import { overlay } from '../common/json.ts';
import type { Flag } from '../types.ts';

/** Config values as lines of TOML. A key may be a dotted path; an undefined value is left out. */
export function assignments(overrides: Record<string, unknown>): string[] {
  return definedEntries(overrides).map(([key, value]) => `${key}=${inlineToml(value)}`);
}

export function overrideArgs(overrides: Record<string, unknown>): string[] {
  return assignments(overrides).flatMap((assignment) => ['-c', assignment]);
}

/** The config that these options amount to. */
export function settingsOfFlags(flags: readonly Flag[]): Record<string, unknown> {
  const lastFlag = (wanted: string) => flags.findLast(({ name }) => name === wanted);
  const profile = (lastFlag('--profile') ?? lastFlag('-p'))?.value;
  const local = lastFlag('--oss') && lastFlag('--local-provider')?.value;
  if (lastFlag('--oss') && !local) throw new Error('your codex command has --oss without --local-provider');
  const overrides = flags.map(({ name, value = '' }) => {
    if (name === '--enable' || name === '--disable') return { features: { [value]: name === '--enable' } };
    return name === '-c' || name === '--config' ? parseOverride(value) : {};
  });
  return [...overrides, profile ? { profile } : {}, local ? { model_provider: local } : {}].reduce(overlay, {});
}

/** Codex takes a value that is not TOML for a string. */
function parseOverride(assignment: string): Record<string, unknown> {
  const [path = '', raw = ''] = assignment.split(/=(.*)/s).map((side) => side.trim());
  let value: unknown;
  try {
    value = parse(`value = ${raw}`).value;
  } catch {
    value = raw.replace(/^["']+|["']+$/g, '');
  }
  const [first = '', ...rest] = path.split('.');
  return { [first]: rest.reduceRight((inner, key) => ({ [key]: inner }), value) };
}

// smol-toml writes tables only as sections, which `-c` cannot take.
function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  const fields = definedEntries(value).map(([key, field]) => `${inlineToml(key)}=${inlineToml(field)}`);
  return `{${fields.join(',')}}`;
}

function definedEntries(table: object): [string, unknown][] {
  return Object.entries(table).filter(([, value]) => value !== undefined);
}
