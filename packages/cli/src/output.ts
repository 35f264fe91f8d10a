import { oneLine } from '@adv-review/core';

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Prints a command's outcome, as JSON or in words, and returns the exit code of success. */
export function show(json: boolean | undefined, value: unknown, words = ''): 0 {
  print(json ? JSON.stringify(value, null, 2) : words);
  return 0;
}

/** One line on stderr. */
export function printError(message: string): void {
  process.stderr.write(`adv-review: ${oneLine(message)}\n`);
}
