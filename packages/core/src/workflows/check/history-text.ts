// All the text that some commits and tags hold, as a stream of bounded size.
import { buffer } from 'node:stream/consumers';
import { StringDecoder } from 'node:string_decoder';
import { gitStream, type Repository } from '../../git/git.ts';
import { emptyTree } from '../../git/revisions.ts';
import { readHeader } from '../../material/target/diff-header.ts';
import { PATCH_FLAGS } from '../../material/target/patch.ts';
import type { DiffFile } from '../../model/target.ts';

/** In characters. A longer hunk, or line, comes in pieces. */
const LONGEST_PASSAGE = 4_000_000;

/** An attribute or a NUL must not hide a file's text. */
const FLAGS = [...PATCH_FLAGS, '--text'];

/** A commit or a tag. */
export interface Holder {
  type: 'commit' | 'tag';
  id: string;
  parents: string[];
}

/** A hunk, or without `file` a message. */
export interface Passage {
  holder: Holder;
  file?: DiffFile;
  /** The number of its first line in the new file. */
  start: number;
  /** Each begins with `+` if it is new, and otherwise with `-` or a space. */
  lines: string[];
}

/** Oldest first. Of a merge, only what none of its parents has is new. */
export async function* readHistory(repository: Repository, revisions: string[]): AsyncGenerator<Passage[]> {
  // Git takes no option on its stdin.
  const options = revisions.filter((revision) => revision.startsWith('--'));
  const named = revisions.filter((revision) => !options.includes(revision));
  const tips = named.filter((revision) => !revision.startsWith('^'));
  if (tips.length === 0) return;
  // Each line of a message is indented, so that none can pass for a header.
  const format = ['--format=commit %H %P%n%w(0,1,1)%B', '--encoding=UTF-8', '--no-notes'];
  const args = ['log', ...FLAGS, ...format, '-c', '--root', '--topo-order', '--reverse', ...options, '--stdin', '--'];
  yield* readPassages(gitStream(repository, args, { input: `${named.join('\n')}\n` }));
  yield* readTags(repository, tips);
}

async function* readPassages(output: AsyncIterable<Buffer>, tag?: Holder): AsyncGenerator<Passage[]> {
  let passage: Passage = { holder: tag ?? { type: 'commit', id: '', parents: [] }, start: 1, lines: [] };
  let header: string[] | undefined;
  let columns = 1;
  let size = 0;
  let number = 1;
  const done: Passage[] = [];
  const begin = (next: Partial<Passage>) => {
    if (passage.lines.length > 0) done.push(passage);
    passage = { ...passage, start: number, lines: [], ...next };
    [header, size, number] = [undefined, 0, passage.start];
  };
  const add = (sign: string, text: string) => {
    passage.lines.push(sign + withoutNuls(text));
    if (sign !== '-') number++;
    size += text.length + 1;
    if (size > LONGEST_PASSAGE) begin({});
  };
  const read = (line: string) => {
    if (line.startsWith('commit ')) {
      const [id = '', ...parents] = line.trimEnd().split(' ').slice(1);
      begin({ holder: { type: 'commit', id, parents }, file: undefined, start: 1 });
    } else if (line.startsWith('diff --')) header = [line];
    else if (line.startsWith('@@')) {
      columns = line.indexOf(' ') - 1;
      // Of a merge's header only the name is of use.
      const file = header ? readHeader(columns > 1 ? header.slice(0, 1) : header, 0).file : passage.file;
      begin({ file, start: Number(/\+(\d+)/.exec(line)?.[1]) });
    } else if (header) header.push(line);
    else if (!passage.file) add('+', line.slice(1));
    else if (/^[-+ ]/.test(line)) add(signOf(line.slice(0, columns)), line.slice(columns));
  };

  const decoder = new StringDecoder();
  let unfinished = '';
  for await (const chunk of output) {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    lines.forEach(read);
    if (unfinished.length > LONGEST_PASSAGE) {
      read(unfinished);
      if (signOf(unfinished.slice(0, columns)) !== '-') passage.start = --number;
      // The overlap is longer than any credential.
      unfinished = unfinished.slice(0, columns) + unfinished.slice(-20_000);
    }
    yield done.splice(0);
  }
  begin({});
  yield done;
}

const signOf = (signs: string) => (signs.includes('-') ? '-' : signs.includes(' ') ? ' ' : '+');

/** UTF-16 has a NUL beside each ASCII character. In other files, NULs stand between words. */
function withoutNuls(text: string): string {
  return text.includes('\0') ? text.replace(/(?<=[^\0]{2})\0|\0(?=[^\0]{2})|\0{2,}/g, ' ').replaceAll('\0', '') : text;
}

/** `git log` looks through a tag: past its message, and past a file or a folder that it may name. */
async function* readTags(repository: Repository, names: string[], tag?: Holder): AsyncGenerator<Passage[]> {
  const output = await buffer(gitStream(repository, ['cat-file', '--batch'], { input: `${names.join('\n')}\n` }));
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf('\n', at) + 1;
    const [, id = '', type, size] = /^(\w+) (\w+) (\d+)\n$/.exec(output.toString('latin1', at, start)) ?? [];
    at = size ? start + Number(size) + 1 : start;
    const holder = tag ?? { type: 'tag', id, parents: [] };
    if (type === 'tree') {
      const args = ['diff-tree', '-r', ...FLAGS, await emptyTree(repository), id];
      yield* readPassages(gitStream(repository, args), holder);
    } else if (type === 'tag' || type === 'blob') {
      const text = output.toString('utf8', start, at);
      yield [{ holder, start: 1, lines: text.split('\n').map((line) => `+${withoutNuls(line)}`) }];
      const named = type === 'tag' && /^object (\w+)\ntype (?!commit)/.exec(text)?.[1];
      if (named) yield* readTags(repository, [named], holder);
    }
  }
}
