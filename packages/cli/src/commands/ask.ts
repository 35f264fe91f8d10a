import { defineCommand } from '../command.ts';
import { choice, inGroup, report, routing, text, toggle } from '../flags.ts';

export const ask = defineCommand({
  usage: 'ask [text]',
  summary: "Put a question, a search or a task to another vendor's model",
  positionals: { text: 'The question, in quotes (default: stdin)' },
  flags: {
    ...inGroup('Asking:', {
      depth: choice('How hard to look, and with what effort (default: standard)', ['quick', 'standard', 'deep']),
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
    ['ask "What broke in Node 24?" --search web', 'An answer with sources'],
    ['ask "Add a test for parse()" --write', 'A patch, not applied'],
  ],
  async run({ text, 'best-of': count, ...flags }, context) {
    const { ask } = await import('@adv-review/core/ask/ask');
    const { MAX_QUESTION_BYTES, mannerOf } = await import('@adv-review/core/ask/options');
    const { formatOf, present, withProgress } = await import('../present.ts');
    const { readStdin } = await import('../stdin.ts');
    const options = { ...flags, bestOf: count === undefined ? undefined : Number(count) };
    formatOf(flags);
    const result = await withProgress('ask', context, async (context) => {
      // Before stdin, which may never end.
      mannerOf(options);
      const piped = (text === undefined || text === '-') && !process.stdin.isTTY;
      const question = piped ? await readStdin(context, MAX_QUESTION_BYTES) : text === '-' ? '' : (text ?? '');
      return ask({ ...options, text: question }, context);
    });
    return present(result, flags, context);
  },
});
