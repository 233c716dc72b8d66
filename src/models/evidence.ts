/**
 * What a document's topic shares rest on. Only 'ok' is an answer.
 * - 'few_known_words': the model knows too few of its words, as in a text of another language.
 * - 'unknown_words': the model knows none of them.
 * - 'empty': it has no words but stop words, numbers and the like.
 */
export type Evidence = 'ok' | 'few_known_words' | 'unknown_words' | 'empty';

/** With fewer known tokens than this, they must be half of a text; with more, a third. */
const FEW_TOKENS = 10;

/**
 * Judges a document by its tokens that a model knows, and those that it does not. One known word is evidence if it is
 * all that the text says. Among many unknown words, a few known ones are chance matches.
 *
 * @example
 * console.log(evidenceOf(8, 2), evidenceOf(1, 9)); // ok few_known_words
 */
export function evidenceOf(known: number, unknown = 0): Evidence {
  if (known === 0) return unknown > 0 ? 'unknown_words' : 'empty';
  return unknown > (known < FEW_TOKENS ? known : 2 * known) ? 'few_known_words' : 'ok';
}

/** `evidenceOf` for each of D documents. */
export function evidenceOfEach(known: Float32Array, unknown: Float32Array): Evidence[] {
  return Array.from(known, (tokens, d) => evidenceOf(tokens, unknown[d]));
}
