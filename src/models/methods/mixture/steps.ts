import {
  type Engine,
  type Matrix,
  OTHERS,
  PRIOR,
  type Table,
  TERMS,
  type Total,
} from '../../../engine/engine.ts';
import type { Workspace } from '../../../engine/workspace.ts';

/** The prior on the number of texts in each topic. */
export const SIZE_PRIOR = 0.1;

/** A mixture on an engine, beside the workspace's word counts and topic totals. */
export interface Mixture {
  /** D x K: the part of each text that each topic's counts hold. */
  readonly shares: Table;
  /** 1 x K: the texts of each topic. */
  readonly sizes: Table;
  /** V x TERMS, whose OTHERS are the background's counts, and their sum. */
  readonly wordTerms: Table;
  readonly tokens: number;
  /** b: the background's share of the tokens. */
  readonly background: number;
}

/**
 * The E-step. With the text itself taken out of every count, and f the words' frequencies in the corpus:
 *
 *     p_kw = (1 - b) (n_wk + eta) / (n_k + V eta) + b f_w
 *     out_dk ∝ (texts in k + SIZE_PRIOR) x the product of p_kw over the text's tokens
 *
 * Totals the logs of the normalisers.
 */
export function classify(
  space: Workspace,
  mixture: Mixture,
  out: Table,
  matrix: Matrix = space.matrix,
): Total {
  const { engine, words, topicTotals, documentTerms, etaTotal } = space;
  const { shares, sizes, wordTerms, tokens, background } = mixture;
  engine.scoreDocuments({
    out,
    matrix,
    shares,
    words,
    topicTotals,
    documentTerms,
    wordTerms,
    etaTotal,
    topicWeight: 1 - background,
    backgroundWeight: background / (tokens + etaTotal),
  });
  return engine.softmax({ table: out, shares, sizes, prior: SIZE_PRIOR });
}

/** V x K: 1 / K throughout. With these words, a product sweep shares out every token of a text as the text is shared. */
export function evenWords(space: Workspace): Table {
  const table = space.like(space.words);
  space.engine.normalise({ out: table, counts: table, terms: space.wordTerms, power: 1 });
  return table;
}

/** A mixture's `wordTerms` for texts that it has not seen, from each word's tokens and prior. */
export function backgroundTerms(engine: Engine, tokens: Float32Array, eta: Float32Array): Table {
  const terms = new Float32Array(tokens.length * TERMS);
  tokens.forEach((count, w) => {
    terms[w * TERMS + OTHERS] = count;
    terms[w * TERMS + PRIOR] = eta[w];
  });
  const table = engine.table('words', tokens.length, TERMS);
  engine.write(table, terms);
  return table;
}
