// What the tools have in common: checking a call, its time limit, and pages.
import * as z from 'zod/mini';
import type { Tool, ToolReply } from '../../model/tools.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { oneLine } from '../../system/controls.ts';
import { Refusal } from '../entries.ts';
import type { Files } from '../files.ts';

/** Grok cuts a result at 20,000 bytes, and OpenCode at 2,000 lines. The rest is room for a note. */
const PAGE_BYTES = 18_000;
const PAGE_ROWS = 1500;
const TIME_LIMIT_MS = 30_000;
const LONGEST_ERROR = 400;
const LONGEST_DOING = 100;

export type FilesAt = (at?: 'reviewed' | 'base') => Promise<Files>;

interface Definition<Shape extends z.core.$ZodShape> extends Pick<Tool, 'name' | 'description'> {
  isReadOnly?: boolean;
  timeLimitMs?: number;
  input: Shape;
  doing(input: z.infer<z.ZodMiniObject<Shape>>): string;
  /** Throws a `Refusal` for what it will not do. */
  run(input: z.infer<z.ZodMiniObject<Shape>>, signal: AbortSignal): Promise<Pick<ToolReply, 'text' | 'opened'>>;
}

export function defineTool<Shape extends z.core.$ZodShape>(definition: Definition<Shape>): Tool {
  const { name, description, isReadOnly = true, timeLimitMs = TIME_LIMIT_MS } = definition;
  const input = z.strictObject(definition.input);
  async function call(given: unknown, cancel: AbortSignal, onBegin?: (doing: string) => void): Promise<ToolReply> {
    const { data, error, success } = input.safeParse(asMeant(given));
    if (!success) {
      const wrong = error.issues.flatMap((issue) => ('keys' in issue ? issue.keys : issue.path.map(String)));
      const fields = Object.keys(definition.input).join(', ');
      const fault = wrong.length > 0 ? `Wrong, missing or unknown: ${wrong.join(', ')}.` : 'Give an object.';
      return failed(`${name} takes ${fields}. ${fault}`);
    }
    const doing = await cleanReply(definition.doing(data).slice(0, 10 * LONGEST_DOING));
    onBegin?.(oneLine(doing).slice(0, LONGEST_DOING));
    try {
      return await inTime((signal) => definition.run(data, signal), timeLimitMs, cancel);
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof Refusal) return failed(message);
      // Git's own words may name a remote, with its login.
      return { ...failed(`That failed: ${await cleanReply(message)}`), isBroken: true };
    }
  }
  return { name, description, input, isReadOnly, call };
}

const failed = (text: string): ToolReply => ({
  text: text.slice(0, LONGEST_ERROR),
  isError: true,
});

/** Models mark a field unused by null or an empty text, and may put a number in quotes. */
function asMeant(given: unknown): unknown {
  if (given === undefined || given === null) return {};
  if (typeof given !== 'object' || Array.isArray(given)) return given;
  const fields = Object.entries(given).flatMap(([key, value]) => {
    if (value === null || (value === '' && key !== 'old' && key !== 'new')) return [];
    if (/^(from|to|again)$/.test(key) && /^\d+$/.test(value)) return [[key, Number(value)]];
    return [[key, key === 'delete' && /^(true|false)$/.test(value) ? String(value) === 'true' : value]];
  });
  return Object.fromEntries(fields);
}

/** It returns at the limit even if the work does not heed its signal, as when git waits for a remote. */
async function inTime<T>(work: (signal: AbortSignal) => Promise<T>, limitMs: number, cancel: AbortSignal): Promise<T> {
  const stop = new AbortController();
  const stopped = new Promise<never>((_, reject) =>
    stop.signal.addEventListener('abort', () => reject(stop.signal.reason)),
  );
  const onCancel = () => stop.abort(new Refusal('The call was cancelled.'));
  const tooLong = `That took more than ${limitMs / 1000} s. Ask for less, such as one folder.`;
  const timer = setTimeout(() => stop.abort(new Refusal(tooLong)), limitMs);
  cancel.addEventListener('abort', onCancel);
  if (cancel.aborted) onCancel();
  try {
    return await Promise.race([stopped, work(stop.signal)]);
  } finally {
    clearTimeout(timer);
    cancel.removeEventListener('abort', onCancel);
  }
}

export const optionalNumber = z.optional(z.number());
export const optionalText = z.optional(z.string());

/** Rows are counted from 1. */
export const firstRow = (from = 1): number => Math.max(1, Math.floor(from));

/** As many rows as fit, from the one numbered `first` on, and how to get the rest. No row may fill a page. */
export async function pageOf(rows: Iterable<string> | AsyncIterable<string>, first: number, most = PAGE_ROWS) {
  const page: string[] = [];
  let bytes = 0;
  for await (const row of rows) {
    bytes += Buffer.byteLength(row) + 1;
    if (page.length === most || bytes > PAGE_BYTES) return [...page, `[For more, pass from: ${first + page.length}]`];
    page.push(row);
  }
  return page;
}

/** At most `length` characters from `start` on, with a mark wherever more was. */
export function excerpt(text: string, length: number, start = 0): string {
  // Half of a surrogate pair is not valid in a request.
  const piece = text.slice(start, start + length).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, '');
  return `${start > 0 ? '[…]' : ''}${piece}${start + length < text.length ? '[…]' : ''}`;
}

/** A name stays on its line, whatever it holds. */
export const printable = (name: string): string => excerpt(/\p{Cc}/u.test(name) ? JSON.stringify(name) : name, 1000);
