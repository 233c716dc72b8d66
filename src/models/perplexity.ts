import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { splitSentences } from '../corpus/sentences.ts';
import { splitTokens } from '../corpus/split.ts';
import { withEngine } from '../engine/open.ts';
import { addColumns, checkModel } from './estimates.ts';
import { compact, fixTopics, foldIn, foldInRequest } from './fold-in.ts';
import { alignChecked, checkInferOptions } from './infer.ts';
import type { InferOptions, ModelData } from './model-types.ts';
import { methodOf } from './registry.ts';
import { writeRows } from '../engine/write-rows.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { Matrix, Table, Total } from '../engine/engine.ts';

/** Plain EM gives 0 to a word that it never saw, which would make any score infinite. */
export const MIN_PROBABILITY = 1e-12;

/** Queues the log-likelihood of hidden tokens, under the workspace's documents and V x K word probabilities. */
export function scoreHidden(space: Workspace, hidden: Matrix, words: Table): Total {
  const { engine } = space;
  const [documents, documentSums] = [space.like(space.documents), space.like(space.documents)];
  engine.normalise({
    out: documents,
    counts: space.documents,
    terms: space.documentTerms,
    alpha: space.alpha,
    power: 1,
  });
  const total = engine.sweep({ matrix: hidden, documents, words, documentSums });
  engine.release(documents);
  engine.release(documentSums);
  return total;
}

/**
 * Held-out perplexity by document completion: a fixed random half of each document's tokens fits its topics,
 * and the other half is scored. Words that the model lacks are left out. Lower is better.
 * `trainingOverlap` tells whether the documents really are held out.
 *
 * @example
 * const trained = await fitLda(await buildCorpus(texts.slice(50)), { topics: 5, starts: 1 });
 * console.log(await perplexity(trained, await buildCorpus(texts.slice(0, 50))));
 */
export async function perplexity(
  model: ModelData,
  corpus: Corpus,
  options: InferOptions = {},
): Promise<number> {
  checkModel('The model', model);
  const choice = checkInferOptions('perplexity', options);
  const pacer = new Pacer(options.signal);
  const aligned = (await alignChecked(corpus, model, pacer)).corpus;
  const { sentences, oneTopic } = methodOf(model);
  const compacted = await compact(aligned, pacer);
  const [{ used, newIds }, random] = [compacted, createRandom(0, 'completion')];
  const split = await splitTokens(compacted.counts, 0.5, random, pacer);
  if (split.hidden.words.length === 0) {
    const message =
      'No document has two words that the model knows, so nothing can be scored. Give more text.';
    throw new WebtopicsError('empty-corpus', message);
  }

  const [K, V] = [model.topics, model.vocabulary.length];
  const topics = fixTopics(model, addColumns(new Float64Array(K), model.wordCounts));
  const request = foldInRequest(model, aligned, compacted, options.signal);
  return withEngine(choice, { ...request, nonZeros: 2 * request.nonZeros }, async (engine) => {
    let space = await foldIn(engine, topics, { counts: split.kept, used }, pacer);
    let { hidden } = split;
    if (oneTopic) {
      const whole = await engine.matrix(compacted.counts, used.length);
      return Math.exp(-(await (await oneTopic()).scoreRest(space, model, used, whole)) / sum(hidden.counts));
    }
    if (sentences) {
      const sequence = sentences.sequenceOf(aligned);
      const renumbered = { ...sequence, tokens: sequence.tokens.map((w) => newIds[w]) };
      const bySentence = await splitSentences(renumbered, split, used.length, random, pacer);
      ({ space } = await sentences.foldIn(space, model, bySentence.kept, sequence.documentOffsets, pacer));
      // The sentences' rows hold their priors already.
      engine.write(space.alpha, new Float32Array(K));
      ({ hidden } = bySentence);
    }
    await writeRows(space, space.words, pacer, (row, w) => {
      for (let k = 0; k < K; k++) row[k] = Math.max(model.topicWord[k * V + used[w]], MIN_PROBABILITY);
    });
    const total = scoreHidden(space, await engine.matrix(hidden, used.length), space.words);
    await engine.finish();
    return Math.exp(-total.value / sum(hidden.counts));
  });
}
