import { remembering } from './remembering.ts';
import { COMMON, FILLER, SYNONYMS } from './vocabulary.ts';

/** A stemmed word, a pair of neighbouring words, an identifier or an operator, as one finding uses it. */
export interface Term {
  weight: number;
  uses: number;
  /** It comes from a name in the code, so it tells where the fault is rather than what it is. */
  name: boolean;
}

export type Terms = Map<string, Term>;

/** What a token of text comes to. `words` are in order, and pair up with their neighbours. */
interface Reading {
  words: { key: string; weight: number }[];
  whole: { key: string; weight: number }[];
  /** A long identifier must not outweigh the sentence around it. */
  share: number;
  name: boolean;
}

const WEIGHT = { common: 0.7, identifier: 0.8, pair: 0.6, problem: 0.7 };
/** Cutting words short is a stemmer of sorts for every language that inflects at the end. */
const STEM_LENGTH = 6;

/** Scripts that do not part words with spaces: Thai to Myanmar, Khmer, kana, Han, and Hangul with its particles. */
const UNSPACED = '\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af';
/** Ranges, since `\p{L}` takes longer to compile than two hundred findings take to read. */
const LETTER = '\\w\u00c0-\u0dff\u10a0-\u10ff\u1200-\u137f\u1e00-\u1fff';
const TOKEN = new RegExp(`[${LETTER}]+(?:[.#][a-zA-Z_]\\w*)*\\(?|[${UNSPACED}]+|&&|\\|\\||[=!]==?|[<>]=`, 'g');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const IS_HIRAGANA = /^[\u3041-\u309f]+$/;
const PART = /[A-Z]+(?![^A-Z\d_])|[A-Z]?[^A-Z\d_]+|\d+/g;

let lexicon: ReturnType<typeof loadLexicon> | undefined;

/** Returns a function that turns a finding's text into terms, and remembers each token that it has read. */
export function termReader(): (title: string, problem: string, quote: string) => Terms {
  const readingOf = remembering(readToken);
  return (title, problem, quote) => {
    const terms: Terms = new Map();
    const add = (key: string, weight: number, name: boolean) => {
      const term = terms.get(key);
      if (!term) return void terms.set(key, { weight, uses: 1, name });
      if (weight > term.weight) term.weight = weight;
      if (weight > 0) term.uses++;
      term.name ||= name;
    };
    const read = (text: string, scale: number) => {
      let previous = '';
      for (const token of text
        .normalize('NFKC')
        .replace(/n['’]t\b/g, '')
        .match(TOKEN) ?? []) {
        const reading = readingOf(token);
        const name = reading.name || scale === 0;
        for (const { key, weight } of reading.whole) add(key, weight * scale, name);
        for (const { key, weight } of reading.words) {
          add(key, weight * reading.share * scale, name);
          if (previous && previous !== key) {
            add(
              previous < key ? `${previous} ${key}` : `${key} ${previous}`,
              WEIGHT.pair * reading.share * scale,
              name,
            );
          }
          previous = key;
        }
      }
    };
    read(title, 1);
    read(problem, WEIGHT.problem);
    // The quote weighs nothing. It marks the words that merely name the code, which two bugs on one line share.
    read(quote, 0);
    return terms;
  };
}

function readToken(token: string): Reading {
  if (IS_UNSPACED.test(token)) {
    const pairs = Array.from({ length: Math.max(1, token.length - 1) }, (_, at) => token.slice(at, at + 2));
    const whole = pairs.filter((key) => !IS_HIRAGANA.test(key)).map((key) => ({ key, weight: 1 }));
    return { words: [], whole, share: 1, name: false };
  }
  if ('&|=!<>'.includes(token.charAt(0)))
    return { words: [], whole: [{ key: token, weight: 1 }], share: 1, name: false };

  lexicon ??= loadLexicon();
  const { filler, common, synonyms } = lexicon;
  const segments = token.replace('(', '').split(/[.#]/);
  const reading: Reading = { words: [], whole: [], share: 1, name: segments.length > 1 || token.endsWith('(') };
  for (const segment of segments) {
    const parts = synonyms.has(stem(segment)) ? [segment] : (segment.match(PART) ?? []);
    if (parts.length > 1) {
      reading.whole.push({ key: `#${parts.join('').toLowerCase()}`, weight: WEIGHT.identifier });
      reading.share = Math.min(reading.share, parts.length ** -0.5);
      reading.name = true;
    }
    for (const part of parts) {
      const root = stem(part);
      if (filler.has(root) || (root.length < 2 && !/\d/.test(root))) continue;
      const key = synonyms.get(root) ?? root.replace(/^un(?=.{4})/, /ed$/.test(part) ? '' : 'un');
      reading.words.push({ key: key.slice(0, STEM_LENGTH), weight: common.has(key) ? WEIGHT.common : 1 });
    }
  }
  return reading;
}

function stem(word: string): string {
  const lower = word.toLowerCase();
  if (lower.length < 4) return lower;
  return lower
    .replace(/ie[sd]$/, 'y')
    .replace(/([^sui])s$/, '$1')
    .replace(/(?<=...)(?:ally|ly|ness|ment|ity)$/, '')
    .replace(/(?<=...)(?:ation|ating|ated|ate|ion|ing|ed|er|ive|e)$/, '')
    .replace(/([a-z])\1$/, '$1');
}

function loadLexicon() {
  const stems = (words: string) => words.trim().split(/\s+/).map(stem);
  const synonyms = new Map<string, string>();
  for (const group of SYNONYMS.trim().split('\n').map(stems)) {
    for (const word of group) synonyms.set(word, group[0] ?? word);
  }
  const common = new Set(stems(COMMON).map((word) => synonyms.get(word) ?? word));
  return { filler: new Set(stems(FILLER)), common, synonyms };
}
