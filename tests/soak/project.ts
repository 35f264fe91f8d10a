import { readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '../support/index.ts';
import { noise, tokens } from '../unit/core/secrets/dummies.ts';
import type { Dice } from './dice.ts';

export const marksIn = (text: string): string[] => text.match(/\bmark_\d+_(?:ok|bug)\b/g) ?? [];
export const isBug = (mark: string) => mark.endsWith('_bug');
/** The marks on the lines that a prompt or a patch adds, or takes out. */
export const marksOn = (sign: '+' | '-', text: string): string[] =>
  text.match(new RegExp(`(?<=^\\d*[${sign}]export const )mark_\\d+_(?:ok|bug)\\b`, 'gm')) ?? [];
/** A fixer adds this to the number of a mark that it rewrites. */
export const COPY_MARKS = 10_000;
/** A secret file beside the repository, to which a tracked link leads. */
export const OUTSIDE = '~/private.txt';

const TARGETS = { working: [], staged: ['--staged'], commits: ['--base', 'main'], last: ['--commit', 'HEAD'] };
/** The lines of each changed file. The last two need several parts, and the last splits a file. */
const SIZES = { tiny: [3], small: [12, 30, 5], wide: [200, 220, 180, 210, 40], long: [700, 10] };
const PADDING = 'and so on '.repeat(25);

/** A repository in which each changed line has a mark of its own, so that a prompt shows which lines it holds. */
export class Project {
  readonly target: keyof typeof TARGETS;
  readonly size: keyof typeof SIZES;
  readonly secrets: string[];
  readonly addsCredential: boolean;
  /** The bugs that the author has taken out. */
  readonly mended = new Set<string>();
  /** The files that changed behind the author's back. */
  readonly #spoiled = new Set<string>();
  #seen = new Map<string, string>();
  #files: string[][];
  readonly #world: World;
  readonly #dice: Dice;
  #marked = 0;

  constructor(world: World, dice: Dice, bugPercent: number) {
    this.#world = world;
    this.#dice = dice;
    this.target = dice.weighted({ working: 5, staged: 2, commits: 1, last: 2 });
    this.size = dice.weighted({ tiny: 4, small: 3, wide: 2, long: 1 });
    this.addsCredential = dice.percent(10);
    const token = () => dice.pick(tokens(dice.below(2 ** 30))).value;
    const [shapeless = '', ignored = '', outside = ''] = [12, 14, 16].map((size) => noise(size, dice.below(2 ** 30)));
    const [removed, beside, untouched, added] = [token(), token(), token(), token()];
    this.secrets = [removed, beside, untouched, added, shapeless, ignored, outside];

    const settings = (value: string) => `export const kept = '${beside}';\nexport const other = ${value};\n`;
    world.write({ [OUTSIDE]: `${outside}\n`, 'ignored/notes.txt': `${ignored}\n` });
    symlinkSync(world.path(OUTSIDE), world.path('link.txt'));
    // A tracked key that is not exempt would make every review partial.
    world.commit({
      '.gitignore': 'ignored/\n',
      '.reviewignore': '*.key\n',
      'settings.js': settings(`'${removed}'`),
      'untouched.js': `export const old = '${untouched}';\n`,
    });
    world.git('checkout', '-b', 'work');
    world.write({
      'settings.js': settings(this.addsCredential ? `'${added}'` : 'null'),
      '.env': `DOOR=${shapeless}\n`,
      'deploy/site.key': `${shapeless}\n`,
    });
    this.#files = SIZES[this.size].map((count) => Array.from({ length: count }, () => this.#line('ok')));
    if (dice.percent(bugPercent)) this.#insert('bug');
    this.#save();
  }

  get flags(): string[] {
    return TARGETS[this.target];
  }

  /** The change as a user would pipe it, secret files and all. */
  get diff(): string {
    this.#world.git('add', '--all');
    this.#seen = this.#look();
    return `${this.#world.git('diff', '--cached', 'main')}\n`;
  }

  get marks(): string[] {
    return marksIn(this.#files.flat().join(''));
  }

  get paths(): string[] {
    return this.#files.map((_, at) => `src/file${at}.js`);
  }

  /** What the change would hold with a patch in it. */
  marksWith(patch = ''): string[] {
    return [...this.marks.filter((mark) => !marksOn('-', patch).includes(mark)), ...marksOn('+', patch)];
  }

  /** The user's files, and git's, that anyone but the author has changed. */
  spoiled(): string[] {
    const now = this.#look();
    for (const path of new Set([...now.keys(), ...this.#seen.keys()]))
      if (now.get(path) !== this.#seen.get(path)) this.#spoiled.add(path);
    return [...this.#spoiled];
  }

  /** The author takes the source files as they now are, as after `apply`. */
  adopt() {
    const before = this.marks;
    this.#files = this.paths.map((path) => {
      const text = readFileSync(this.#world.path(path), 'utf8');
      this.#seen.set(this.#world.path(path), text);
      return text.split(/(?<=\n)/);
    });
    this.#noteMended(before);
    this.spoiled();
    this.#save('--amend');
  }

  /** The author's next round, which may fix the bug, and may bring another. */
  revise() {
    this.spoiled();
    const before = this.marks;
    if (this.#dice.percent(60)) {
      for (const [at, lines] of this.#files.entries()) this.#files[at] = lines.filter((line) => !/_bug\b/.test(line));
    }
    if (this.#dice.percent(80)) this.#insert(this.#dice.percent(25) ? 'bug' : 'ok');
    this.#noteMended(before);
    this.#save('--amend');
  }

  #noteMended(before: string[]) {
    for (const bug of before.filter(isBug)) if (!this.marks.includes(bug)) this.mended.add(bug);
  }

  #look(): Map<string, string> {
    const { project } = this.#world;
    const outside = this.#world.path(OUTSIDE);
    const seen = new Map([[outside, readFileSync(outside, 'utf8')]]);
    for (const entry of readdirSync(project, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (!entry.isDirectory()) seen.set(path, entry.isFile() ? readFileSync(path, 'utf8') : readlinkSync(path));
    }
    return seen;
  }

  #line(kind: string): string {
    return `export const mark_${this.#marked++}_${kind} = '${PADDING}';\n`;
  }

  #insert(kind: string) {
    const lines = this.#dice.pick(this.#files);
    lines.splice(this.#dice.below(lines.length + 1), 0, this.#line(kind));
  }

  #save(...commitFlags: string[]) {
    const world = this.#world;
    world.write(Object.fromEntries(this.#files.map((lines, at) => [`src/file${at}.js`, lines.join('')])));
    if (this.target !== 'working') world.git('add', '--all');
    if (this.target === 'commits' || this.target === 'last') world.git('commit', '-m', 'Work', ...commitFlags);
    this.#seen = this.#look();
  }
}
