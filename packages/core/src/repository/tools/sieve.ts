// Git sees the real text, so it is never given a model's pattern. It gets a sieve: a looser expression, in which only
// `.*` can pass over a masked value. A line that passes it with its masks blotted out passes it whatever they cover.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { NUL_SIGN } from '../../system/text.ts';

/** Stands for a mask, or for anything else that is not in the file as it is shown. */
export const BLOT = '\uFFFF';
/** Stands for `.*` while a sieve is being built. */
const ANY = '\0';
/** These are not stored as they are shown, or git could not be given them. */
const NOT_AS_STORED = /[\0\n\r⟦⟧␀\uD800-\uDFFF\uFFFF]/;
/** Git's matcher copies what is repeated, so that nested repetitions would fill its memory. */
const DEEPEST_REPETITION = 2;
const MOST_REPEATS = 20;
const ASCII = Array.from({ length: 127 }, (_, code) => String.fromCharCode(code + 1)).filter((each) => each !== '\n');

export interface Sieve {
  /** A POSIX extended expression. */
  forGit: string;
  forBlotted: RegExp;
}

/** Every match of the pattern is one of its sieve, but that `\s` covers only the spaces of ASCII. */
export function sieveOf(pattern: string, flags: string): Sieve {
  function either(alternatives: AST.Alternative[], depth: number, isTop = false): string {
    const each = alternatives.map(({ elements }) => {
      const parts = elements.map((element) => (isTop && anchorOf(element)) || loosen(element, depth));
      const joined = parts.join('').replace(/\0+/g, ANY);
      return isTop ? joined.replace(/^\0|\0$/g, '') : joined;
    });
    return each.some((one) => one === '' || one === ANY) ? ANY : each.join('|');
  }

  function loosen(element: AST.Element, depth: number): string {
    switch (element.type) {
      case 'Assertion':
        return '';
      case 'Character':
        return letterOf(String.fromCharCode(element.value), flags);
      case 'CharacterClass':
      case 'CharacterSet':
        return classOf(element.raw, flags);
      case 'Group':
      case 'CapturingGroup': {
        const inner = either(element.alternatives, depth);
        return inner === ANY ? ANY : `(${inner})`;
      }
      case 'Quantifier':
        return depth < DEEPEST_REPETITION ? repeated(loosen(element.element, depth + 1), element) : ANY;
      default:
        return ANY;
    }
  }

  // A group that sets flags of its own would make the sieve wrong, and this edition has none.
  const sieve = either(new RegExpParser({ ecmaVersion: 2024 }).parsePattern(pattern).alternatives, 0, true);
  if (sieve === ANY) return { forGit: '^', forBlotted: /^/ };
  // To git, `.` is anything but NUL.
  return {
    forGit: sieve.replaceAll(ANY, '.*'),
    forBlotted: new RegExp(sieve.replaceAll(ANY, `[^${NUL_SIGN}]*?`), flags),
  };
}

/** The stored line may have a BOM, and a CR. */
const anchorOf = ({ raw }: AST.Element) => (raw === '^' ? '^(\uFEFF)?' : raw === '$' ? '\r?$' : '');

function letterOf(letter: string, flags: string): string {
  // Git knows the cases of ASCII only.
  const hasOtherCase = flags === 'i' && letter > '\x7f' && letter.toLowerCase() !== letter.toUpperCase();
  if (hasOtherCase || NOT_AS_STORED.test(letter)) return ANY;
  return letter.replace(/[\\^$.*+?()[{|]/, '\\$&');
}

/** Spelled out, in the syntax that git and JavaScript share. */
function classOf(source: string, flags: string): string {
  const regex = new RegExp(source, flags);
  const members = ASCII.filter((letter) => regex.test(letter)).join('');
  const isWide = regex.test(BLOT) || /[^ -~]|\\[uxSWD0-9]/.test(source);
  if (isWide || !members || /[[\]\\^]/.test(members)) return ANY;
  return `[${members.replace('-', '')}${members.includes('-') ? '-' : ''}]`;
}

function repeated(inner: string, { element, min, max }: AST.Quantifier): string {
  if (inner === '') return '';
  if (inner.includes(ANY)) return ANY;
  const isGroup = inner.startsWith('(');
  // To git, a letter past ASCII is several.
  const atom = element.type === 'Character' && element.value > 0x7f ? `(${inner})` : inner;
  if (min === 0) return atom + (max <= 1 ? '?' : '*');
  return atom + (min === 1 || isGroup ? '+' : `{${Math.min(min, MOST_REPEATS)},}`);
}
