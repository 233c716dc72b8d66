import { sum } from '../core/arrays.ts';
import { checkInteger, invalidOption } from '../core/checks.ts';
import type { ModelData } from '../models/model-types.ts';
import { sharesOf } from './documents.ts';

export interface WordTopic {
  /** The likeliest topic of the word in this document; -1 for a word that the model lacks, or that is likelier from its background. */
  readonly topic: number;
  /** P(that topic | the word and the document). */
  readonly probability: number;
}

/**
 * Gives each token of a document its likeliest topic there. `document` is a position in the training corpus, or
 * K topic shares from `infer`. A token's `word` is its id in the model's vocabulary or -1, as from `locateTokens`.
 */
export function wordTopics<Token extends { readonly word: number }>(
  model: ModelData,
  document: number | ArrayLike<number>,
  tokens: readonly Token[],
): (Token & WordTopic)[] {
  if (!Array.isArray(tokens)) throw invalidOption('tokens', 'what locateTokens gives', tokens);
  const { topicWord, vocabulary, backgroundWords } = model;
  const ofTopics = 1 - (backgroundWords ? sum(backgroundWords) : 0);
  const shares = sharesOf(model, document);
  const known = new Map<number, WordTopic>();
  function likeliest(w: number): WordTopic {
    checkInteger('word', w, -1, vocabulary.length - 1);
    let [topic, best, total] = [-1, 0, 0];
    for (let k = 0; w >= 0 && k < shares.length; k++) {
      const joint = ofTopics * shares[k] * topicWord[k * vocabulary.length + w];
      total += joint;
      if (joint > best) [topic, best] = [k, joint];
    }
    const background = backgroundWords?.[w] ?? 0;
    const found =
      background > total
        ? { topic: -1, probability: 0 }
        : { topic, probability: best && best / (total + background) };
    known.set(w, found);
    return found;
  }
  // V8 is slow to add fields to a spread copy.
  return tokens.map((token) => Object.assign({}, token, known.get(token.word) ?? likeliest(token.word)));
}
