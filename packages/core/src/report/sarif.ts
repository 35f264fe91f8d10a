import { createHash } from 'node:crypto';
import { counts } from '../findings/verdict.ts';
import type { Finding, Result, Severity } from '../model/result.ts';
import { isSealed } from '../model/result.ts';
import { clean, oneLine } from '../system/controls.ts';
import { failures, SEVERITIES, warnings, wasAnswered } from './facts.ts';
import { details, proofOf, standing, wereCompared } from './finding-facts.ts';
import { renderFinding } from './markdown.ts';
import { headline } from './outline.ts';

const LEVELS: Record<Severity, string> = { P0: 'error', P1: 'error', P2: 'warning', P3: 'note' };

export function renderSarif(result: Result): string {
  const complete = ['review', 'check'].includes(result.kind) && result.status === 'reviewed' && !isSealed(result);
  // GitHub ignores `suppressions`, and would open an alert for a dismissed finding.
  const findings = isSealed(result) ? [] : result.findings.filter(counts);
  const results = fingerprinted(findings).map(({ finding, fingerprint }) => sarifResult(finding, result, fingerprint));
  const run = {
    tool: { driver: { name: 'adv-review', rules: rules() } },
    // GitHub records an unsuccessful execution as an error, instead of closing the alerts that it lacks.
    invocations: [{ executionSuccessful: complete, toolExecutionNotifications: notifications(result, complete) }],
    results,
    properties: {
      id: result.id,
      status: result.status,
      verdict: isSealed(result) ? null : result.verdict,
      independent: result.independent,
    },
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

/** A title is reworded on every run and a line moves, while the cited code stays. */
export function fingerprinted(findings: Finding[]): { finding: Finding; fingerprint: string }[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const identity = JSON.stringify([finding.file, oneLine(finding.quote || finding.title)]);
    const hash = createHash('sha256').update(identity).digest('hex').slice(0, 16);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return { finding, fingerprint: `${hash}:${seen.get(hash)}` };
  });
}

const rules = () =>
  (Object.keys(SEVERITIES) as Severity[]).map((id) => ({
    id,
    shortDescription: { text: `${id}: ${SEVERITIES[id]}` },
    fullDescription: { text: `${SEVERITIES[id]}.` },
    help: { text: 'A finding of adv-review. Its message says what fails, the impact and the change to make.' },
    defaultConfiguration: { level: LEVELS[id] },
  }));

function sarifResult(finding: Finding, result: Result, fingerprint: string) {
  const file = finding.file && insideTree(finding.file) ? finding.file : undefined;
  // GitHub refuses a whole upload for one result without a location.
  const path = file ?? result.coverage.reviewed.find(insideTree) ?? '.';
  const text = [
    finding.title,
    finding.problem,
    ...details(finding).map((row) => row.join(': ')),
    proofOf(finding)?.row.join(': '),
    proofOf(finding)?.transcript,
    standing(finding).join(' · '),
    !file && (finding.file ? `It cites ${finding.file}.` : 'It cites no file.'),
  ];
  const { id, origin, evidence, confidence, reviewers, state } = finding;
  return {
    ruleId: finding.severity,
    level: LEVELS[finding.severity],
    message: {
      ...message(text.filter(Boolean).join('\n\n')),
      markdown: braces(renderFinding(finding, { compared: wereCompared(result) })),
    },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(path), uriBaseId: '%SRCROOT%' },
          region: { startLine: Math.max(Math.trunc((file && finding.line) || 1), 1) },
        },
      },
    ],
    // The only fingerprint that GitHub reads.
    partialFingerprints: { primaryLocationLineHash: fingerprint },
    properties: { id, origin, evidence, confidence, reviewers, state, proof: finding.proof?.outcome },
  };
}

function notifications(result: Result, complete: boolean) {
  const at = (level: string) => (text: string) => ({ level, message: message(text) });
  const { text, detail } = headline(result);
  const errors = complete ? [] : [`${text}: ${detail}`, ...(result.error ? [result.error] : [])];
  const failed = failures(result).map(({ text, fix }) => (fix ? `${text}\nFix: ${fix}` : text));
  const skipped = result.coverage.skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`);
  return [
    ...errors.map(at('error')),
    ...[...(wasAnswered(result) ? warnings(result) : []), ...failed].map(at('warning')),
    ...[...result.notes, ...skipped].map(at('note')),
  ];
}

export const insideTree = (path: string): boolean => !/^(?:[/\\]|[a-z]:[/\\])|(?:^|\/)\.\.(?:\/|$)/i.test(path);

/** Through a buffer, since `encodeURIComponent` throws on half a surrogate pair. */
const uriOf = (path: string): string => Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');

/** Single braces mark a placeholder (SARIF 3.11.5). */
const braces = (text: string): string => text.replace(/[{}]/g, '$&$&');

/** Even plain text may hold a link, as `[text](target)` (SARIF 3.11.6). */
function message(raw: string): { text: string } {
  const text = braces(clean(raw));
  return { text: text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text };
}
