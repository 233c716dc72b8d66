// Intervals and p-values from estimates and their variances.
import { tCdf, tQuantile } from '../../core/distributions.ts';
import type { Adjustment } from './options.ts';
import type { Quantity } from './sandwich.ts';

/** All but `topic` and `estimate` are NaN where the estimate rests on a single text or cluster. */
export interface Estimate {
  readonly topic: number;
  /** In shares of a text: 0.01 is one percentage point. */
  readonly estimate: number;
  readonly standardError: number;
  /** The ends of a 95% interval. */
  readonly low: number;
  readonly high: number;
}

export interface TestedEstimate extends Estimate {
  /** The degrees of freedom of the interval and the test. */
  readonly df: number;
  /** Two-sided, against no effect. */
  readonly p: number;
  /** Adjusted for testing the same thing in every topic. */
  readonly adjustedP: number;
}

/** Shares are f32, so a smaller change in them is rounding. */
const ROUNDING = 1e-7;

/** Half the width of a 95% interval, in standard errors. */
export function criticalValue(df: number): number {
  return tQuantile(0.975, df);
}

/** As R's `p.adjust`. */
export function adjustP(values: readonly number[], method: Adjustment): number[] {
  const adjusted = [...values];
  const rising = [...values.keys()].filter((i) => values[i] >= 0).toSorted((a, b) => values[a] - values[b]);
  const n = rising.length;
  if (method === 'holm') {
    let most = 0;
    rising.forEach((i, rank) => (adjusted[i] = most = Math.max(most, Math.min(1, (n - rank) * values[i]))));
  } else if (method === 'BH') {
    let least = 1;
    rising
      .toReversed()
      .forEach((i, back) => (adjusted[i] = least = Math.min(least, (n / (n - back)) * values[i])));
  }
  return adjusted;
}

/** One for each topic. */
export function toEstimates({ estimates, variances, df }: Quantity): Estimate[] {
  const critical = criticalValue(df);
  return Array.from(estimates, (estimate, topic) => {
    const standardError = Math.sqrt(variances[topic]);
    const margin = critical * standardError;
    return { topic, estimate, standardError, low: estimate - margin, high: estimate + margin };
  });
}

export function toTests(quantity: Quantity, method: Adjustment): TestedEstimate[] {
  const { df, effectiveTexts } = quantity;
  const estimates = toEstimates(quantity);
  // A topic whose share is the same in every text has an error of 0, which would make rounding significant.
  const leastError = ROUNDING / Math.sqrt(effectiveTexts);
  const p = estimates.map(
    ({ estimate, standardError }) => 2 * tCdf(-Math.abs(estimate) / Math.max(standardError, leastError), df),
  );
  const adjusted = adjustP(p, method);
  return estimates.map((estimate, k) => ({ ...estimate, df, p: p[k], adjustedP: adjusted[k] }));
}
