// Data that would crowd out the code. What counts is the size of the change, so a small edit to a large file is reviewed.

import type { DiffFile } from '../../model/target.ts';
import { groupBy } from '../../system/collections.ts';
import { SNIFF_BYTES } from '../../system/file-kinds.ts';
import { decodeBytes } from '../../system/text.ts';
import { MAX_SKIPPED_BYTES } from './patch.ts';
import { type DiffSource, readSides } from './sides.ts';

/** Nobody writes this much in one file by hand. */
export const LARGE_BYTES = 500_000;
/** For all the files of a change that hold nothing but data. */
const PLAIN_DATA_BYTES = 100_000;
/** A smaller change to a file that may hold settings is reviewed, unless it is one of a crowd. */
const SETTINGS_BYTES = 20_000;
const CROWD = 50;

const PLAIN_DATA =
  /\.(csv|tsv|psv|tab|jsonl|ndjson|jsonlines|(geo|topo)json|log(\.\d+)?|har|arff|libsvm|conllu?|svg|eps|gpx|kml|osm|obj|ply|stl|gltf|dae|dxf|pcd|xyz|mtx|fa|fna|fasta|fastq|vcf|sam|gff3?|gtf|bed|pdb|cif|sdf|mol2|nt|ttl|rdf|srt|vtt|lcov|cpuprofile|heapsnapshot)$/i;
const DATA_OR_SETTINGS = /\.(json|xml|ya?ml|snap|pot?|xli?f+)$/i;
/** Only the content can tell. */
const MAYBE_DATA = /\.(sql|dump|txt|dat|data|out)$/i;
/** Tools run or obey these, however large they are. */
const SETTINGS =
  /(^|\/)(\.github\/.*|\.[^/]*|(package|composer|deno|pom|manifest|action|project|[^/]*(config|settings|compose|openapi|swagger))([.-][^/]*)?\.\w+)$/i;
const SQL_DUMP = /^-- (\w+ (database |SQL )?dump|Dumping)|^COPY .* FROM stdin|^PRAGMA foreign_keys=OFF/im;

interface Candidate {
  file: DiffFile;
  /** The least that its diff holds. */
  changed: number;
  size: number;
  start: string;
}

export const hasDataName = (path: string): boolean =>
  PLAIN_DATA.test(path) || ((DATA_OR_SETTINGS.test(path) || MAYBE_DATA.test(path)) && !SETTINGS.test(path));

export function withSize(reason: string, bytes: number): string {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return `${reason} (${size})`;
}

export function isData({ path, change }: Pick<DiffFile, 'path' | 'change'>, start: string): boolean {
  if (!hasDataName(path) || start.startsWith('#!')) return false;
  if (!MAYBE_DATA.test(path)) return true;
  const share = (pattern: RegExp) => (start.match(pattern)?.join('').length ?? 0) / start.length;
  if (/\.sql$/i.test(path))
    return SQL_DUMP.test(start) || share(/^\s*(INSERT INTO .*|\(.*\)[,;]|\(.*$(?!\n))/gim) > 0.5;
  // An edited text may be a book.
  return change !== 'modified' || !/\.txt$/i.test(path) || share(/[\d\t,;|\n]/g) > 0.1;
}

/** Both names must agree, or moving a file would take its edits out of the review. */
const mayBeData = ({ path, oldPath, skip }: DiffFile) => !skip && hasDataName(path) && hasDataName(oldPath);

export async function skipData(source: DiffSource, files: DiffFile[]): Promise<void> {
  const named = files.filter(mayBeData);
  const known = named.reduce((sum, { patchBytes, binary }) => sum + (patchBytes ?? (binary ? Infinity : 0)), 0);
  if (known <= PLAIN_DATA_BYTES) return;
  const candidates = (await readSides(source, named, SNIFF_BYTES)).flatMap(({ file, before, after }) => {
    if (!after) return [];
    const { size, bytes } = file.change === 'deleted' ? before : after;
    const least = size > MAX_SKIPPED_BYTES ? size : Math.abs(after.size - before.size);
    return { file, changed: file.patchBytes ?? (file.binary ? least : 0), size, start: decodeBytes(bytes) };
  });
  skipLargest(candidates);
}

/** The same for a diff that is all we have. */
export function skipDataInDiff(files: DiffFile[]): void {
  const candidates = files.filter(mayBeData).map((file) => {
    const text = file.hunks.flatMap(({ lines }) => lines.map((line) => line.slice(1))).join('\n');
    return { file, changed: text.length, size: text.length, start: text.slice(0, SNIFF_BYTES) };
  });
  skipLargest(candidates);
}

function skipLargest(candidates: Candidate[]): void {
  const data = candidates.filter(({ file, start }) => isData(file, start)).sort((a, b) => a.changed - b.changed);
  const folderOf = ({ file }: Candidate) => file.path.slice(0, file.path.lastIndexOf('/') + 1);
  const byFolder = groupBy(data, folderOf);
  const room = { plain: PLAIN_DATA_BYTES, mixed: LARGE_BYTES };
  for (const candidate of data) {
    const { file, changed, size } = candidate;
    const kind = PLAIN_DATA.test(file.path) ? 'plain' : 'mixed';
    room[kind] -= changed;
    const isInCrowd = (byFolder.get(folderOf(candidate))?.length ?? 0) >= CROWD;
    if (room[kind] < 0 && (kind === 'plain' || changed > SETTINGS_BYTES || isInCrowd))
      file.skip = withSize('data', size);
  }
}
