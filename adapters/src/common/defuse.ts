const WORD_JOINER = '\u2060';

/** Puts an invisible character after each sigil, so that a tool takes `@path` or `$skill` for plain text. */
export function defuse(text: string, sigil: RegExp): string {
  return text.replace(new RegExp(sigil, sigil.global ? sigil.flags : `${sigil.flags}g`), `$&${WORD_JOINER}`);
}

/** Undoes `defuse` in the quotes and patches that come back: after `@` and `$`, and inside `..`. JSON may escape it. */
export function undefuse(text: string): string {
  return text.replace(/([@$]|\.(?=(?:\u2060|\\u2060)\.))(?:\u2060|\\u2060)/g, '$1');
}
