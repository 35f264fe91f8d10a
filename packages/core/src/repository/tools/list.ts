import type { Tool } from '../../model/tools.ts';
import { below, type Folder, Refusal, unlessRefusal } from '../entries.ts';
import { type Files, find, isVisible } from '../files.ts';
import { isGitFolder, locate } from '../paths.ts';
import { defineTool, type FilesAt, firstRow, optionalNumber, optionalText, pageOf, printable } from './tool.ts';

export function listTool(filesAt: FilesAt): Tool {
  return defineTool({
    name: 'list',
    description: 'List a folder (default: the top).',
    input: { path: optionalText, from: optionalNumber },
    doing: ({ path = 'the top folder' }) => `listing ${path}`,
    async run({ path = '', from }) {
      const files = await filesAt();
      const found = await find(files, path);
      if (found.entry.kind !== 'folder') throw new Refusal('That is a file. Use read.');
      const first = firstRow(from);
      const page = await pageOf(rowsOf(files, found.path, found.entry, first), first);
      return { text: page.join('\n') || '[Nothing]' };
    },
  });
}

async function* rowsOf(files: Files, path: string, folder: Folder, first: number) {
  let number = 0;
  for (const name of (await folder.names()).sort()) {
    const entry = isGitFolder(name) ? undefined : await folder.entry(name);
    if (!isVisible(entry) || ++number < first) continue;
    const isPlain = entry.kind !== 'link' && !(entry.kind === 'file' && files.isClosed(below(path, name)));
    const reached = isPlain ? entry : (await unlessRefusal(locate(files, below(path, name))))?.entry;
    const ending = !isVisible(reached) ? ' [closed]' : reached.kind === 'folder' ? '/' : '';
    yield printable(await files.secrets.mask(name)) + ending;
  }
}
