import { checkInteger, invalidOption } from '../core/checks.ts';
import type { FitOptions, LdaOptions, PlsaOptions } from '../models/option-types.ts';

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
export type SeriesOptions = Omit<LdaOptions & PlsaOptions, 'topics' | 'from' | 'sortTopics' | 'onProgress'>;

/** Parts the options of a series, of at least `least` seeds, from those that its fits will check. */
export function checkSeries<Options extends { readonly seeds?: number; readonly onProgress?: unknown }>(
  options: Options & Pick<FitOptions, 'from'>,
  least: number,
) {
  if (typeof options !== 'object' || options === null)
    throw invalidOption('The options', 'an object', options);
  const { seeds = 3, onProgress, from, ...fitOptions } = options;
  if (from) throw invalidOption('from', 'left out, since every fit of a series starts afresh', 'given');
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalidOption('onProgress', 'a function', onProgress);
  }
  return { count: checkInteger('seeds', seeds, least, 100), fitOptions };
}
