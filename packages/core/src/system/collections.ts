/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key = string>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return groups;
}

const indexes = new WeakMap<object, Map<string, unknown>>();

/** For a list that no longer changes, and is searched for each of thousands of files. */
export function findByPath<Item extends { path: string }>(items: readonly Item[], path: string): Item | undefined {
  if (!indexes.has(items)) indexes.set(items, new Map(items.map((item) => [item.path, item])));
  return indexes.get(items)?.get(path) as Item | undefined;
}

/** A list whose items are worked out only when someone reads that far, and only once. */
export class LazyList<T> implements AsyncIterable<T> {
  readonly #source: AsyncIterator<T> | Iterator<T>;
  readonly #items: (Promise<IteratorResult<T>> | IteratorResult<T>)[] = [];

  constructor(source: AsyncIterator<T> | Iterator<T>) {
    this.#source = source;
  }

  async *from(start: number): AsyncGenerator<T> {
    for (let index = 0; ; index++) {
      this.#items[index] ??= this.#source.next();
      const item = await this.#items[index];
      if (!item || item.done) return;
      if (index >= start) yield item.value;
    }
  }

  [Symbol.asyncIterator](): AsyncGenerator<T> {
    return this.from(0);
  }

  /** The same items, with those that `isPreferred` first. */
  preferring(isPreferred: (item: T) => boolean): LazyList<T> {
    async function* reordered(items: AsyncIterable<T>) {
      const others: T[] = [];
      for await (const item of items) {
        if (isPreferred(item)) yield item;
        else others.push(item);
      }
      yield* others;
    }
    return new LazyList(reordered(this));
  }

  async all(): Promise<T[]> {
    const items: T[] = [];
    for await (const item of this) items.push(item);
    return items;
  }
}

/** `Promise.all`, but a cancelled run goes on only once each of its reviewers is gone. */
export async function allEnded<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
