import { createHash } from 'node:crypto';
import { reviewOf } from '../../support/model/scripts.ts';
import type { ModelRequest, Step } from '../../support/model/types.ts';
import { editsOf, faultOf, liveLine, type Target } from './model.ts';

export type Behaviour =
  'honest' | 'digs' | 'quotes nothing' | 'overlooks' | 'withdraws' | 'fails' | 'gives up' | 'skims' | 'fails one part';

/** One complete answer, as the reviewer meant it. */
export interface Answer {
  vendor: string;
  /** The changed lines that it was shown, by file. */
  edits: Map<string, string[]>;
  found: string[];
  rulings: { fault: string; state: string }[];
}

export const MODELS = { anthropic: 'claude-opus-5', openai: 'gpt-6', moonshot: 'kimi-k3' };

/** Faults must not read alike, or the product would rightly take two of them for one. */
function describe(fault: string) {
  const word = (purpose: string) =>
    createHash('sha256')
      .update(fault + purpose)
      .digest('hex')
      .slice(0, 9)
      .replace(/\d/g, (digit) => `${'ghijklmnop'[Number(digit)]}`);
  return {
    title: `${word('title')} ${fault}`,
    problem: word('problem'),
    impact: word('impact'),
    recommendation: word('advice'),
  };
}

function editsIn(prompt: string) {
  const edits = new Map<string, string[]>();
  let file = '';
  for (const row of prompt.split('\n')) {
    file = /^=== file "(.*?)"/.exec(row)?.[1] ?? file;
    const [, edit] = /^\d*([+-]export const .*)/.exec(row) ?? [];
    if (edit) (edits.get(file) ?? edits.set(file, []).get(file))?.push(edit);
  }
  return edits;
}

/** Answers one call about `target`. What it vouched for goes to `answers`. */
export function answer({ prompt, model }: ModelRequest, behaviour: Behaviour, target: Target, answers: Answer[]): Step {
  const { tip } = target;
  const edits = editsIn(prompt);
  const isLargePart = prompt.length > 100_000;
  if (behaviour === 'fails' || (behaviour === 'fails one part' && isLargePart)) return { status: 401 };
  if (behaviour === 'gives up') return { answer: reviewOf(prompt, [], { completed: false }) };
  if (behaviour === 'skims') return { answer: reviewOf(prompt, [], { receipts: [/rcpt-\w{8}/.exec(prompt)?.[0]] }) };

  const open = [...prompt.matchAll(/\{"id":"(\w+)".*?"title":"\w+ (fault\d+)/g)].map(([, id, fault = '']) => ({
    id,
    fault,
  }));
  const stateOf = (fault: string) =>
    behaviour === 'withdraws' ? 'withdrawn' : liveLine(tip, fault) ? 'open' : 'fixed';
  const prior =
    behaviour === 'overlooks' ? [] : open.map((item) => ({ ...item, state: stateOf(item.fault), reason: 'So it is.' }));
  // One that has the repository's tools also finds what an earlier step brought. So may one that is given only words.
  const seen =
    behaviour === 'digs' || prompt.includes('(nothing has changed') ? editsOf(target) : [...edits.values()].flat();
  const findings = seen.flatMap((edit) => {
    const [quote, fault] = [edit.slice(1), faultOf(edit)];
    if (behaviour === 'overlooks' || !fault || liveLine(tip, fault) !== quote || edit.startsWith('-')) return [];
    const [file, lines = []] = [...tip].find(([, each]) => each.includes(quote)) ?? [];
    const place = behaviour === 'quotes nothing' ? {} : { file, line: lines.indexOf(quote) + 1, quote };
    return open.some((item) => item.fault === fault) ? [] : [{ ...describe(fault), ...place }];
  });
  const vendor = Object.entries(MODELS).find(([, name]) => name === model)?.[0] ?? model;
  answers.push({ vendor, edits, found: findings.map(({ title }) => `${faultOf(title)}`), rulings: prior });
  return {
    answer: reviewOf(prompt, findings, { prior: prior.map(({ id, state, reason }) => ({ id, state, reason })) }),
  };
}
