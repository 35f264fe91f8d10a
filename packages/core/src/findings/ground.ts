import { createHash } from 'node:crypto';
import type { Claim, Finding } from '../model/result.ts';
import type { Target } from '../model/target.ts';
import type { RepositoryFiles } from '../model/tools.ts';
import { type Library, openLibrary } from './library.ts';
import { distanceFrom, frameOf, lineOf, type Quotable } from './quotable.ts';
import { findQuote, type Quote, type QuoteMatch, readQuote } from './quote.ts';

interface FindingSource {
  origin: Finding['origin'];
  reviewer: string;
  /** Such as the run's id: it keeps the ids of one run apart from those of another. */
  seed: string;
}

type Evidence = Pick<Finding, 'file' | 'line' | 'evidence' | 'frame'>;
type Sighting = QuoteMatch & { file: string; source: Quotable };

/** By how many lines a reviewer may miscount. */
const MISCOUNT = 2;
const MAX_OTHER_FILES = 20;

/** Checks each claim against what was reviewed, and makes a finding of it. None is dropped. */
export async function ground(
  claims: Claim[],
  target: Pick<Target, 'files' | 'root'>,
  tree: RepositoryFiles | null,
  source: FindingSource,
): Promise<Finding[]> {
  const library = openLibrary(target, tree);
  const ids = new Set<string>();
  const findings: Finding[] = [];
  for (const claim of claims) {
    // A local finding is our own observation, and its quote is masked.
    const local = source.origin === 'local';
    const evidence = await check(local ? { ...claim, quote: '' } : claim, library);
    findings.push({
      id: freshId([source.seed, source.origin, source.reviewer, claim], ids),
      ...claim,
      ...evidence,
      ...(local && { evidence: 'verified' }),
      origin: source.origin,
      reviewers: source.reviewer ? [source.reviewer] : [],
      state: 'new',
    });
  }
  return findings;
}

/** The credentials that we found ourselves, as findings. */
export function groundSecrets(
  secrets: Claim[],
  target: Pick<Target, 'files' | 'root'>,
  tree: RepositoryFiles | null,
  seed: string,
): Promise<Finding[]> {
  return ground(secrets, target, tree, { origin: 'local', reviewer: '', seed });
}

async function check(claim: Claim, library: Library): Promise<Evidence> {
  const file = claim.file === null ? library.onlyPath : await library.resolve(claim.file);
  const quote = readQuote(claim.quote);
  const seen =
    quote && ((await inCitedFile(library, file, quote, claim.line)) ?? inAnyFile(library, quote, claim.line));
  if (seen) return evidenceAt(seen, claim.line, claim.file === null || seen.file === file);

  const { line } = claim;
  const frame = file && (frameAt(library.reviewed(file), line) ?? frameAt(await library.inTree(file), line));
  return frame
    ? { file, line, evidence: 'unverified', frame }
    : { file: claim.file && file, line, evidence: 'unverified' };
}

async function inCitedFile(library: Library, file: string | null, quote: Quote, line: number | null) {
  if (file === null) return undefined;
  let seen = look(file, library.reviewed(file), quote, line);
  if (seen[0]?.distance !== 0) {
    const inTree = look(file, await library.inTree(file), quote, line);
    if ((inTree[0]?.distance ?? Infinity) < (seen[0]?.distance ?? Infinity)) seen = inTree;
  }
  // Something as common as `return null;` places a finding only if it stands by the cited line, or nowhere else.
  const byTheLine = line !== null && (seen[0]?.distance ?? Infinity) <= MISCOUNT;
  return quote.distinctive || byTheLine || seen.length === 1 ? seen[0] : undefined;
}

function inAnyFile(library: Library, quote: Quote, line: number | null): Sighting | undefined {
  if (!quote.distinctive) return undefined;
  const seen: Sighting[] = [];
  for (const path of library.paths) {
    seen.push(...look(path, library.reviewed(path), quote, line).slice(0, 1));
    if (seen.length === MAX_OTHER_FILES) break;
  }
  return seen.sort((a, b) => a.distance - b.distance)[0];
}

function look(file: string, source: Quotable | undefined, quote: Quote, line: number | null): Sighting[] {
  return source ? findQuote(source, quote, line).map((place) => ({ ...place, file, source })) : [];
}

function evidenceAt(
  { file, source, first, last, distance }: Sighting,
  cited: number | null,
  rightFile: boolean,
): Evidence {
  const evidence = rightFile && distance === 0 ? 'verified' : 'relocated';
  const kept = evidence === 'verified' ? cited : null;
  const quoted = source.rows.slice(first, last + 1);
  const fitting = quoted.filter((row) => kept === null || distanceFrom(row, kept) === 0);
  const row = fitting.find(({ removed }) => !removed) ?? fitting[0];
  const index = first + (row ? quoted.indexOf(row) : 0);
  const line = kept ?? lineOf(source, index);
  // A frame of removed lines bears their old numbers. Where those would mislead, reports show the quote instead.
  if (row?.removed && row.before !== line) return { file, line, evidence };
  return { file, line, evidence, frame: frameOf(source, index, last) };
}

function frameAt(source: Quotable | undefined, line: number | null): Finding['frame'] {
  const at = source?.rows.findIndex((row) => !row.removed && row.after === line) ?? -1;
  return source && frameOf(source, at, at);
}

/** No look-alikes, and no vowels to spell words with. */
const ID_LETTERS = 'bcdfghjkmnpqrstvwxz23456789';

/** `f` and 7 characters. The letter keeps any parser from reading an id as a number. */
function freshId(content: unknown, taken: Set<string>): string {
  for (let attempt = 0; ; attempt++) {
    const digest = createHash('sha256')
      .update(JSON.stringify([content, attempt]))
      .digest();
    const id = `f${Array.from(digest.subarray(0, 7), (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join('')}`;
    if (taken.has(id)) continue;
    taken.add(id);
    return id;
  }
}
