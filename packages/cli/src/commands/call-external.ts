import { defineCommand } from '../command.ts';
import { json, routing } from '../flags.ts';

export const callExternal = defineCommand({
  usage: 'call-external [file]',
  summary: "Get another vendor's critique of a text, with no verdict",
  positionals: { file: 'A plan, a diff or a whole review prompt (default: stdin)' },
  flags: { ...routing, ...json },
  examples: [
    ['call-external < plan.md', 'Have a plan attacked'],
    ['call-external FILE --with pi', 'Pick the reviewer'],
  ],
  async run({ file, ...flags }, context) {
    const { startRun } = await import('@adv-review/core/jobs/start');
    const { MAX_CRITIQUE_BYTES } = await import('@adv-review/core/workflows/critique/critique');
    const { present, withProgress } = await import('../present.ts');
    const { readStdin } = await import('../stdin.ts');
    const result = await withProgress('critique', context, async (context) => {
      const input =
        file === undefined || file === '-' ? { text: await readStdin(context, MAX_CRITIQUE_BYTES) } : { file };
      return startRun('critique', { ...flags, ...input }, context);
    });
    return present(result, flags, context);
  },
});
