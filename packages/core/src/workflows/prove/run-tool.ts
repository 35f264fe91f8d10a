// The `run` tool. It keeps what it saw, since a model's account of a run counts for nothing.
import { posix } from 'node:path';
import * as z from 'zod/mini';
import type { Tool } from '../../model/tools.ts';
import { Refusal } from '../../repository/entries.ts';
import { defineTool } from '../../repository/tools/tool.ts';
import type { Ending, Test, Workbench } from './workbench.ts';

const MOST_RUNS = 40;
const MOST_FILES = 50;
const LONGEST_FILE = 200_000;
/** The sandbox limits the command itself. This leaves it time for its first copy. */
const TIME_LIMIT_MS = 15 * 60_000;

const file = z.strictObject({
  path: z.string(),
  content: z.string().check(z.maxLength(LONGEST_FILE)),
  old: z.nullish(z.string()),
});
export type GivenFile = z.infer<typeof file>;

export interface SeenRun {
  command: string;
  files: GivenFile[];
  isAtBase: boolean;
  ending: Ending;
}

interface Code {
  bench: Workbench;
  /** As it stands when a run begins. */
  tree(): string | Promise<string>;
  base?: string;
}

/** Run N is `runs[N - 1]`. */
export function runTool({ bench, tree, base }: Code, runs: SeenRun[]): Tool {
  let begun = 0;
  return defineTool({
    name: 'run',
    description:
      'Write `files` over a fresh copy of the code, with its installed dependencies, and run the bash `command` in its top folder, for up to 5 minutes. There is no network, `.git`, build output or secret file, and nothing is kept between runs. With `old`, a file is edited: `content` replaces that text, which must occur once. `again` repeats the command and files of the run of that number, and adds `files`.',
    isReadOnly: false,
    timeLimitMs: TIME_LIMIT_MS,
    input: {
      command: z.optional(z.string()),
      files: z.optional(z.array(file).check(z.maxLength(MOST_FILES))),
      at: z.optional(z.enum(['reviewed', 'base'])),
      again: z.optional(z.number()),
    },
    doing: ({ command, again = 0 }) => `running ${command ?? runs[again - 1]?.command}`,
    async run({ at, again, ...given }, signal) {
      const earlier = again ? runs[again - 1] : undefined;
      if (again && !earlier) throw new Refusal(`There is no run ${again}.`);
      const { command = earlier?.command, files: more = [] } = given;
      if (!command) throw new Refusal('Give a `command`, or `again`.');
      const isKept = (file: GivenFile) =>
        !more.some(({ path, old }) => path === file.path && (old || '') === (file.old || ''));
      const files = [...(earlier?.files.filter(isKept) ?? []), ...more];
      const isAtBase = at === 'base';
      if (isAtBase && !base) throw new Refusal('There is no base here. Leave out `at`.');
      if (++begun > MOST_RUNS) throw new Refusal(`That was more than ${MOST_RUNS} runs. Answer now.`);
      const code = (isAtBase && base) || (await tree());
      const ending = await bench.run(code, { command, files: await wholeFiles(bench, code, files, signal) }, signal);
      if (ending.kind === 'broken') throw new Refusal(`The sandbox did not start, so nothing ran: ${ending.problem}`);
      const number = runs.push({ command, files, isAtBase, ending });
      const how =
        ending.kind === 'exited'
          ? `exit ${ending.exitCode}`
          : `stopped at the limit on ${ending.why}, which proves nothing`;
      return { text: `run ${number}: ${how}\n${ending.output}` };
    },
  });
}

/** Edits go through the `edit` tool, which opens no file that is closed to a reviewer. */
async function wholeFiles(
  bench: Workbench,
  tree: string,
  given: GivenFile[],
  signal: AbortSignal,
): Promise<Test['files']> {
  const copy = bench.copy(tree);
  const edit = copy.tools.find(({ name }) => name === 'edit');
  const written = given.filter(({ old }) => !old);
  for (const { path, old, content } of given.filter(({ old }) => old)) {
    if (written.some((other) => posix.normalize(other.path) === posix.normalize(path)))
      throw new Refusal(`${path} is given whole, and cannot be edited too.`);
    const reply = await edit?.call({ path, old, new: content }, signal);
    if (reply?.isError) throw new Refusal(`${path}: ${reply.text}`);
  }
  return [...written, ...copy.edits().map(({ path, after }) => ({ path, content: `${after}` }))];
}
