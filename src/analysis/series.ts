import { checkChoice, checkInteger, invalidOption } from '../core/checks.ts';
import { type FitPlan, planFit } from '../models/fit-plan.ts';
import type { FitOptions } from '../models/fit-options.ts';
import { heldOutMethod, METHOD_NAMES } from '../models/registry.ts';

/** Where a series of fits stands. */
export interface SeriesProgress {
  /** The fit under way, from 1. */
  readonly run: number;
  readonly runs: number;
  /** Its K and pass. */
  readonly topics: number;
  readonly pass: number;
}

/** The options of a fit that a series of fits passes on. */
export type SeriesOptions = Omit<FitOptions, 'topics' | 'from' | 'resume' | 'sortTopics' | 'onProgress'>;

/** The methods that can be fitted with some tokens held out, as every fit of a series is. */
export const SERIES_METHODS = METHOD_NAMES.filter((name) => heldOutMethod(name) === name);

export function planSeriesFit(options: FitOptions): FitPlan {
  const plan = planFit(options);
  checkChoice('method', plan.method, SERIES_METHODS);
  return plan;
}

/** Parts the options of a series, of at least `least` seeds, from those that its fits will check. */
export function checkSeries<Options extends { readonly seeds?: number; readonly onProgress?: unknown }>(
  options: Options & Pick<FitOptions, 'from' | 'resume'>,
  least: number,
) {
  if (typeof options !== 'object' || options === null)
    throw invalidOption('The options', 'an object', options);
  const { seeds = 3, onProgress, from, resume, ...fitOptions } = options;
  if (from ?? resume)
    throw invalidOption(
      from ? 'from' : 'resume',
      'left out, since every fit of a series starts afresh',
      'given',
    );
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalidOption('onProgress', 'a function', onProgress);
  }
  return { count: checkInteger('seeds', seeds, least, 100), fitOptions };
}
