// Scores the matcher on labelled findings: node tests/bench/matching.ts FILE.jsonl
// contributing/matching.md describes the format and the method.
import { readFileSync } from 'node:fs';
import { matchFindings, scorePairs, THRESHOLD } from '@adv-review/core/findings/match';
import { plainTfIdf, threeViews } from './matching-baselines.ts';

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

function pairsOf({ findings }, score) {
  const lists = Object.values(Object.groupBy(findings, (finding) => finding.reviewer));
  return lists.flatMap((a, index) =>
    lists.slice(index + 1).flatMap((b) => {
      const scoreAt = score(a.map(shown), b.map(shown));
      return a
        .flatMap((x, i) => b.map((y, j) => ({ label: labelOf(x, y, a, b), score: scoreAt(i, j) })))
        .filter((pair) => pair.label);
    }),
  );
}

function together(a, b) {
  const pairs = scorePairs(a, b);
  return (i, j) => pairs.find((pair) => pair.a === i && pair.b === j)?.score ?? 0;
}
const alone = (a, b) => (i, j) => scorePairs([a[i]], [b[j]])[0]?.score ?? 0;

function count(pairs, threshold) {
  const counts = { right: 0, wrong: 0, unsure: 0, same: 0 };
  for (const { label, score } of pairs) {
    if (label === 'same') counts.same++;
    if (score >= threshold) counts[{ same: 'right', different: 'wrong', unsure: 'unsure' }[label]]++;
  }
  return counts;
}

/** Pools the counts of several pull requests. */
function measure(counts) {
  const total = (key) => counts.reduce((sum, one) => sum + one[key], 0);
  const [right, wrong, unsure, same] = ['right', 'wrong', 'unsure', 'same'].map(total);
  return {
    precision: right / (right + wrong),
    recall: right / same,
    f1: (2 * right) / (right + wrong + same),
    strictF1: (2 * right) / (right + wrong + unsure + same),
  };
}

const THRESHOLDS = Array.from({ length: 160 }, (_, step) => (step + 1) / 200);
const AIMS = {
  'best F1': ({ f1 }) => f1,
  'precision 0.95': ({ precision, recall }) => (precision >= 0.95 ? recall : 0),
};

/** The counts of each pull request, at the threshold that serves the aim best in the other repositories. */
function leaveOut(scored, aim) {
  const thresholds = new Map();
  for (const repo of new Set(changes.map((change) => change.repo))) {
    const others = scored.filter((_, index) => changes[index].repo !== repo).flat();
    const values = THRESHOLDS.map((threshold) => aim(measure([count(others, threshold)])) || 0);
    thresholds.set(repo, THRESHOLDS[values.lastIndexOf(Math.max(...values))]);
  }
  return scored.map((pairs, index) => count(pairs, thresholds.get(changes[index].repo)));
}

/** The 95% interval of the gain in F1. Pairs in one pull request are correlated, so whole ones are drawn. */
function bootstrapGain(ours, theirs) {
  let seed = 1;
  const draw = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % ours.length;
  };
  const gains = Array.from({ length: 2_000 }, () => {
    const drawn = ours.map(draw);
    return measure(drawn.map((index) => ours[index])).f1 - measure(drawn.map((index) => theirs[index])).f1;
  }).sort((x, y) => x - y);
  return `${gains[50].toFixed(3)} to ${gains[1_949].toFixed(3)}`;
}

function rowOf(counts) {
  return Object.fromEntries(Object.entries(measure(counts)).map(([name, value]) => [name, +value.toFixed(3)]));
}

// First, while the code is cold.
const sample = changes.flatMap((change) => change.findings).map(shown);
const [left, right] = [0, 1].map((side) => sample.filter((_, index) => index % 2 === side).slice(0, 200));
const started = performance.now();
matchFindings(left, right);
console.log(`${left.length} against ${right.length}, cold: ${(performance.now() - started).toFixed(0)} ms`);

const scoreAll = (score) => changes.map((change) => pairsOf(change, score));
const scored = scoreAll(together);
const baselines = { 'plain TF-IDF': scoreAll(plainTfIdf), 'three TF-IDF views': scoreAll(threeViews) };

for (const [name, aim] of Object.entries(AIMS)) {
  const ours = leaveOut(scored, aim);
  const rows = { matcher: rowOf(ours) };
  for (const [baseline, pairs] of Object.entries(baselines)) {
    const theirs = leaveOut(pairs, aim);
    rows[baseline] = { ...rowOf(theirs), "matcher's gain in F1": bootstrapGain(ours, theirs) };
  }
  for (const [repo, own] of Map.groupBy(ours, (_, index) => changes[index].repo))
    rows[`matcher on ${repo}`] = rowOf(own);
  console.log(`Each repository left out in turn, with the threshold for ${name} on the others`);
  console.table(rows);
}

console.log('At the shipped thresholds');
console.table({
  matches: rowOf([count(scored.flat(), THRESHOLD.match)]),
  'with near misses': rowOf([count(scored.flat(), THRESHOLD.nearMiss)]),
  'one finding against one': rowOf([count(scoreAll(alone).flat(), THRESHOLD.match)]),
});
