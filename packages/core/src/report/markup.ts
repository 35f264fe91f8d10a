/** A stretch of text, which is code or not. */
import { clean } from '../system/controls.ts';

export interface Segment {
  text: string;
  code: boolean;
  /** Of fenced code. */
  language?: string;
}

/** GitHub takes no run of more than 80 backticks for a code span's delimiter. */
const LONGEST_DELIMITER = 16;

/** Finds the code spans in one line. A backtick without a partner stays in the text. */
export function splitCodeSpans(line: string): Segment[] {
  const runs = [...line.matchAll(/`+/g)];
  const lastOfLength = new Map(runs.map((run) => [run[0].length, run]));
  const segments: Segment[] = [];
  let from = 0;
  let opener: RegExpExecArray | undefined;
  for (const run of runs) {
    const { length } = run[0];
    if (!opener) {
      if (length <= LONGEST_DELIMITER && lastOfLength.get(length) !== run) opener = run;
    } else if (opener[0].length === length) {
      const code = line.slice(opener.index + length, run.index);
      const padded = code.startsWith(' ') && code.endsWith(' ') && code.trim() !== '';
      segments.push(
        { text: line.slice(from, opener.index), code: false },
        { text: padded ? code.slice(1, -1) : code, code: true },
      );
      from = run.index + length;
      opener = undefined;
    }
  }
  return [...segments, { text: line.slice(from), code: false }].filter((segment) => segment.text !== '');
}

/** Parts prose from fenced code. A fence that is never closed runs to the end. */
export function splitFences(text: string): Segment[] {
  const segments: Segment[] = [];
  let lines: string[] = [];
  let open: { indent: number; fence: string; language: string } | undefined;
  const flush = () => {
    const body = lines.join('\n');
    const segment = { text: body.replace(/^\s*\n/, '').trimEnd(), code: !!open, language: open?.language };
    if (segment.text) segments.push(segment);
    lines = [];
  };
  for (const line of clean(text).split('\n')) {
    const indent = line.length - line.trimStart().length;
    const [, fence = '', info = ''] = /^(`{3,}(?!`)|~{3,}(?!~))([^`]*)$/.exec(line.trim()) ?? [];
    if (open ? fence.startsWith(open.fence) && !info : fence) {
      flush();
      open = open ? undefined : { indent, fence, language: info.trim() };
    } else {
      lines.push(line.slice(Math.min(indent, open?.indent ?? 0)));
    }
  }
  flush();
  return segments;
}

/** A line's indentation and list marker, and the rest of it. */
export function splitListMarker(line: string): [marker: string, rest: string] {
  const [marker = ''] = /^[ \t]*(?:(?:[-+*]|\d{1,9}[.)]) (?=\s*\S))?/.exec(line) ?? [];
  return [marker.replaceAll('\t', '    '), line.slice(marker.length)];
}
