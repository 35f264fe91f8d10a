import { digest } from './digest.ts';

/** Fills `{{name}}` in one pass, so that nothing in a value is read as a placeholder. */
export function fill(template: string, values: Record<string, string>): string {
  return template.trim().replace(/\{\{(\w+)\}\}/g, (whole, name) => values[name] ?? whole);
}

/** Outside text between markers that it cannot hold, since they carry its own hash. */
export function marked(name: string, text: string): string {
  const tag = `${name}-${digest(text).slice(0, 10)}`;
  return `<${tag}>\n${text.replace(/\n$/, '')}\n</${tag}>`;
}

/** The template around marked text, or nothing when there is no text. */
export function quoting(template: string, name: string, text: string | undefined): string | undefined {
  return text?.trim() ? fill(template, { text: marked(name, text) }) : undefined;
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.flatMap((part) => (part ? part.trim() : [])).join('\n\n');
}

/** One word of a `sh` command. */
export function shellWord(word: string): string {
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The same for a command that the user may paste into PowerShell or cmd. Only double quotes serve in all three. */
export function portableShellWord(word: string): string {
  return shellWord(word) === word || /[$`"!]|\\(\\|$)/.test(word) ? shellWord(word) : `"${word}"`;
}
