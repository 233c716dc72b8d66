import { sum } from '../core/arrays.ts';
import { checkInteger, invalidOption } from '../core/checks.ts';
import { evidenceOf } from '../models/evidence.ts';
import type { ModelData } from '../models/model-types.ts';
import { type DocumentQuery, sharesOf } from './document-shares.ts';

/** What `wordTopics` adds to each token. */
export interface WordTopic {
  /** The likeliest topic of the word here; -1 for a word that the model lacks or is likelier from its background, or a text without evidence. */
  readonly topic: number;
  /** P(that topic | the word and the document). */
  readonly probability: number;
}

interface Located {
  readonly word: number;
  readonly reason?: string;
}

function areEvidence(tokens: readonly Located[]): boolean {
  const known = tokens.filter(({ word }) => word !== -1).length;
  return evidenceOf(known, tokens.filter(({ reason }) => reason === 'unknown').length) === 'ok';
}

/**
 * Gives each token of a document its likeliest topic there. `document` is a position in the training corpus, what
 * `infer` gave, or K topic shares, for which the tokens say whether there is evidence. A token's `word` is its id in
 * the model's vocabulary or -1, as from `locateTokens`.
 *
 * @example
 * const tokens = await locateTokens(texts[0], model);
 * for (const { start, end, topic } of wordTopics(model, 0, tokens).slice(0, 5))
 *   console.log(texts[0].slice(start, end), topic);
 */
export function wordTopics<Token extends Located>(
  model: ModelData,
  document: DocumentQuery,
  tokens: readonly Token[],
): (Token & WordTopic)[] {
  if (!Array.isArray(tokens)) throw invalidOption('tokens', 'what locateTokens gives', tokens);
  const { topicWord, vocabulary, backgroundWords } = model;
  const ofTopics = 1 - (backgroundWords ? sum(backgroundWords) : 0);
  const { shares, isAnswer = areEvidence(tokens) } = sharesOf(model, document);
  const known = new Map<number, WordTopic>();
  function likeliest(w: number): WordTopic {
    checkInteger('word', w, -1, vocabulary.length - 1);
    let [topic, best, total] = [-1, 0, 0];
    for (let k = 0; isAnswer && w >= 0 && k < shares.length; k++) {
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
