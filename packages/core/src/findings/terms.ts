import { remembering } from '../system/remembering.ts';
import { FAULTS } from './vocabulary.ts';
import { readToken, tokensOf } from './words.ts';

/** A word, a pair of neighbouring words or an identifier. One object stands for it in both lists. */
export interface Term {
  key: string;
  /** How many findings use it. */
  count: number;
  /** The latest use, then those of the second list. */
  last: Use | undefined;
  inB: Use[] | undefined;
  /** The pair that it makes with each word that has followed it. */
  pairs: Map<Term, Term> | undefined;
  /** For a pair, the bit of the kind of fault that it points to. */
  fault: number;
}

/** A term as one finding uses it. */
export interface Use {
  term: Term;
  /** Of the finding, counting through both lists. */
  index: number;
  weight: number;
  times: number;
  /** It comes from a name in the code, so it tells where the fault is rather than what it is. */
  name: boolean;
}

export interface Wording {
  uses: Use[];
  /** A bit for each kind of fault that the title points to, and for each that the title or the problem does. */
  titleFaults: number;
  faults: number;
}

/** `tags` make two findings that share one worth comparing, and no more alike. */
export type WordingReader = (title: string, problem: string, quote: string, tags: string[]) => Wording;

const WEIGHT = { pair: 0.7, problem: 0.7 };

let faultWords: Map<string, number> | undefined;

/** A reader for the findings of one comparison, which share its terms. */
export function wordingReader(): WordingReader {
  faultWords ??= loadFaults();
  const faultOf = faultWords;
  const termOf = remembering(
    (key): Term => ({ key, count: 0, last: undefined, inB: undefined, pairs: undefined, fault: faultOf.get(key) ?? 0 }),
  );
  const readingOf = remembering((token) => {
    const { words, wholes, share, name } = readToken(token);
    return {
      words: words.map(({ key, root = key, weight }) => ({ term: termOf(key), weight, fault: faultOf.get(root) ?? 0 })),
      wholes: wholes.map(({ key, weight }) => ({ term: termOf(key), weight })),
      share,
      name,
    };
  });
  let index = -1;
  let uses: Use[] = [];

  function use(term: Term, weight: number, name: boolean): void {
    let own = term.last;
    if (own?.index !== index) {
      own = { term, index, weight, times: 0, name };
      term.last = own;
      uses.push(own);
      if (weight > 0) term.count++;
    }
    if (weight > own.weight) own.weight = weight;
    if (weight > 0) own.times++;
    own.name ||= name || weight === 0;
  }

  function pairOf(first: Term, second: Term): Term {
    first.pairs ??= new Map();
    const pair = first.pairs.get(second) ?? termOf(pairKey(first.key, second.key));
    first.pairs.set(second, pair);
    return pair;
  }

  /** Returns the kinds of fault that the text points to. */
  function read(text: string, scale: number): number {
    let previous: Term | undefined;
    let faults = 0;
    for (const token of tokensOf(text)) {
      const { words, wholes, share, name } = readingOf(token);
      for (const whole of wholes) use(whole.term, whole.weight * scale, name);
      for (const { term, weight, fault } of words) {
        use(term, weight * share * scale, name);
        const pair = previous && previous !== term ? pairOf(previous, term) : undefined;
        if (pair) use(pair, WEIGHT.pair * share * scale, name);
        if (!name) faults |= fault | (pair?.fault ?? 0);
        previous = term;
      }
    }
    return faults;
  }

  return (title, problem, quote, tags) => {
    index++;
    uses = [];
    const titleFaults = read(title, 1);
    const faults = titleFaults | read(problem, WEIGHT.problem);
    // The quote weighs nothing. It marks the words that merely name the code, which two bugs on one line share.
    read(quote, 0);
    for (const tag of tags) if (tag) use(termOf(`@${tag}`), 0, true);
    return { uses, titleFaults, faults };
  };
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
