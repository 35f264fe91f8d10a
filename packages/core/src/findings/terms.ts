import { remembering } from './remembering.ts';
import { FAULTS } from './vocabulary.ts';
import { readToken, tokensOf } from './words.ts';

/** A word, a pair of neighbouring words or an identifier, as one finding uses it. */
export interface Term {
  weight: number;
  uses: number;
  /** It comes from a name in the code, so it tells where the fault is rather than what it is. */
  name: boolean;
}

export type Terms = Map<string, Term>;

export interface Wording {
  terms: Terms;
  /** A bit for each kind of fault that the title points to, and for each that the title or the problem does. */
  titleFaults: number;
  faults: number;
}

const WEIGHT = { pair: 0.7, problem: 0.7 };

let faultWords: Map<string, number> | undefined;

/** Returns a function that turns a finding's text into terms, and remembers each token that it has read. */
export function termReader(): (title: string, problem: string, quote: string) => Wording {
  const readingOf = remembering(readToken);
  faultWords ??= loadFaults();
  const faultOf = faultWords;

  function read(terms: Terms, text: string, scale: number): number {
    let previous = '';
    let kinds = 0;
    for (const token of tokensOf(text)) {
      const { words, wholes, share, name } = readingOf(token);
      for (const { key, weight } of wholes) add(terms, key, weight * scale, name);
      for (const { key, root = key, weight } of words) {
        add(terms, key, weight * share * scale, name);
        const pair = previous && previous !== key ? pairKey(previous, key) : '';
        if (pair) add(terms, pair, WEIGHT.pair * share * scale, name);
        if (!name) kinds |= faultOf.get(root) ?? faultOf.get(pair) ?? 0;
        previous = key;
      }
    }
    return kinds;
  }

  return (title, problem, quote) => {
    const terms: Terms = new Map();
    const titleFaults = read(terms, title, 1);
    const faults = titleFaults | read(terms, problem, WEIGHT.problem);
    // The quote weighs nothing. It marks the words that merely name the code, which two bugs on one line share.
    read(terms, quote, 0);
    return { terms, titleFaults, faults };
  };
}

/** A term of no weight makes two findings that share it worth comparing, and no more alike. */
export function add(terms: Terms, key: string, weight = 0, name = true): void {
  const term = terms.get(key);
  if (!term) {
    terms.set(key, { weight, uses: 1, name: name || weight === 0 });
    return;
  }
  if (weight > term.weight) term.weight = weight;
  if (weight > 0) term.uses++;
  term.name ||= name || weight === 0;
}

const pairKey = (x: string, y: string) => (x < y ? `${x} ${y}` : `${y} ${x}`);

function loadFaults(): Map<string, number> {
  const kinds = new Map<string, number>();
  for (const [index, line] of FAULTS.trim().split('\n').entries()) {
    for (const entry of line.trim().split(' ')) {
      const [first, second] = entry.split('-').flatMap((word) => readToken(word).words);
      if (first) kinds.set(second ? pairKey(first.key, second.key) : (first.root ?? first.key), 1 << index);
    }
  }
  return kinds;
}
