import type { Source } from '@adv-review/adapters/types';
import type { Finding } from '../model/result.ts';

export type Tone = 'good' | 'caution' | 'bad' | 'neutral';

/** What a report says and in what order. The Markdown and terminal views only decide how it looks. */
export type Block =
  /** A `banner` must be the very first characters of the output. */
  | { kind: 'headline'; text: string; detail: string; tone: Tone; banner?: boolean }
  | { kind: 'heading' | 'sentence' | 'warning'; text: string }
  /** A model's own words. */
  | { kind: 'summary' | 'answer'; text: string }
  /** Our own Markdown. */
  | { kind: 'brief'; text: string }
  /** Commands or paths, each of which must survive being copied. */
  | { kind: 'literal'; lines: string[] }
  | { kind: 'code'; text: string; language: string }
  | { kind: 'facts'; rows: { label: string; text: string; path?: boolean }[] }
  | { kind: 'list'; items: { text: string; fix?: string }[] }
  | { kind: 'table'; rows: string[][] }
  | { kind: 'finding'; finding: Finding; compared: boolean }
  | { kind: 'sources'; sources: Source[] };

/** How a report's reader asks for more. That depends on the front end. */
export interface Hints {
  /** Where everything is that the report leaves out. */
  wholeResult: string;
  author: string;
  merge(run: string): string;
  split: string;
  /** Whether the report ends with commands to copy. */
  hasShell: boolean;
}

export const SHELL_HINTS: Hints = {
  wholeResult: '`--json`',
  author: '`--author`',
  merge: (run) => `\`adv-review cross-validate ${run} --same A=B\``,
  split: '`--distinct A=B`',
  hasShell: true,
};

export const sentence = (text: string): Block => ({ kind: 'sentence', text });
export const literal = (...lines: string[]): Block => ({ kind: 'literal', lines });
/** Git needs an `index` line only to apply a binary patch. */
export const patchBlock = (text: string): Block => ({
  kind: 'code',
  text: text.replace(/^index \w+\.\.\w+(?: 100\d{3})?\n(?=--- )/gm, ''),
  language: 'diff',
});
export const list = (items: { text: string; fix?: string }[]): Block[] =>
  items.length ? [{ kind: 'list', items }] : [];
export const section = (text: string, body: Block[]): Block[] =>
  body.length ? [{ kind: 'heading', text }, ...body] : [];
