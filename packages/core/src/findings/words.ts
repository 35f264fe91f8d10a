import { COMMON, FILLER, SYNONYMS } from './vocabulary.ts';

export interface Word {
  key: string;
  /** The key before it was cut short. */
  root?: string;
  weight: number;
}

/** What a token of text comes to. */
export interface Reading {
  /** In order: each pairs up with its neighbour. */
  words: Word[];
  /** Identifiers, operators and pairs of characters, which stand alone. */
  wholes: Word[];
  /** A long identifier must not outweigh the sentence around it. */
  share: number;
  /** It is written like a name in code. */
  name: boolean;
}

const COMMON_WEIGHT = 0.8;
const IDENTIFIER_WEIGHT = 0.8;
/** Cutting words short is a stemmer of sorts for every language that inflects at the end. */
const STEM_LENGTH = 6;

/** Scripts that do not part words with spaces: Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul with its particles. */
const UNSPACED = '\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af';
/** The alphabets from Latin to Sinhala, then Georgian, Ethiopic and more Latin and Greek. */
const LETTER = '\\w\u00c0-\u0dff\u10a0-\u10ff\u1200-\u137f\u1e00-\u1fff';
const TOKEN = new RegExp(`[${LETTER}]+(?:[.#][a-zA-Z_]\\w*)*\\(?|[${UNSPACED}]+|&&|\\|\\||[=!]==?|[<>]=`, 'g');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const IS_HIRAGANA = /^[\u3041-\u309f]+$/;
/** Too full of small words to survive as separate ones. */
const IDIOM = /off.by.one|out.of.(?:bounds|range)/gi;
const PART = /[A-Z]+(?![^A-Z\d_])|[A-Z]?[^A-Z\d_]+|\d+/g;

let lexicon: ReturnType<typeof loadLexicon> | undefined;

export function tokensOf(text: string): string[] {
  const plain = text.normalize('NFKC').replace(/n['’]t\b/g, '');
  return plain.replace(IDIOM, 'offbyone').match(TOKEN) ?? [];
}

export function readToken(token: string): Reading {
  const reading: Reading = { words: [], wholes: [], share: 1, name: false };
  if (IS_UNSPACED.test(token)) {
    for (let at = 0; at === 0 || at < token.length - 1; at++) {
      const key = token.slice(at, at + 2);
      // Hiragana alone is mostly grammar.
      if (!IS_HIRAGANA.test(key)) reading.wholes.push({ key, weight: 1 });
    }
  } else if ('&|=!<>'.includes(token.charAt(0))) {
    reading.wholes.push({ key: token, weight: 1 });
  } else if (/^.[a-z]*$/.test(token)) {
    addWord(reading, token);
  } else {
    const segments = token.replace('(', '').split(/[.#]/);
    reading.name = segments.length > 1 || token.endsWith('(');
    for (const segment of segments) addSegment(reading, segment);
  }
  return reading;
}

function addSegment(reading: Reading, segment: string): void {
  lexicon ??= loadLexicon();
  const parts = lexicon.synonyms.has(stem(segment)) ? [segment] : (segment.match(PART) ?? []);
  if (parts.length > 1) {
    reading.wholes.push({ key: `#${parts.join('').toLowerCase()}`, weight: IDENTIFIER_WEIGHT });
    reading.share = Math.min(reading.share, parts.length ** -0.5);
    reading.name = true;
  }
  for (const part of parts) addWord(reading, part);
}

function addWord(reading: Reading, word: string): void {
  lexicon ??= loadLexicon();
  const root = stem(word);
  if (lexicon.filler.has(root) || (root.length < 2 && !/\d/.test(root))) return;
  // "Unimplemented" meets "not implemented".
  const key = lexicon.synonyms.get(root) ?? (/^un.{3,}ed$/i.test(word) ? root.slice(2) : root);
  reading.words.push({
    key: key.slice(0, STEM_LENGTH),
    root: key,
    weight: lexicon.common.has(key) ? COMMON_WEIGHT : 1,
  });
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
