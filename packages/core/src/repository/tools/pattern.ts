// A model's regular expression. It runs only on masked text. Git, which sees the real text, gets plain words from it.
import { createContext, Script } from 'node:vm';
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { Refusal } from '../entries.ts';

const LONGEST_PATTERN = 1000;
const TIME_LIMIT_MS = 1000;
/** These are not in a file as they are shown, or git could not be given them. */
const NOT_AS_STORED = /[\0\n\r⟦⟧␀\uD800-\uDFFF]/;
/** A search for masks themselves. */
const PART_OF_A_MASK = /\bmasked\b|\[m(ask|as|a)?$/i;
const POSIX_CLASSES: Record<string, string> = {
  alnum: 'A-Za-z\\d',
  alpha: 'A-Za-z',
  blank: ' \\t',
  digit: '\\d',
  lower: 'a-z',
  space: '\\s',
  upper: 'A-Z',
  xdigit: 'A-Fa-f\\d',
};

export interface Pattern {
  /** Every match holds one of these. There are none when no such words can be named. */
  words: string[];
  ignoresCase: boolean;
  hasWord(text: string): boolean;
  /** For each line, where the first match begins, or -1. */
  findIn(lines: string[]): number[];
}

export function readPattern(given: string): Pattern {
  if (given.length > LONGEST_PATTERN) throw new Refusal(`A pattern has at most ${LONGEST_PATTERN} characters.`);
  const ignoresCase = given.startsWith('(?i)');
  const flags = ignoresCase ? 'i' : '';
  const source = given.replace(/^\(\?i\)/, '').replace(/\[:(\w+):\]/g, (all, name) => POSIX_CLASSES[name] ?? all);
  let regex: RegExp;
  let words: string[];
  try {
    regex = new RegExp(source, flags);
    // A group that sets flags of its own would make the words wrong, and this edition has none.
    words = wordsOfAny(new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source).alternatives, ignoresCase);
  } catch (error) {
    const fault = (error as Error).message.replace(/^.*: /s, '');
    throw new Refusal(`That is no valid regular expression (${fault}). Put \\ before ( ) [ ] + * ? to match them.`);
  }
  const anyWord = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), flags);

  // Only inside `vm` can a running expression be stopped.
  const script = new Script('work()');
  const scope = createContext({});
  function findIn(lines: string[]): number[] {
    scope.work = () => lines.map((line) => line.search(regex));
    try {
      return script.runInContext(scope, { timeout: TIME_LIMIT_MS });
    } catch {
      throw new Refusal('That pattern takes too long. Use a simpler one, without one repetition inside another.');
    }
  }
  return { words, ignoresCase, hasWord: (text) => anyWord.test(text), findIn };
}

function wordsOfAny(alternatives: AST.Alternative[], ignoresCase: boolean): string[] {
  const each = alternatives.map(({ elements }) => wordsOfAll(elements, ignoresCase));
  return each.some((words) => words.length === 0) ? [] : [...new Set(each.flat())];
}

/** Of the choices that a sequence leaves, the one whose shortest word is longest rules out the most. */
function wordsOfAll(elements: AST.Element[], ignoresCase: boolean): string[] {
  const choices: string[][] = [];
  let word = '';
  for (const element of [...elements, undefined]) {
    const letter = element?.type === 'Character' ? String.fromCharCode(element.value) : '';
    // Git knows the cases of ASCII only.
    const hasOtherCase = ignoresCase && letter > '\x7f' && letter.toLowerCase() !== letter.toUpperCase();
    if (letter && !NOT_AS_STORED.test(letter) && !hasOtherCase) {
      word += letter;
      continue;
    }
    if (word && !PART_OF_A_MASK.test(word)) choices.push([word]);
    word = '';
    if (element?.type === 'Group' || element?.type === 'CapturingGroup')
      choices.push(wordsOfAny(element.alternatives, ignoresCase));
    if (element?.type === 'Quantifier' && element.min > 0) choices.push(wordsOfAll([element.element], ignoresCase));
  }
  const shortest = (words: string[]) => Math.min(...words.map(({ length }) => length));
  return choices.filter((words) => words.length > 0).sort((a, b) => shortest(b) - shortest(a))[0] ?? [];
}
