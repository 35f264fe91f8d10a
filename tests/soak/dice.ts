import { createHash } from 'node:crypto';

/** Random choices that follow from a name alone. */
export class Dice {
  readonly #name: string;
  #thrown = 0;

  constructor(name: string) {
    this.#name = name;
  }

  /** Dice of their own for what happens concurrently, so that timing changes no other choice. */
  for(purpose: string): Dice {
    return new Dice(`${this.#name}/${purpose}`);
  }

  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.#name}#${this.#thrown++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  weighted<T extends string>(weights: Record<T, number>): T {
    return this.pick((Object.entries(weights) as [T, number][]).flatMap(([name, weight]) => Array(weight).fill(name)));
  }
}
