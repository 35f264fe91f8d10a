import type { Options } from 'yargs';

/** A flag that takes one value, whatever that looks like. */
export const text = (describe: string) => ({ type: 'string', describe }) as const;
/** The same, and it may be given several times. */
export const texts = (describe: string) => ({ ...text(describe), array: true }) as const;
export const toggle = (describe: string) => ({ type: 'boolean', describe }) as const;
export const choice = <const T extends readonly string[]>(describe: string, choices: T) => ({
  ...text(describe),
  choices,
});

export const inGroup = <T extends Record<string, Options>>(group: string, flags: T): T =>
  Object.fromEntries(Object.entries(flags).map(([name, flag]) => [name, { ...flag, group }])) as T;

export const json = { json: toggle('Print JSON') };

export const host = { host: text('Who is asking, if not detected: claude, codex, grok, pi, antigravity or unknown') };

export const routing = inGroup('Routing:', {
  ...host,
  author: texts("Who wrote it: a host, a vendor, a model id, a list of these, or user (default: the host's vendor)"),
  artifact: choice('What the material is, if not what it looks like', ['plan', 'code', 'prompt']),
  with: texts("Use exactly these reviewers, in order, even the author's own: codex,claude:opus"),
  effort: text('Reasoning effort: off, minimal, low, medium, high (the default), xhigh, max or ultra'),
  timeout: text('The limit for each attempt, such as 90s or 15m; 0 is none (default: 15m)'),
});

export const report = inGroup('Report:', {
  format: choice('The default is text on a terminal, and markdown when piped', ['text', 'markdown', 'json', 'sarif']),
  json: toggle('The same as --format json'),
  'fail-on': choice('Exit 3 on a finding at least this grave (default: P1)', ['P0', 'P1', 'P2', 'P3', 'never']),
});
