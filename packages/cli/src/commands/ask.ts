import { fstatSync } from 'node:fs';
import type { Context } from '@adv-review/core';
import { askModeOf, askOptions, inGroup, MAX_QUESTION_BYTES, startRun, text, toggle } from '@adv-review/core';
import { defineCommand, formatOptions } from '../command.ts';
import { presentRun } from '../present.ts';
import { readStdin } from '../stdin.ts';

export default defineCommand({
  usage: 'ask [text]',
  summary: "Put a question, a search or a task to another vendor's model",
  kind: 'ask',
  options: {
    ...askOptions.shape,
    text: text('The question, in quotes (default: stdin)'),
    ...inGroup('Asking:', { stdin: toggle('Add what is piped in to the question') }),
    ...formatOptions(['text', 'markdown', 'json']),
  },
  examples: [
    ['ask "Can src/queue.ts lose a job?"', 'A second opinion'],
    ['ask "Why does it fail?" --stdin < build.log', 'A question about a text'],
    ['ask "What broke in Node 24?" --search web', 'An answer with sources'],
    ['ask "Add a test for parse()" --write', 'A patch, not applied'],
  ],
  run: ({ text = '-', stdin = false, ...options }, context) =>
    presentRun(options, context, async (context) => {
      // Before stdin, which may never end.
      askModeOf(options);
      return startRun('ask', { ...options, text: await readQuestion(text, stdin, context) }, context);
    }),
});

/** Beside a given text, stdin is read only on request: hosts leave it open, and a shell loop may be reading it. */
async function readQuestion(text: string, stdin: boolean, context: Context): Promise<string> {
  if (text !== '-' && !stdin) {
    const source = fstatSync(0);
    if (source.isFIFO() || (source.isFile() && source.size > 0)) {
      context.onProgress?.({ kind: 'note', text: 'Stdin was not read. To send it with the question, add --stdin.' });
    }
    return text;
  }
  const piped = process.stdin.isTTY && !stdin ? '' : await readStdin(context, MAX_QUESTION_BYTES);
  return text === '-' ? piped : `${text}\n\n${piped}`;
}
