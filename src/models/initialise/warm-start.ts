import { TOKENS } from '../../engine/engine.ts';
import { termColumn } from '../../engine/row-terms.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { Trajectory } from '../rules/momentum.ts';
import type { Rule } from '../rules/rule.ts';

const ALPHA = 0.02;
const ETA = 0.03;
/** Momentum falls from the first to the last over the passes. Above 1 it is safe only because of the floor. */
const MOMENTUM = { first: 2.5, last: 0.8 };
const FLOOR = 0.5;
const MIN_POWER = 0.6;

/**
 * The power at which sampling noise can no longer grow into a topic, while real structure still can. Near the even
 * solution a pattern grows by power x (1 + s) in a pass, s being its singular value in the normalised counts, and
 * for N tokens of pure noise s reaches sqrt(D / N) + sqrt(V / N) (Marchenko and Pastur 1967).
 */
export function noiseTemperature({ data, matrix }: Workspace): number {
  const tokens = Math.max(data.tokens, matrix.nonZeros);
  const [documents, words] = [data.documentTerms, data.wordTerms].map(
    (terms) => termColumn(terms, TOKENS).filter(Boolean).length,
  );
  return Math.max(1 / (1 + Math.sqrt(documents / tokens) + Math.sqrt(words / tokens)), MIN_POWER);
}

export interface WarmStartOptions {
  readonly passes: number;
  readonly keepSmallTopics: boolean;
  /** Heavy momentum deals the topics out anew, so a fit that continues a model goes without. */
  readonly keepPlaces: boolean;
}

/**
 * Tempered EM with heavy momentum. Tempering holds off overfitting as leaving a token out does, at under half the
 * cost of a pass, and lets words change topic far sooner. It sets its own priors until it is released.
 */
export function warmStartRule(
  space: Workspace,
  { passes, keepSmallTopics, keepPlaces }: WarmStartOptions,
): Rule {
  const { engine, matrix, priors, alpha, topicTotals } = space;
  const power = noiseTemperature(space);
  const tokenWeight = Math.min(space.data.tokens / matrix.nonZeros, 1);
  // Where V eta is not small beside a topic's tokens, it starves the weaker topics.
  const entryTokens = space.data.tokens / engine.topics / matrix.words;
  const eta = Math.min(ETA * tokenWeight, keepSmallTopics ? entryTokens * 0.05 : Infinity);
  space.setPriors({
    alpha: priors.alpha.map(() => ALPHA * tokenWeight),
    eta: priors.eta.map(() => eta),
  });
  const trajectories = [new Trajectory(space, 'documents'), new Trajectory(space, 'words')];
  const [documentSums, wordSums] = trajectories;
  const first = keepPlaces ? MOMENTUM.last : MOMENTUM.first;
  let done = 0;
  return {
    pass() {
      const momentum = done === 0 ? 0 : first + ((MOMENTUM.last - first) * done) / (passes - 1);
      done++;
      const [documents, words] = trajectories.map((trajectory) => trajectory.extrapolate(momentum, FLOOR));
      space.sumTopics(words);
      engine.normalise({ out: documents, counts: documents, terms: space.documentTerms, alpha, power });
      engine.normalise({ out: words, counts: words, terms: space.wordTerms, topicTotals, power });
      const total = engine.sweep({
        matrix,
        documents,
        words,
        documentSums: documentSums.next,
        wordSums: wordSums.next,
      });
      for (const trajectory of trajectories) trajectory.advance();
      return () => total.value / power / space.data.tokens;
    },
    release() {
      for (const trajectory of trajectories) trajectory.release();
      space.setPriors(priors);
    },
  };
}
