import { oneLine } from '@adv-review/core/system/controls';

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** One line on stderr. */
export function printError(message: string): void {
  process.stderr.write(`adv-review: ${oneLine(message)}\n`);
}
