const WORD_JOINER = '\u2060';

/** Puts an invisible character after each sigil, so that a tool takes `@path` or `$skill` for plain text. */
export function defuse(text: string, sigil: RegExp): string {
  return text.replace(new RegExp(sigil, sigil.global ? sigil.flags : `${sigil.flags}g`), `$&${WORD_JOINER}`);
}

/** Undoes `defuse` in the quotes and patches that come back: after `@` and `$`, and inside `..`. JSON may escape it. */
export function undefuse(text: string): string {
  return text.replace(/([@$]|\.(?=(?:\u2060|\\u2060)\.))(?:\u2060|\\u2060)+/g, '$1');
}

// Grok attaches the file named by the word after an `@`, across spaces and line ends, unless a letter, a digit or `_`
// comes before the `@`. It runs in an empty folder, so only a word that can lead out of there needs to change.
const BEFORE_ABSOLUTE_PATH = /(?<!\w)@(?=\p{White_Space}*(?:[/\\~]|[A-Za-z]:))/u;
const MENTION = /@\p{White_Space}*\P{White_Space}+(?:(?<=@)\p{White_Space}+\P{White_Space}+)*/gu;
// Windows resolves `missing/../..` without looking at the disk, so it is the `..` itself that is broken up.
const PARENT_FOLDER = /(?<![\w.])\.(?=\.(?![\w.]))/;

/** Keeps `@path` from attaching a file, for a tool that runs in an empty folder. */
export function defuseMentions(prompt: string): string {
  return defuse(prompt, BEFORE_ABSOLUTE_PATH).replace(MENTION, (mention) => defuse(mention, PARENT_FOLDER));
}
