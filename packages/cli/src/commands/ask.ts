import { fstatSync } from 'node:fs';
import type { Context } from '@adv-review/core/model/context';
import { defineCommand } from '../command.ts';
import { choice, inGroup, report, routing, text, toggle } from '../flags.ts';

export const ask = defineCommand({
  usage: 'ask [text]',
  summary: "Put a question, a search or a task to another vendor's model",
  positionals: { text: 'The question, in quotes (default: stdin)' },
  flags: {
    ...inGroup('Asking:', {
      depth: choice('How hard to look, and with what effort (default: standard)', ['quick', 'standard', 'deep']),
      stdin: toggle('Add what is piped in to the question'),
      session: text('Open or continue the conversation of this name'),
      restart: toggle('Begin that conversation anew'),
      'best-of': text('Get up to 8 answers at once, and a pick with its reason'),
      write: toggle('Have a copy of the repository edited, and get the patch; needs allowWrite'),
      background: toggle('Return at once, with the id of the run'),
    }),
    ...inGroup('Search:', {
      search: choice('Search there, with no access to the repository', ['web', 'x', 'both']),
      result: choice('A digest (the default), the sources quoted, or both', ['digest', 'evidence', 'both']),
      research: toggle('A deep search, then a pass that checks its claims'),
    }),
    ...routing,
    ...inGroup('Report:', {
      format: choice(report.format.describe, ['text', 'markdown', 'json']),
      json: report.json,
    }),
  },
  examples: [
    ['ask "Can src/queue.ts lose a job?"', 'A second opinion'],
    ['ask "Why does it fail?" --stdin < build.log', 'A question about a text'],
    ['ask "What broke in Node 24?" --search web', 'An answer with sources'],
    ['ask "Add a test for parse()" --write', 'A patch, not applied'],
  ],
  async run({ text, stdin, 'best-of': count, ...flags }, context) {
    const { startRun } = await import('@adv-review/core/jobs/start');
    const { MAX_QUESTION_BYTES, askModeOf } = await import('@adv-review/core/workflows/ask/options');
    const { formatOf, present, withProgress } = await import('../present.ts');
    const options = { ...flags, bestOf: count === undefined ? undefined : Number(count) };
    formatOf(flags);
    const result = await withProgress('ask', context, async (context) => {
      // Before stdin, which may never end.
      askModeOf(options);
      const question = await questionOf(text === '-' ? undefined : text, stdin, MAX_QUESTION_BYTES, context);
      return startRun('ask', { ...options, text: question }, context);
    });
    return present(result, flags, context);
  },
});

/** Beside a given text, stdin is read only on request: hosts leave it open, and a shell loop may be reading it. */
async function questionOf(text: string | undefined, stdin: boolean | undefined, maxBytes: number, context: Context) {
  if (text !== undefined && !stdin) {
    const source = fstatSync(0);
    if (source.isFIFO() || (source.isFile() && source.size > 0)) {
      context.onProgress?.({ kind: 'note', text: 'Stdin was not read. To send it with the question, add --stdin.' });
    }
    return text;
  }
  const { readStdin } = await import('../stdin.ts');
  const piped = process.stdin.isTTY && !stdin ? '' : await readStdin(context, maxBytes);
  return text === undefined ? piped : `${text}\n\n${piped}`;
}
