// The scalar parts of RATM's step, which the reference kernel and the estimate of the concentration share.
import { sum } from '../core/arrays.ts';

/** The tables that y customers are expected to open in a Chinese restaurant of this concentration. */
export function expectedTables(y: number, concentration: number): number {
  return y <= 1 ? y : 1 + concentration * Math.log1p((y - 1) / (concentration + 0.5));
}

/**
 * w: the weight of the document's shares in the prior mean of the sentence at this position, from 0. They enter by the
 * slots that look at the document, and through earlier sentences, each of which keeps kappa / (kappa + N) of its own
 * prior mean. Taking those to be like the last, of `previousTokens`, gives w = direct + (1 - direct) kept w.
 * That is exact for a first sentence and at infinite kappa.
 */
export function documentWeight(
  slotPriors: readonly number[],
  kappa: number,
  position: number,
  previousTokens: number,
): number {
  const split = Math.min(position, slotPriors.length - 1);
  const [indirect, direct] = [sum(slotPriors.slice(0, split)), sum(slotPriors.slice(split))];
  return direct / (direct + (indirect * previousTokens) / (kappa + previousTokens));
}
