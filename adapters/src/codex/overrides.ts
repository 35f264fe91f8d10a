/** Config values as lines of TOML. A key may be a dotted path; an undefined value is left out. */
export function assignments(overrides: Record<string, unknown>): string[] {
  return definedEntries(overrides).map(([key, value]) => `${key}=${inlineToml(value)}`);
}

export function overrideArgs(overrides: Record<string, unknown>): string[] {
  return assignments(overrides).flatMap((assignment) => ['-c', assignment]);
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
