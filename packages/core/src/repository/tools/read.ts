import * as z from 'zod/mini';
import type { Tool } from '../../model/tools.ts';
import { splitLines } from '../../system/text.ts';
import { plural } from '../../system/units.ts';
import { Refusal } from '../entries.ts';
import { find, openText } from '../files.ts';
import { defineTool, excerpt, type FilesAt, firstRow, optionalNumber, pageOf } from './tool.ts';

/** A longer one is minified code or data. `search` shows any part of it. */
const LONGEST_LINE = 2000;

export function readTool(filesAt: FilesAt, hasBase: boolean): Tool {
  return defineTool({
    name: 'read',
    description: `Read a file, or its lines from..to.${hasBase ? ' at=base: as it was before the change.' : ''}`,
    input: {
      path: z.string(),
      from: optionalNumber,
      to: optionalNumber,
      // With `base` alone, a model that fills in every field would never see the reviewed file.
      at: z.optional(z.enum(['reviewed', 'base'])),
    },
    doing: ({ path }) => `reading ${path}`,
    async run({ path, from, to = 0, at }) {
      const files = await filesAt(at);
      const found = await find(files, path);
      const lines = splitLines(await (await openText(files, found)).shown());
      const opened = await files.secrets.mask(found.path);
      if (lines.length === 0) return { text: '[The file is empty]', opened };
      const first = firstRow(from);
      const last = Math.min(to >= 1 ? Math.floor(to) : lines.length, lines.length);
      if (first > lines.length) throw new Refusal(`The file has only ${plural(lines.length, 'line')}.`);
      if (last < first) throw new Refusal('`to` is the number of the last line, and cannot be less than `from`.');

      function* numbered() {
        for (let at = first; at <= last; at++) yield `${at}\t${excerpt(lines[at - 1] ?? '', LONGEST_LINE)}`;
      }
      const page = await pageOf(numbered(), first);
      const isWhole = first === 1 && page.at(-1)?.startsWith(`${lines.length}\t`);
      return { text: [...page, ...(isWhole ? [] : [`[The file has ${lines.length} lines]`])].join('\n'), opened };
    },
  });
}
