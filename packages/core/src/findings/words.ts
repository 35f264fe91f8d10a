/** A stemmed word, or a pair of characters in a script without spaces. */
export interface Word {
  stem: string;
  weight: number;
  /** It is part of something written like a name in code. */
  name: boolean;
}

/** Grammar and negation alone. contributing/matching.md says why there are no lists of reviewers' own words. */
const STOP_WORDS = new Set(
  `a about above after again against all also although am an and another any are as at be because been before being
  below between both but by can cannot could did do does doing during each either else even for from had has have having
  he her here his how however if in into is it its itself just may might missing more most much must never no nor not of
  off on once only onto or other our out over own same shall she should since so some still such than that the their
  them then there therefore these they this those though through thus to too under unless until up upon us very via was
  we were what when where whereas whether which while who whose why will with within without would yet you your
  al como con del el en es esta la las lo los para pero por puede que se si sin su un una
  au avec ce dans de des du est et il le les ne par pas peut pour qui sont sur une
  auf aus bei das dass dem den der ein eine für im ist kann mit nicht oder und von wenn werden wird zu
  ao com da em na não os pode um uma che di non può
  без для если из или как может на не но от по при что это`.split(/\s+/),
);

/** Cutting words short is a stemmer of sorts for every language that inflects at the end. */
const STEM_LENGTH = 6;

/** Scripts that do not part words with spaces: Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul with its particles. */
const UNSPACED = '\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af';
/** The alphabets from Latin to Sinhala, then Georgian, Ethiopic and more Latin and Greek. */
const LETTER = '\\w\u00c0-\u0dff\u10a0-\u10ff\u1200-\u137f\u1e00-\u1fff';
const TOKEN = new RegExp(`[${LETTER}]+(?:[.#][a-zA-Z_]\\w*)*\\(?|[${UNSPACED}]+`, 'g');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const IS_HIRAGANA = /^[\u3041-\u309f]+$/;
const PART = /[A-Z]+(?![^A-Z\d_])|[A-Z]?[^A-Z\d_]+|\d+/g;

export function splitTokens(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .replace(/n['’]t\b/g, '')
      .match(TOKEN) ?? []
  );
}

export function splitWords(token: string): Word[] {
  if (IS_UNSPACED.test(token)) {
    const pairs = Array.from({ length: Math.max(1, token.length - 1) }, (_, at) => token.slice(at, at + 2));
    // Hiragana alone is mostly grammar.
    return pairs.filter((pair) => !IS_HIRAGANA.test(pair)).map((stem) => ({ stem, weight: 1, name: false }));
  }
  const words: Word[] = [];
  for (const segment of token.replace('(', '').split(/[.#]/)) {
    const parts = segment.match(PART) ?? [];
    const name = segment !== token || parts.length > 1;
    // However long, an identifier counts as one word, or it would outweigh the sentence around it.
    const weight = parts.length ** -0.5;
    for (const part of parts) {
      const word = part.toLowerCase();
      if (!STOP_WORDS.has(word) && (word.length > 1 || /\d/.test(word)))
        words.push({ stem: stemOf(word), weight, name });
    }
  }
  return words;
}

function stemOf(word: string): string {
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<=..[^sui])s$/, '')
    .replace(/(?<=...)(?:ing|ed|e)$/, '')
    .slice(0, STEM_LENGTH);
}
