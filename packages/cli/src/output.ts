import { oneLine } from '@adv-review/core';
import { withTilde } from './terminal/home.ts';

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Prints a command's outcome, as JSON or in words, and returns the exit code of success. */
export function show<Value>(json: boolean | undefined, value: Value, render: (value: Value) => string = String): 0 {
  print(json ? JSON.stringify(value, null, 2) : render(value));
  return 0;
}

/** An agent reads through a pipe, and its file tools need whole paths. */
export const forPeople = (text: string, stream: { isTTY?: boolean } = process.stdout): string =>
  stream.isTTY ? withTilde(text, process.env) : text;

/** One line on stderr. */
export function printError(message: string): void {
  process.stderr.write(`adv-review: ${forPeople(oneLine(message), process.stderr)}\n`);
}
