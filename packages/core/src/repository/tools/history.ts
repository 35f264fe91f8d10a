import { gitFields, type Repository } from '../../git/git.ts';
import { withDeadline } from '../../model/context.ts';
import type { Tool } from '../../model/tools.ts';
import { oneLine } from '../../system/controls.ts';
import { Refusal } from '../entries.ts';
import { locate, normalPath } from '../paths.ts';
import { defineTool, excerpt, type FilesAt, firstRow, optionalNumber, optionalText, pageOf } from './tool.ts';

const MOST_COMMITS = 20;
const LONGEST_MESSAGE = 500;

/** Messages only. Old content stays closed: what was removed from the repository was often removed for a reason. */
export function historyTool(repository: Repository, filesAt: FilesAt, head: string): Tool {
  return defineTool({
    name: 'history',
    description: 'The messages of the commits that touched a path.',
    input: { path: optionalText, from: optionalNumber },
    doing: ({ path = 'the repository' }) => `reading the history of ${path}`,
    async run({ path: given = '', from }, signal) {
      const files = await filesAt();
      const { path, isApart } = await locate(files, normalPath(files.root, given));
      if (isApart) throw new Refusal('A submodule or a dependency has no history here.');
      const first = Math.min(firstRow(from), 2 ** 30);
      const range = [`--skip=${first - 1}`, `--max-count=${MOST_COMMITS + 1}`, '--ignore-missing', head];
      // Unlike `git log`, this heeds no setting that would follow renames, and so fetch files, or check signatures.
      const fields = await gitFields({ ...repository, context: withDeadline(repository.context, signal) }, [
        ...['rev-list', '--encoding=UTF-8', '--format=%x00%h %as%x00%B%x00', ...range],
        ...['--', ...(path ? [`:(literal)${path}`] : [])],
      ]);
      const rows: string[] = [];
      for (let at = 0; at < fields.length; at += 3) {
        const message = oneLine(await files.secrets.mask(fields[at + 2] ?? ''));
        rows.push(`${fields[at + 1]} ${excerpt(message, LONGEST_MESSAGE)}`);
      }
      return { text: (await pageOf(rows, first, MOST_COMMITS)).join('\n') || '[No commits]' };
    },
  });
}
