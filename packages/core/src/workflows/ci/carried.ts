// The ledger that a pull request carries. Each of our posts ends with all of it, and is never changed again, so runs
// that post at once overwrite nothing: the next one joins what they wrote.
//
// A post is made first, and then edited to end with the ledger and its own id. A workflow that repeats a stranger's
// text under our account does the first, and not the second.
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import type { Comment } from '../../forges/forge.ts';
import { InputError } from '../../model/context.ts';
import { joinSnapshots, snapshotSchema, stepsOfFinding } from '../../store/ledger/snapshot.ts';
import { readMarker } from '../post/marker.ts';

const FORMAT = 1;
const ENDING = /\n<!-- adv-review:ledger:(\d+) (\w+) ([\w+/=]+) -->\s*$/;
/** For what stands around the data. */
export const ENDING_LENGTH = 100;
const MOST_BYTES = 2 ** 26;

const carriedSchema = z.extend(snapshotSchema, {
  dismissals: z.array(z.object({ id: z.string(), reason: z.string() })),
  /** The account's posts that it has taken in. They need not be read again, whatever becomes of them. */
  seen: z.array(z.string()),
  /** When the reset was written that it began with, in epoch milliseconds. 0 without one. */
  reset: z.number(),
});
export type Carried = z.infer<typeof carriedSchema>;

export function pack(carried: Carried): string {
  // The best quality takes seconds for a large change, and marks are noise that no quality helps.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  return brotliCompressSync(JSON.stringify(carried), { params }).toString('base64');
}

export const withLedger = ({ id, body }: Pick<Comment, 'id' | 'body'>, packed: string): string =>
  `${body}\n\n<!-- adv-review:ledger:${FORMAT} ${id} ${packed} -->`;

/** The ledger of a post of ours, or why it has none that can be trusted. Undefined for one that never had any. */
export function ledgerIn({ id, body, editedBy }: Comment): Carried | string | undefined {
  // The edit may have taken the marker out too.
  if (editedBy === 'another') return 'was edited by another account';
  if (!editedBy || !readMarker(body)?.hasLedger) return undefined;
  const [, format, owner, packed] = ENDING.exec(body) ?? [];
  if (owner !== undefined && owner !== id) return undefined;
  if (Number(format) > FORMAT) return 'was written by a newer adv-review';
  return (packed && unpack(packed)) || 'cannot be read';
}

function unpack(packed: string): Carried | undefined {
  try {
    const json = brotliDecompressSync(Buffer.from(packed, 'base64'), { maxOutputLength: MOST_BYTES });
    const carried = parseJson(json.toString(), carriedSchema);
    const steps = new Set(carried?.steps.map(({ step }) => step.id));
    return carried?.findings.flatMap(stepsOfFinding).every((id) => steps.has(id)) ? carried : undefined;
  } catch {
    return undefined;
  }
}

/** What our posts say together since the last reset, and which of them say it. */
export function readCarried(comments: Comment[], lastReset: number): { carried: Carried; carriers: Comment[] } {
  const posts = comments.filter(({ isOurs, isPost }) => isOurs && isPost);
  const seen = new Set<string>();
  const ledgers: Carried[] = [];
  const faults: { post: Comment; fault: string }[] = [];
  for (const post of posts.toReversed()) {
    const ledger = seen.has(post.id) ? undefined : ledgerIn(post);
    if (typeof ledger === 'string') faults.push({ post, fault: ledger });
    else if (ledger) {
      ledgers.unshift(ledger);
      for (const id of ledger.seen) seen.add(id);
    }
  }
  const carried = joinCarried(ledgers, lastReset);
  const unexcused = faults.find(({ post }) => post.createdAt > carried.reset);
  if (unexcused) {
    throw new InputError(
      `The ledger in ${unexcused.post.url} ${unexcused.fault}, so what is open is not known. To start afresh, someone with write access comments \`/adv-review reset\`, and runs the job again.`,
    );
  }
  const isCarrier = ({ id, body, editedBy }: Comment) => editedBy === 'author' && ENDING.exec(body)?.[2] === id;
  // Another run's post may be waiting for its ledger.
  const isFinal = (post: Comment) => post.editedBy !== undefined || !readMarker(post.body)?.hasLedger;
  return {
    carried: { ...carried, seen: posts.filter(isFinal).map(({ id }) => id) },
    carriers: posts.filter((post) => isCarrier(post) && post.createdAt > carried.reset),
  };
}

/** One that began before the last reset counts for nothing. */
export function joinCarried(all: Carried[], lastReset = 0): Carried {
  const reset = Math.max(lastReset, ...all.map((each) => each.reset));
  const current = all.filter((each) => each.reset === reset);
  const dismissals = new Map(current.flatMap((each) => each.dismissals).map((each) => [each.id, each]));
  const seen = [...new Set(all.flatMap((each) => each.seen))];
  return { ...joinSnapshots(current), dismissals: [...dismissals.values()], seen, reset };
}
