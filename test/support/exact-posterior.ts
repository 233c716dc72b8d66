import gammaln from '@stdlib/math-base-special-gammaln';
import { corpusFromTokens, fitLda } from '../../src/index.ts';

/** Six tokens and two topics: 64 assignments, few enough to enumerate. */
export const TINY = { documents: [[0, 0, 1], [1, 2], [2]], words: 3, alpha: 0.4, eta: 0.3 };

/** log p(words, z) of the collapsed model, for a topic z[t] of each token. */
export function logJoint(z, { documents, words, alpha, eta } = TINY) {
  const dirichletMultinomial = (counts, prior) =>
    counts.reduce((total, n) => total + gammaln(n + prior) - gammaln(prior), 0) +
    gammaln(counts.length * prior) -
    gammaln(counts.length * prior + counts.reduce((a, b) => a + b));
  const [byDocument, byTopic] = [documents.map(() => [0, 0]), [0, 1].map(() => Array(words).fill(0))];
  let t = 0;
  documents.forEach((tokens, d) => tokens.forEach((w) => (byDocument[d][z[t]]++, byTopic[z[t++]][w]++)));
  const parts = [
    ...byDocument.map((n) => dirichletMultinomial(n, alpha)),
    ...byTopic.map((n) => dirichletMultinomial(n, eta)),
  ];
  return parts.reduce((a, b) => a + b);
}

/** The total variation between the exact posterior and samples, each known by its joint log-probability. */
export function distanceFromPosterior(samples, model = TINY) {
  const classes = [];
  const classOf = (value) => classes.find((candidate) => Math.abs(candidate.value - value) < 1e-3);
  for (let state = 0; state < 64; state++) {
    const value = logJoint(
      [0, 1, 2, 3, 4, 5].map((t) => (state >> t) & 1),
      model,
    );
    if (!classOf(value)) classes.push({ value, mass: 0, seen: 0 });
    classOf(value).mass += Math.exp(value);
  }
  for (const value of samples) {
    if (!classOf(value)) throw new Error(`No assignment has the log-probability ${value}.`);
    classOf(value).seen++;
  }
  const evidence = classes.reduce((total, { mass }) => total + mass, 0);
  return (
    classes.reduce((total, { mass, seen }) => total + Math.abs(mass / evidence - seen / samples.length), 0) /
    2
  );
}

/** That distance for the library's sampler. `options` choose the backend. */
export async function samplerDistance(options, sweeps = 30_000, model = TINY) {
  const corpus = corpusFromTokens(model.documents.map((tokens) => tokens.map(String)));
  const { alpha, eta } = model;
  const fitted = await fitLda(corpus, {
    topics: 2,
    method: 'gibbs',
    alpha,
    eta,
    warmStart: 0,
    maxPasses: sweeps,
    ...options,
  });
  return distanceFromPosterior(
    fitted.training.history.map((perToken) => 6 * perToken),
    model,
  );
}
