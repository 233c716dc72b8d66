import type { DropReason } from '../corpus/corpus.ts';
import { JOINED } from './lexicon.ts';
import type { FilterOptions } from './options.ts';
import { type Frequencies, type Limits, prune } from './prune.ts';
import { eachBlock, eachItem, eachRow, type Steps } from './steps.ts';
import { FORM_BITS, type Stream } from './stream.ts';
import type { Terms } from './terms.ts';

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
  readonly minDocuments: number;
  readonly maxDocuments: number;
}

export interface Choosing {
  readonly options: FilterOptions;
  /** The limits that the options leave open. */
  readonly defaults?: (frequencies: Frequencies) => Limits;
  readonly protectedTerms?: ReadonlySet<string>;
}

export function* countForms({ tokens, lexicon }: Stream): Steps<Uint32Array> {
  const counts = new Uint32Array(lexicon.forms.length);
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) counts[tokens[i] & FORM_BITS]++;
  });
  return counts;
}

function* countTerms({ tokens, bounds }: Stream, termOf: Int32Array, size: number): Steps<Frequencies> {
  // Place 0 takes the dropped tokens, so that the loop has no branch to mispredict.
  const counts = new Uint32Array(size + 1);
  const documents = new Uint32Array(size + 1);
  const lastDocument = new Int32Array(size + 1).fill(-1);
  let [totalDocuments, dropped] = [0, 0];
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

/** Merges the forms of each term, prunes the terms, and shows each as its commonest form. */
export function* chooseVocabulary(
  stream: Stream,
  { terms, reasons }: Terms,
  choosing: Choosing,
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
  const isProtected = (id: number) => choosing.protectedTerms?.has(terms[shownForms[id]]) ?? false;
  const pruning = prune(frequencies, choosing.options, choosing.defaults?.(frequencies) ?? {}, isProtected);
  yield;
  const wordOfTerm = new Int32Array(termIds.size).fill(-1);
  pruning.kept.forEach((id, word) => (wordOfTerm[id] = word));
  return {
    words: pruning.kept.map((id) => stream.lexicon.forms[shownForms[id]].spelling),
    wordOf: termOf.map((id) => (id < 0 ? -1 : wordOfTerm[id])),
    formCounts,
    reasons: reasons.map((reason, form) => (termOf[form] < 0 ? reason : pruning.reasons[termOf[form]])),
    minDocuments: pruning.minDocuments,
    maxDocuments: pruning.maxDocuments,
  };
}
