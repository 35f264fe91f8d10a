import { createHash } from 'node:crypto';
import type { Tree } from '@adv-review/adapters/types';
import type { Claim, Finding } from '../result.ts';
import type { Target } from '../target/types.ts';
import { type Library, openLibrary } from './library.ts';
import { findQuote, type Place, readQuote } from './quote.ts';
import { frameOf, numberOf, type Source } from './source.ts';

interface Teller {
  origin: Finding['origin'];
  reviewer: string;
  /** Such as the run's id: it keeps the ids of one run apart from those of another. */
  seed: string;
}

type Evidence = Pick<Finding, 'file' | 'line' | 'evidence' | 'frame'>;
type Sighting = Place & { file: string; source: Source };

/** Checks each claim against what was reviewed, and makes a finding of it. None is dropped. */
export async function ground(
  claims: Claim[],
  target: Pick<Target, 'files' | 'root'>,
  tree: Tree | null,
  teller: Teller,
): Promise<Finding[]> {
  const library = openLibrary(target, tree);
  const ids = new Set<string>();
  const findings: Finding[] = [];
  for (const claim of claims) {
    // A local finding is our own observation, and its quote is masked.
    const local = teller.origin === 'local';
    const evidence = await check(local ? { ...claim, quote: '' } : claim, library);
    findings.push({
      id: freshId([teller.seed, teller.origin, teller.reviewer, claim], ids),
      ...claim,
      ...evidence,
      ...(local && { evidence: 'verified' }),
      origin: teller.origin,
      reviewers: teller.reviewer ? [teller.reviewer] : [],
      state: 'new',
    });
  }
  return findings;
}

async function check(claim: Claim, library: Library): Promise<Evidence> {
  const { line } = claim;
  const file = claim.file === null ? library.onlyPath : await library.resolve(claim.file);
  const quote = readQuote(claim.quote);
  if (quote) {
    const look = (path: string, source?: Source): Sighting[] =>
      source ? findQuote(source, quote, line).map((place) => ({ ...place, file: path, source })) : [];
    // Something as common as `return null;` says where a finding belongs only if it stands there or nowhere else.
    const telling = (seen: Sighting[]) => (quote.distinctive || seen.length === 1 ? seen[0] : undefined);

    if (file !== null) {
      const inChange = look(file, library.reviewed(file));
      const inTree = inChange[0]?.distance === 0 ? [] : look(file, await library.inTree(file));
      const exact = [inChange[0], inTree[0]].find((seen) => seen?.distance === 0);
      if (exact && (line !== null || telling(inChange.length > 0 ? inChange : inTree))) {
        return evidenceAt(exact, line, 'verified');
      }
      const nearest = (inTree[0]?.distance ?? Infinity) < (inChange[0]?.distance ?? Infinity) ? inTree : inChange;
      const moved = telling(nearest);
      if (moved) return evidenceAt(moved, null, 'relocated');
    }
    if (quote.distinctive) {
      const [elsewhere] = library.paths
        .flatMap((path) => look(path, library.reviewed(path)).slice(0, 1))
        .sort((a, b) => a.distance - b.distance);
      if (elsewhere && claim.file === null && elsewhere.distance === 0) return evidenceAt(elsewhere, line, 'verified');
      if (elsewhere) return evidenceAt(elsewhere, null, 'relocated');
    }
  }
  const frame =
    file === null ? undefined : (frameAt(library.reviewed(file), line) ?? frameAt(await library.inTree(file), line));
  return { file: claim.file === null && !frame ? null : file, line, evidence: 'unverified', ...(frame && { frame }) };
}

function evidenceAt(
  { file, source, first, last }: Sighting,
  line: number | null,
  evidence: Finding['evidence'],
): Evidence {
  const rows = source.rows.slice(first, last + 1);
  const fitting = rows.filter((row) => line === null || numberOf(row) === line);
  const cited = fitting.find((row) => !row.removed) ?? fitting[0];
  const at = cited ? first + rows.indexOf(cited) : first;
  return { file, line: cited ? numberOf(cited) : line, evidence, frame: frameOf(source, at, last) };
}

function frameAt(source: Source | undefined, line: number | null): Finding['frame'] {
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
