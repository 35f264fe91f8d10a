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

  async all(): Promise<T[]> {
    const items: T[] = [];
    for await (const item of this) items.push(item);
    return items;
  }
}
