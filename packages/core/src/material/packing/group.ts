import { bytesOf } from './pieces.ts';

interface Item {
  bytes: number;
  /** The path that it is filed under: a test has its source's. */
  home: string;
  /** One of several parts of a file, which stay in their order. */
  isExcerpt: boolean;
}

/** A part this full may end at a good place instead of the last possible one. */
const FULL_ENOUGH = 0.85;
/** How many more calls those good places may cost. */
const TOLERATED = 1.15;

/** Divides items, none larger than `capacity`, into few groups of neighbours. */
export function group<T extends Item>(items: T[], capacity: number): T[][] {
  const tidy = joinSmall(cut(items, capacity, FULL_ENOUGH), capacity);
  const tight = joinSmall(cut(items, capacity, 1), capacity);
  return tidy.length <= tight.length * TOLERATED ? tidy : tight;
}

function cut<T extends Item>(items: T[], capacity: number, fullEnough: number): T[][] {
  const groups: T[][] = [];
  for (let start = 0; start < items.length; ) {
    let best: { end: number; cost: number } | undefined;
    let end = start;
    let used = 0;
    for (let item = items[end]; item && (end === start || used + item.bytes <= capacity); item = items[end]) {
      used += item.bytes;
      const next = items[++end];
      if (!next) best = undefined;
      else if (used >= capacity * fullEnough) {
        const cost = costOfCut(item.home, next.home);
        if (!best || cost < best.cost) best = { end, cost };
      }
    }
    groups.push(items.slice(start, best?.end ?? end));
    start = best?.end ?? end;
  }
  return groups;
}

/**
 * Lowest between distant folders, highest between a source and its test. The name's hash breaks ties, so that the
 * same places are chosen again after a file has grown, and the other parts are still in the cache.
 */
function costOfCut(before: string, after: string): number {
  if (before === after) return Number.MAX_VALUE;
  let sharedFolders = 0;
  for (let index = 0; index < after.length && before[index] === after[index]; index++) {
    if (after[index] === '/') sharedFolders++;
  }
  let hash = 0;
  for (let index = 0; index < after.length; index++) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ after.charCodeAt(index), 0x9e3779b1);
  }
  return sharedFolders + (hash >>> 0) / 2 ** 32;
}

/** A large file can leave the group before it half empty. */
function joinSmall<T extends Item>(groups: T[][], capacity: number): T[][] {
  const joined: { items: T[]; bytes: number; hasExcerpt: boolean }[] = [];
  for (const items of groups) {
    const next = { items, bytes: bytesOf(items), hasExcerpt: items.some(({ isExcerpt }) => isExcerpt) };
    const index = joined.findIndex(
      ({ bytes, hasExcerpt }) => bytes + next.bytes <= capacity && !(hasExcerpt && next.hasExcerpt),
    );
    const host = joined[index];
    if (!host) {
      joined.push(next);
      continue;
    }
    host.items = host.items.concat(items);
    host.bytes += next.bytes;
    host.hasExcerpt ||= next.hasExcerpt;
    if (next.hasExcerpt) joined.push(...joined.splice(index, 1));
  }
  return joined.map(({ items }) => items);
}
