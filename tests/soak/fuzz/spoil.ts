import assert from 'node:assert/strict';
import { InputError } from '@adv-review/core/model/context';
import fc from 'fast-check';
import type { Json } from '../../support/model/types.ts';

const ODD = [undefined, null, true, 0, -1, 0.5, 1e308, '', 'x', '../x', '\0', '__proto__', [], [null], ['x'], [[]], {}];
/** Of every type, and none that anybody meant. */
export const oddValue = fc.constantFrom<Json>(...ODD);

const placesIn = (value: Json): string[][] =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...placesIn(inner).map((place) => [key, ...place])])
    : [];

/** A valid value with one part of it replaced or taken out, as JSON. Random values would never get past a schema. */
export const spoiled = (sample: Json) =>
  fc.tuple(fc.constantFrom(...placesIn(sample)), oddValue).map(([place, value]) => {
    const copy = structuredClone(sample);
    place.slice(0, -1).reduce((inner, key) => inner[key], copy)[`${place.at(-1)}`] = value;
    return JSON.stringify(copy);
  });

/** What `read` gives, or undefined if it refuses in words that are meant for the user. */
export async function unlessRefused<T>(read: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await read();
  } catch (error) {
    assert(error instanceof InputError, error as Error);
    return undefined;
  }
}
