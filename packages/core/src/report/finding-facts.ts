import type { Finding, Result } from '../model/result.ts';
import { clean, oneLine } from '../system/controls.ts';
import { codeSpan } from './escape.ts';

const EVIDENCE: Record<Finding['evidence'], string> = {
  verified: '',
  relocated: 'line corrected',
  unverified: 'cited text not found',
};

const LAST_LINES = 12;

export interface FrameLine {
  /** Padded to the widest. Empty for a quote, whose place is not known. */
  number: string;
  cited: boolean;
  text: string;
}

export const locationOf = ({ file, line }: Pick<Finding, 'file' | 'line'>): string | undefined =>
  file ? `${file}${line ? `:${line}` : ''}` : line ? `line ${line}` : undefined;

/** Whether the findings of several reviewers, or of a reviewer and the host, were set side by side. */
export const wereCompared = ({ panel, nearMisses, findings }: Result): boolean =>
  Boolean(panel || nearMisses) || findings.some(({ origin }) => origin === 'host-only' || origin === 'cross-validated');

/** That only the partner found it is no news where nobody else looked. */
export const tagOf = ({ origin }: Finding, compared: boolean): string | undefined =>
  compared || origin !== 'external-only' ? `[${origin}]` : undefined;

/** How far to believe it, and who says so. */
export function standing({ evidence, quote, confidence, state, reviewers, proof }: Finding): string[] {
  const basis = evidence === 'unverified' && !quote.trim() ? 'nothing quoted' : EVIDENCE[evidence];
  const tested = proof && { reproduced: 'reproduced', refuted: 'disputed', unproven: 'unproven' }[proof.outcome];
  const belief = tested === 'reproduced' ? [tested] : [tested, basis, `${confidence} confidence`];
  return [...belief, state, reviewers.join(' + ')].flatMap((part) => part || []);
}

/** What came of trying to prove it. `transcript` is the test's command and the end of its output. */
export function proofOf({ proof }: Finding): { row: [label: string, text: string]; transcript?: string } | undefined {
  if (!proof) return undefined;
  const { outcome, by, reason, command, output, regression } = proof;
  if (outcome === 'unproven') return { row: ['Unproven', reason] };
  const end = clean(output).trimEnd().split('\n').slice(-LAST_LINES).join('\n');
  const transcript = command ? `$ ${clean(command)}\n${end}`.trimEnd() : undefined;
  if (outcome === 'refuted') return { row: [`Disputed by ${by}`, reason], transcript };
  const passes = regression ? 'without the change' : 'with a fix';
  return { row: ['Reproduced', `a test by ${by} fails on this code, and passes ${passes}.`], transcript };
}

/** The same in a few words, for a list of all the tests. */
export function testOutcome({ proof, state }: Finding): string | undefined {
  if (!proof) return undefined;
  const test = proof.command && codeSpan(oneLine(proof.command));
  if (proof.outcome === 'unproven') return 'no test showed it';
  if (proof.outcome === 'refuted') return test ? `${test} passes, which speaks against it` : 'disputed without a test';
  return state === 'fixed' ? `${test} failed before, and passes now` : `${test} fails`;
}

/** What follows the problem, by label. */
export function details(finding: Finding): [label: string, text: string][] {
  const others = (finding.merged ?? []).filter(({ id }) => id !== finding.id);
  const rows: [string, string][] = [
    ['Impact', finding.impact],
    ['Fix', finding.recommendation],
    ['Merged with', others.map(({ id, title }) => `${codeSpan(id)} ${title}`).join('; ')],
  ];
  return rows.filter(([, text]) => text.trim());
}

/** Why a finding no longer counts. */
export function settlement(finding: Finding): [label: string, text: string] {
  const { state, reason, proof } = finding;
  if (state === 'fixed' && proof?.outcome === 'reproduced') return ['Fixed', `${testOutcome(finding)}.`];
  if (state === 'inherited') return ['Inherited', 'its code was there before this change, so it does not block'];
  return [
    state === 'fixed' ? 'Fixed' : state === 'withdrawn' ? 'Withdrawn' : 'Dismissed',
    reason || 'no reason was given',
  ];
}

/** The cited lines with their neighbours, or else the reviewer's quote, less the indentation that all share. */
export function frameLines({ frame, line, quote }: Finding): FrameLine[] {
  const quoted = quote.trim() ? clean(quote).trimEnd().split('\n') : [];
  const lines = (frame?.lines ?? quoted).map((text) => clean(text).replaceAll('\n', ' ').trimEnd());
  const indents = lines.filter(Boolean).map((text) => /^[ \t]*/.exec(text)?.[0] ?? '');
  const shared = indents.reduce((a, b) => (b.startsWith(a) ? a : a.startsWith(b) ? b : ''), indents[0] ?? '');
  return lines.map((text, index) => ({
    number: frame ? String(frame.start + index).padStart(String(frame.start + lines.length - 1).length) : '',
    cited: !!frame && frame.start + index === line,
    text: text.slice(shared.length),
  }));
}
