import { indices, sum } from '../core/arrays.ts';
import type { DropReason } from '../corpus/corpus.ts';
import { splitUnknown } from './compounds.ts';
import type { FilterOptions } from './filter-options.ts';
import { JOINED } from './lexicon.ts';
import type { Rules, Terms } from './rules.ts';
import { eachBlock, eachItem, eachRow, type Steps } from './steps.ts';
import { FORM_BITS } from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';

/** T terms, with how often each occurs. */
interface Frequencies {
  readonly tokens: Uint32Array;
  readonly documents: Uint32Array;
  /** The documents that hold any term. */
  readonly totalDocuments: number;
}

/** With fewer documents, the number that hold a word says little about it. */
const FEW_DOCUMENTS = 10;
/** The shares of all tokens that the automatic limits may cost. */
const RARE_BUDGET = 0.3;
const COMMON_BUDGET = 0.1;
const COMMON_SHARE = 0.7;

/** The limits for text: 2 documents up to 3,000, 3 at 10,000, 13 at 2 million; relaxed where they would cost too much. */
function automaticLimits({ tokens, documents, totalDocuments }: Frequencies) {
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

/** The terms that stay, commonest first, and for each of the T terms why it was removed. */
function prune(
  frequencies: Frequencies,
  options: FilterOptions,
  isText: boolean,
  isProtected: (term: number) => boolean,
) {
  const { tokens, documents, totalDocuments } = frequencies;
  const defaults = isText ? automaticLimits(frequencies) : { minDocuments: 1, maxDocuments: totalDocuments };
  const { minDocuments = defaults.minDocuments, maxDocumentShare: share, maxWords = Infinity } = options;
  // The small addition keeps 0.29 of 100 documents from being 28.
  const maxDocuments =
    share === undefined ? defaults.maxDocuments : Math.floor(share * totalDocuments + 1e-9);
  const reasons = Array.from(documents, (count, term): DropReason | undefined => {
    if (count >= minDocuments && count <= maxDocuments) return undefined;
    if (isProtected(term)) return undefined;
    return count < minDocuments ? 'rare' : 'common';
  });
  const ranked = indices(tokens.length)
    .filter((term) => !reasons[term])
    .toSorted((a, b) => tokens[b] - tokens[a] || a - b);
  if (ranked.length > maxWords) {
    const ordinary = ranked.filter((term) => !isProtected(term));
    const room = Math.max(0, maxWords - (ranked.length - ordinary.length));
    for (const term of ordinary.slice(room)) reasons[term] = 'vocabulary-limit';
  }
  return { kept: ranked.filter((term) => !reasons[term]), reasons, minDocuments, maxDocuments };
}

/** The words chosen from a stream's F forms. */
export interface Vocabulary {
  /** V, commonest first. */
  readonly words: readonly string[];
  /** F: a place in `words`, or -1. */
  readonly wordOf: Int32Array;
  /** F. */
  readonly formCounts: Uint32Array;
  /** F: why a form has no word. */
  readonly reasons: readonly (DropReason | undefined)[];
  /** The compounds that were removed as common. */
  readonly commonCompounds: readonly string[];
  readonly minDocuments: number;
  readonly maxDocuments: number;
}

export function* countForms({ tokens, lexicon }: TokenStream): Steps<Uint32Array> {
  const counts = new Uint32Array(lexicon.forms.length);
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) counts[tokens[i] & FORM_BITS]++;
  });
  return counts;
}

function* countTerms({ tokens, bounds }: TokenStream, termOf: Int32Array, size: number): Steps<Frequencies> {
  // Place 0 takes the dropped tokens, so that the loop has no branch to mispredict.
  const counts = new Uint32Array(size + 1);
  const documents = new Uint32Array(size + 1);
  const lastDocument = new Int32Array(size + 1).fill(-1);
  let totalDocuments = 0;
  let dropped = 0;
  const count = (start: number, end: number, d: number) => {
    for (let i = start; i < end; i++) {
      const place = termOf[tokens[i] & FORM_BITS] + 1;
      counts[place]++;
      documents[place] += (lastDocument[place] - d) >>> 31;
      lastDocument[place] = d;
    }
  };
  yield* eachRow(bounds, count, (d) => {
    if (counts[0] - dropped < bounds[d + 1] - bounds[d]) totalDocuments++;
    dropped = counts[0];
  });
  return { tokens: counts.subarray(1), documents: documents.subarray(1), totalDocuments };
}

/** Merges the forms of each term, prunes the terms, and shows each as its commonest form. Only text has automatic limits. */
export function* chooseVocabulary(
  stream: TokenStream,
  { terms, reasons, compounds = [] }: Terms,
  options: FilterOptions,
  textRules?: Rules,
): Steps<Vocabulary> {
  const formCounts = yield* countForms(stream);
  const termIds = new Map<string, number>();
  const termOf = new Int32Array(terms.length).fill(-1);
  const shownForms: number[] = [];
  yield* eachItem(terms, (term, form) => {
    if (form === JOINED || reasons[form] || formCounts[form] === 0) return;
    const id = (termOf[form] = termIds.get(term) ?? termIds.size);
    termIds.set(term, id);
    if (id === shownForms.length || formCounts[form] > formCounts[shownForms[id]]) shownForms[id] = form;
  });

  const frequencies = yield* countTerms(stream, termOf, termIds.size);
  const isProtected = (id: number) => textRules?.keepTerms.has(terms[shownForms[id]]) ?? false;
  const pruning = prune(frequencies, options, textRules !== undefined, isProtected);
  yield;

  // A part of a compound may be met nowhere else, and still be a form of a term.
  const parts = new Set<number>();
  for (const compound of compounds) for (const part of compound.parts) parts.add(part & FORM_BITS);
  for (const form of parts) if (!reasons[form]) termOf[form] = termIds.get(terms[form]) ?? -1;
  const reasonOf = (form: number) =>
    termOf[form] >= 0
      ? pruning.reasons[termOf[form]]
      : (reasons[form] ?? (parts.has(form) ? 'rare' : undefined));
  const isLacking = (form: number) => reasonOf(form) === 'rare' || reasonOf(form) === 'vocabulary-limit';
  yield* splitUnknown(
    stream,
    compounds,
    isLacking,
    (form) => !reasonOf(form),
    (from, to) => {
      formCounts[from]--;
      formCounts[to]++;
      if (termOf[to] >= 0) frequencies.tokens[termOf[to]]++;
    },
  );

  const kept = pruning.kept.toSorted((a, b) => frequencies.tokens[b] - frequencies.tokens[a] || a - b);
  const wordOfTerm = new Int32Array(termIds.size).fill(-1);
  kept.forEach((id, word) => (wordOfTerm[id] = word));
  const spellingOf = (form: number) => stream.lexicon.forms[form].spelling;
  const wholes = compounds.map(({ position }) => stream.tokens[position] & FORM_BITS);
  return {
    words: kept.map((id) => spellingOf(shownForms[id])),
    wordOf: termOf.map((id) => (id < 0 ? -1 : wordOfTerm[id])),
    formCounts,
    reasons: reasons.map((_, form) => reasonOf(form)),
    commonCompounds: [...new Set(wholes)]
      .filter((form) => reasonOf(form) === 'common' && !parts.has(form))
      .map(spellingOf),
    minDocuments: pruning.minDocuments,
    maxDocuments: pruning.maxDocuments,
  };
}
