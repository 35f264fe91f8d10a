// Scores the matcher on labelled findings: node tests/bench/matching.ts FILE.jsonl
// references/matching.md describes the format and the method.
import { readFileSync } from 'node:fs';
import { matchFindings, scorePairs, THRESHOLD } from '@adv-review/core/findings/match';

const path = process.argv[2];
if (!path) {
  console.error('Usage: node tests/bench/matching.ts FILE.jsonl');
  process.exit(1);
}
const changes = readFileSync(path, 'utf8')
  .split('\n')
  .filter((line) => line.trim())
  .map((line) => JSON.parse(line));

const shown = ({ text, file, line }) => ({ title: text, file, line });
const issuesOf = (finding) => (finding.issue ? [finding.issue, ...(finding.also ?? [])] : []);
const share = (x, y) => issuesOf(x).some((issue) => issuesOf(y).includes(issue));

/** The labels keep one finding per issue and reviewer, so a second one may be a true duplicate: it is `unsure`. */
function labelOf(x, y, a, b) {
  if (x.issue && y.issue) return share(x, y) ? 'same' : 'different';
  if (!x.issue && !y.issue) return undefined;
  const [labelled, others] = x.issue ? [x, b] : [y, a];
  return others.some((other) => share(labelled, other)) ? 'unsure' : 'different';
}

function pairsOf({ change, repo, findings }, score) {
  const lists = Object.values(Object.groupBy(findings, (finding) => finding.reviewer));
  return lists.flatMap((a, index) =>
    lists.slice(index + 1).flatMap((b) => {
      const scoreAt = score(a.map(shown), b.map(shown));
      return a
        .flatMap((x, i) => b.map((y, j) => ({ change, repo, label: labelOf(x, y, a, b), score: scoreAt(i, j) })))
        .filter((pair) => pair.label);
    }),
  );
}

function together(a, b) {
  const pairs = scorePairs(a, b);
  return (i, j) => pairs.find((pair) => pair.a === i && pair.b === j)?.score ?? 0;
}
const alone = (a, b) => (i, j) => scorePairs([a[i]], [b[j]])[0]?.score ?? 0;

function measure(pairs, isMatch) {
  const count = (label) => pairs.filter((pair) => pair.label === label && isMatch(pair)).length;
  const [right, wrong, unsure] = [count('same'), count('different'), count('unsure')];
  const same = pairs.filter((pair) => pair.label === 'same').length;
  return {
    precision: right / (right + wrong),
    recall: right / same,
    f1: (2 * right) / (right + wrong + same),
    strictF1: (2 * right) / (right + wrong + unsure + same),
  };
}

const atLeast = (threshold) => (pair) => pair.score >= threshold;

/** Judges each group at the lowest threshold that gives the other groups a precision of 0.96. */
function crossValidate(pairs, key) {
  const candidates = Array.from({ length: 60 }, (_, step) => THRESHOLD.nearMiss + step * 0.005);
  const thresholds = new Map();
  for (const group of new Set(pairs.map((pair) => pair[key]))) {
    const others = pairs.filter((pair) => pair[key] !== group);
    thresholds.set(group, candidates.find((value) => measure(others, atLeast(value)).precision >= 0.96) ?? 1);
  }
  return measure(pairs, (pair) => pair.score >= thresholds.get(pair[key]));
}

// First, while the code is cold.
const sample = changes.flatMap((change) => change.findings).map(shown);
const [left, right] = [0, 1].map((side) => sample.filter((_, index) => index % 2 === side).slice(0, 200));
const started = performance.now();
matchFindings(left, right);
console.log(`${left.length} against ${right.length}, cold: ${(performance.now() - started).toFixed(0)} ms`);

const pairs = changes.flatMap((change) => pairsOf(change, together));
const matched = atLeast(THRESHOLD.match);
const rows = {
  'as shipped': measure(pairs, matched),
  'with near misses': measure(pairs, atLeast(THRESHOLD.nearMiss)),
  'one finding against one': measure(
    changes.flatMap((change) => pairsOf(change, alone)),
    matched,
  ),
  'threshold from other PRs': crossValidate(pairs, 'change'),
  'threshold from other repositories': crossValidate(pairs, 'repo'),
};
for (const [repo, own] of Map.groupBy(pairs, (pair) => pair.repo)) rows[repo] = measure(own, matched);
const rounded = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, +value.toFixed(3)]));
console.table(Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, rounded(row)])));
