// What the matcher has to beat. Each takes two lists of findings, and gives the score of a pair by its indexes.
const words = (text) =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];
const wordPairs = (text) => words(text).flatMap((word, at, all) => (at > 0 ? [word, `${all[at - 1]} ${word}`] : word));
const letterRuns = (text) =>
  words(text).flatMap((word) => [...` ${word} `.matchAll(/(?=(.{4}))/g)].map((run) => run[1]));

function tfIdf(a, b, termsOf) {
  const texts = [...a, ...b].map(({ title }) => Map.groupBy(termsOf(title), (term) => term));
  const vectors = texts.map((terms) => {
    const weights = [...terms].map(([term, uses]) => {
      const users = texts.filter((other) => other.has(term)).length;
      return { term, weight: (1 + Math.log(uses.length)) * (1 + Math.log((1 + texts.length) / (1 + users))) };
    });
    const norm = Math.hypot(...weights.map(({ weight }) => weight));
    return new Map(weights.map(({ term, weight }) => [term, weight / norm]));
  });
  return (i, j) => [...vectors[i]].reduce((sum, [term, x]) => sum + x * (vectors[a.length + j].get(term) ?? 0), 0);
}

export const plainTfIdf = (a, b) => tfIdf(a, b, words);

/** The mean of three cosines, for the pairs that come near the best of both their findings. */
export function threeViews(a, b) {
  const views = [words, wordPairs, letterRuns].map((termsOf) => tfIdf(a, b, termsOf));
  const means = a.map((_, i) => b.map((_, j) => views.reduce((sum, view) => sum + view(i, j), 0) / views.length));
  return (i, j) => (means[i][j] >= 0.7 * Math.max(...means[i], ...means.map((row) => row[j])) ? means[i][j] : 0);
}
