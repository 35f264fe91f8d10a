// Which conventions and commit messages go with a part, and how much of each.
import { CONVENTION_FILES, type CommitMessage, type Convention } from '../model/project.ts';
import { groupBy } from '../system/collections.ts';
import { folded } from '../system/units.ts';

/** Both are for one call. With a full part and the instructions, they about fill the smallest tool's prompt. */
export const CONVENTION_BYTES = 24_000;
const MESSAGE_BYTES = 4000;
const LONGEST_MESSAGE = 1500;
/** What `REVIEW.md` files may take when the others need room too. */
const GUIDELINE_SHARE = 3 / 4;
/** Less of a file than this tells nothing. */
const LEAST_BYTES = 400;
const HEADING_BYTES = 100;
const FILES_NAMED = 10;

/** One text, and every place that has it. */
export interface FittedConvention {
  paths: string[];
  folders: string[];
  /** Empty when there was no room. */
  text: string;
  isCut: boolean;
}

/** A commit's message, with the files of it that are sent. */
export type SentMessage = CommitMessage & { files: string[] };

const sizeOf = (text: string) => Buffer.byteLength(text);

export function conventionsFor(conventions: Convention[], files: string[]): Convention[] {
  return conventions.filter(
    ({ folder, movedOut }) => !folder || files.some((path) => path.startsWith(folder) || movedOut.includes(path)),
  );
}

/** Short files go whole, and the long ones share what is left. */
export function fitConventions(conventions: Convention[] = []): FittedConvention[] {
  const texts = [...groupBy(conventions, ({ text }) => text.trim())].map(([text, alike]) => ({
    paths: [...new Set(alike.map(({ path }) => path))],
    folders: alike.map(({ folder }) => folder),
    text,
    isCut: false,
  }));
  const isGuideline = ({ paths }: FittedConvention) =>
    paths.some((path) => `/${path}`.endsWith(`/${CONVENTION_FILES[0]}`));
  const others = texts.filter((each) => !isGuideline(each));
  const needed = others.reduce((sum, { text }) => sum + sizeOf(text) + HEADING_BYTES, 0);
  const first = Math.max(CONVENTION_BYTES - needed, CONVENTION_BYTES * GUIDELINE_SHARE);
  share(others, CONVENTION_BYTES - share(texts.filter(isGuideline), first));
  return texts;
}

/** Cuts the texts to fit, and returns what they then take. */
function share(texts: FittedConvention[], room: number): number {
  let used = 0;
  const isTop = ({ folders }: FittedConvention) => folders.includes('');
  // Where there are too many for each to get the least, those of the whole repository are among those that do.
  const most = Math.floor(room / (LEAST_BYTES + HEADING_BYTES));
  const tops = texts.length > most ? texts.filter(isTop) : [];
  const bySize = texts.filter((each) => !tops.includes(each)).sort((a, b) => sizeOf(a.text) - sizeOf(b.text));
  for (const [at, each] of [...tops, ...bySize].entries()) {
    const left = room - used - HEADING_BYTES;
    const fair = (room - used) / (tops.includes(each) ? 2 * tops.length : texts.length - at) - HEADING_BYTES;
    const allowed = Math.min(Math.max(fair, LEAST_BYTES), left);
    each.isCut = sizeOf(each.text) > allowed;
    if (each.isCut) each.text = allowed < LEAST_BYTES ? '' : startOf(each.text, allowed);
    if (each.text) used += sizeOf(each.text) + HEADING_BYTES;
  }
  return used;
}

/** Up to the end of a line, unless that would lose more than half. */
function startOf(text: string, bytes: number): string {
  const start = text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.floor(bytes))).read);
  const end = start.lastIndexOf('\n');
  return end > start.length / 2 ? start.slice(0, end) : start;
}

export function noteCutConventions(byPart: Convention[][]): string[] {
  const cut = byPart.flatMap((conventions) => fitConventions(conventions).filter(({ isCut }) => isCut));
  const names = folded(
    [...new Set(cut.flatMap(({ paths }) => paths.map((path) => JSON.stringify(path))))],
    FILES_NAMED,
  );
  return names
    ? [
        `The project's conventions are over the ${CONVENTION_BYTES / 1000} kB that one call takes, so these were cut: ${names}.`,
      ]
    : [];
}

/** The latest that fit, oldest first. `messages` begin with the latest. */
export function fitMessages(messages: CommitMessage[] = []): { texts: string[]; leftOut: number } {
  const distinct = [...new Set(messages.map(({ text }) => text))];
  const texts: string[] = [];
  let room = MESSAGE_BYTES;
  for (const whole of distinct) {
    const text = sizeOf(whole) > LONGEST_MESSAGE ? `${startOf(whole, LONGEST_MESSAGE)}\n[cut]` : whole;
    room -= sizeOf(JSON.stringify(text)) + 1;
    if (room < 0) break;
    texts.unshift(text);
  }
  return { texts, leftOut: distinct.length - texts.length };
}
