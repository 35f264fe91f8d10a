// A model's regular expression. It runs only on masked text.
import { createContext, Script } from 'node:vm';
import { MASK } from '../../secrets/mask.ts';
import { SPELLED_BYTES } from '../../system/text.ts';
import { Refusal } from '../entries.ts';
import { BLOT, type Sieve, sieveOf } from './sieve.ts';

const LONGEST_PATTERN = 1000;
const TIME_LIMIT_MS = 1000;
/** A search for the masks themselves must look at every file. */
const NAMES_A_MASK = /\bmasked\b|\\\[mask/i;
const SPELLED = new RegExp(SPELLED_BYTES, 'g');
const MASKED_OR_SPELLED = new RegExp(`${MASK.source}|${SPELLED_BYTES.source}`, 'g');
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
  /** Git finds it in each line that is a hit. */
  sieve: string;
  ignoresCase: boolean;
  /** For each line, where the first match begins, or -1. */
  findIn(lines: string[], hasMasks: boolean): number[];
}

export function readPattern(given: string): Pattern {
  if (given.length > LONGEST_PATTERN) throw new Refusal(`A pattern has at most ${LONGEST_PATTERN} characters.`);
  const ignoresCase = given.startsWith('(?i)');
  const flags = ignoresCase ? 'i' : '';
  const source = given.replace(/^\(\?i\)/, '').replace(/\[:(\w+):\]/g, (all, name) => POSIX_CLASSES[name] ?? all);
  let regex: RegExp;
  let sieve: Sieve;
  try {
    regex = new RegExp(source, flags);
    sieve = sieveOf(NAMES_A_MASK.test(source) ? '' : source, flags);
  } catch (error) {
    const fault = (error as Error).message.replace(/^.*: /s, '');
    throw new Refusal(`That is no valid regular expression (${fault}). Put \\ before ( ) [ ] + * ? to match them.`);
  }

  // Only inside `vm` can a running expression be stopped.
  const script = new Script('work()');
  const scope = createContext({});
  function findIn(lines: string[], hasMasks: boolean): number[] {
    const notStored = hasMasks ? MASKED_OR_SPELLED : SPELLED;
    scope.work = () =>
      lines.map((line) => {
        const start = line.search(regex);
        // Any other line would be found, or not, by whether git happened to match what a mask covers.
        return start >= 0 && sieve.forBlotted.test(line.replace(notStored, BLOT)) ? start : -1;
      });
    try {
      return script.runInContext(scope, { timeout: TIME_LIMIT_MS });
    } catch {
      throw new Refusal('That pattern takes too long. Use a simpler one, without one repetition inside another.');
    }
  }
  return { sieve: sieve.forGit, ignoresCase, findIn };
}
