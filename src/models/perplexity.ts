import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { splitTokens } from '../corpus/split.ts';
import { withEngine } from '../engine/open.ts';
import { addColumns } from './estimates.ts';
import { compact, fixTopics, foldIn, foldInRequest } from './fold-in.ts';
import { alignChecked, checkInferOptions } from './infer.ts';
import type { InferOptions, ModelData } from './model-types.ts';
import { writeRows } from './start.ts';
import type { Workspace } from './workspace.ts';
import type { Matrix, Table, Total } from '../engine/engine.ts';

/** PLSA gives 0 to a word that it never saw, which would make any score infinite. */
const MIN_PROBABILITY = 1e-12;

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
 */
export async function perplexity(
  model: ModelData,
  corpus: Corpus,
  options: InferOptions = {},
): Promise<number> {
  const choice = checkInferOptions('perplexity', options);
  const pacer = new Pacer(options.signal);
  const compacted = await compact((await alignChecked(corpus, model, pacer)).corpus, pacer);
  const { used } = compacted;
  const { kept, hidden } = await splitTokens(compacted.counts, 0.5, createRandom(0, 'completion'), pacer);
  if (hidden.words.length === 0) {
    const message =
      'No document has two words that the model knows, so nothing can be scored. Give more text.';
    throw new WebtopicsError('empty-corpus', message);
  }

  const [K, V] = [model.topics, model.vocabulary.length];
  const topics = fixTopics(model, addColumns(new Float64Array(K), model.wordCounts));
  const request = {
    ...foldInRequest(compacted, K, options.signal),
    nonZeros: kept.words.length + hidden.words.length,
  };
  return withEngine(choice, request, async (engine) => {
    const space = await foldIn(engine, topics, { counts: kept, used }, pacer);
    await writeRows(space, space.words, pacer, (row, w) => {
      for (let k = 0; k < K; k++) row[k] = Math.max(model.topicWord[k * V + used[w]], MIN_PROBABILITY);
    });
    const total = scoreHidden(space, await engine.matrix(hidden, used.length), space.words);
    await engine.finish();
    return Math.exp(-total.value / sum(hidden.counts));
  });
}
