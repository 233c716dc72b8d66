import { indices, sum } from '../core/arrays.ts';
import type { DropReason } from '../corpus/corpus.ts';
import type { FilterOptions } from './options.ts';

/** T terms, with how often each occurs. */
export interface Frequencies {
  readonly tokens: Uint32Array;
  readonly documents: Uint32Array;
  /** The documents that hold any term. */
  readonly totalDocuments: number;
}

export interface Pruning {
  /** The terms that stay, commonest first. */
  readonly kept: readonly number[];
  /** T: why a term was removed. */
  readonly reasons: readonly (DropReason | undefined)[];
  readonly minDocuments: number;
  readonly maxDocuments: number;
}

/** With fewer documents, the number that hold a word says little about it. */
const FEW_DOCUMENTS = 10;
/** The shares of all tokens that the automatic limits may cost. */
const RARE_BUDGET = 0.3;
const COMMON_BUDGET = 0.1;
const COMMON_SHARE = 0.7;

/** The limits for text: 2 documents up to 3,000, 3 at 10,000, 13 at 2 million; relaxed where they would cost too much. */
export function automaticLimits({ tokens, documents, totalDocuments }: Frequencies): Required<Limits> {
  const limits = { minDocuments: 1, maxDocuments: totalDocuments };
  if (totalDocuments < FEW_DOCUMENTS) return limits;
  const shareByDocuments = new Float64Array(totalDocuments + 1);
  const total = sum(tokens);
  documents.forEach((count, term) => (shareByDocuments[count] += tokens[term] / total));

  const wanted = Math.max(2, Math.round(totalDocuments ** 0.25 / 3));
  for (let lost = 0; limits.minDocuments < wanted; limits.minDocuments++) {
    if ((lost += shareByDocuments[limits.minDocuments]) > RARE_BUDGET) break;
  }
  for (let lost = 0; limits.maxDocuments > COMMON_SHARE * totalDocuments; limits.maxDocuments--) {
    if ((lost += shareByDocuments[limits.maxDocuments]) > COMMON_BUDGET) break;
  }
  return limits;
}

export interface Limits {
  readonly minDocuments?: number;
  readonly maxDocuments?: number;
}

export function prune(
  { tokens, documents, totalDocuments }: Frequencies,
  options: FilterOptions,
  defaults: Limits,
  isProtected: (term: number) => boolean,
): Pruning {
  const share = options.maxDocumentShare;
  const minDocuments = options.minDocuments ?? defaults.minDocuments ?? 1;
  // The small addition keeps 0.29 of 100 documents from being 28.
  const maxDocuments =
    share === undefined
      ? (defaults.maxDocuments ?? totalDocuments)
      : Math.floor(share * totalDocuments + 1e-9);
  const reasons = Array.from(documents, (count, term): DropReason | undefined => {
    if (count >= minDocuments && count <= maxDocuments) return undefined;
    if (isProtected(term)) return undefined;
    return count < minDocuments ? 'rare' : 'common';
  });
  const ranked = indices(tokens.length)
    .filter((term) => !reasons[term])
    .toSorted((a, b) => tokens[b] - tokens[a] || a - b);
  const maxWords = options.maxWords ?? Infinity;
  if (ranked.length > maxWords) {
    const ordinary = ranked.filter((term) => !isProtected(term));
    const room = Math.max(0, maxWords - (ranked.length - ordinary.length));
    for (const term of ordinary.slice(room)) reasons[term] = 'vocabulary-limit';
  }
  return { kept: ranked.filter((term) => !reasons[term]), reasons, minDocuments, maxDocuments };
}
