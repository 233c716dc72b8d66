import { indices, largest, sum } from '../../core/arrays.ts';
import { Pacer } from '../../core/pacer.ts';
import type { Model } from '../../models/model-types.ts';
import { rounded, significant } from './chunks.ts';
import type { Results } from './results.ts';

/** The bars that a chart of words shows, and the steps of its relevance slider. */
const BARS = 30;
const STEPS = 100;

/**
 * `marginal` (V) is P(word). `wordsOf(topic)` gives the words among a topic's first BARS at any step of the relevance
 * slider (Sievert and Shirley 2014).
 */
export async function relevantWords(model: Model, pacer: Pacer) {
  const { topicWord, topicSizes } = model;
  const V = model.vocabulary.length;
  const marginal = new Float64Array(V);
  await pacer.each(model.topics, 1, (k) => {
    for (let w = 0; w < V; w++) marginal[w] += topicSizes[k] * topicWord[k * V + w];
  });
  const rarestFirst = indices(V)
    .filter((w) => marginal[w] > 0)
    .toSorted((a, b) => marginal[a] - marginal[b]);

  function wordsOf(topic: number): number[] {
    const weights = topicWord.subarray(topic * V, (topic + 1) * V);
    // Relevance is log p - (1 - lambda) log m, so a word never shows if BARS rarer words have as large a p.
    const best: number[] = Array(BARS).fill(0);
    const candidates = rarestFirst.filter((w) => {
      if (weights[w] <= best[0]) return false;
      let place = 0;
      for (; best[place + 1] < weights[w]; place++) best[place] = best[place + 1];
      best[place] = weights[w];
      return true;
    });
    const logWeights = Float64Array.from(candidates, (w) => Math.log(weights[w]));
    const logMarginals = Float64Array.from(candidates, (w) => Math.log(marginal[w]));
    const relevance = new Float64Array(candidates.length);
    const chosen = new Set<number>();
    let top: number[] = [];
    for (let step = 0; step <= STEPS; step++) {
      for (let c = 0; c < relevance.length; c++)
        relevance[c] = logWeights[c] - (step / STEPS) * logMarginals[c];
      // The top words seldom change between steps, so only those that reach the lowest of them are sorted.
      const threshold = step === 0 ? -Infinity : Math.min(...top.map((c) => relevance[c]));
      const rivals: number[] = [];
      for (let c = 0; c < relevance.length; c++) if (relevance[c] >= threshold) rivals.push(c);
      if (rivals.length === top.length) continue;
      top = rivals.toSorted((a, b) => relevance[b] - relevance[a] || a - b).slice(0, BARS);
      for (const c of top) chosen.add(candidates[c]);
    }
    return [...chosen];
  }
  return { marginal, wordsOf };
}

/** LDAvis keeps a table as an object of columns. */
function table(names: readonly string[]) {
  const columns = Object.fromEntries(names.map((name) => [name, [] as (string | number)[]]));
  const add = (...row: (string | number)[]) => names.forEach((name, c) => columns[name].push(row[c]));
  return { columns, add };
}

/** LDAvis keeps 0 for "no topic", so its topic n is our topic n - 1. The order is the model's own. */
export async function* ldavisJson({ model, signal }: Results): AsyncGenerator<string> {
  const { topics: K, vocabulary, topicWord, topicSizes } = model;
  const V = vocabulary.length;
  const pacer = new Pacer(signal);
  const tokens = sum(model.wordCounts);
  const rowOf = (k: number) => topicWord.subarray(k * V, (k + 1) * V);
  const eachTopic = (visit: (k: number) => void) => pacer.each(K, 1, visit);

  const { marginal, wordsOf } = await relevantWords(model, pacer);
  // Saliency (Chuang, Manning and Heer 2012): P(w) KL(P(k | w), P(k)), which is the sum of P(k, w) log lift.
  const saliency = new Float64Array(V);
  await eachTopic((k) =>
    rowOf(k).forEach((weight, w) => {
      if (weight * topicSizes[k] > 0) saliency[w] += topicSizes[k] * weight * Math.log(weight / marginal[w]);
    }),
  );

  const terms = table(['Term', 'Freq', 'Total', 'Category', 'logprob', 'loglift']);
  const total = (w: number) => significant(marginal[w] * tokens);
  const salient = largest(saliency, BARS);
  const shown = new Set(salient);
  salient.forEach((w, rank) => {
    terms.add(vocabulary[w], total(w), total(w), 'Default', salient.length - rank, salient.length - rank);
  });
  await eachTopic((k) => {
    const weights = rowOf(k);
    for (const w of wordsOf(k)) {
      const logs = [weights[w], weights[w] / marginal[w]].map((value) => rounded(Math.log(value)));
      const frequency = significant(weights[w] * topicSizes[k] * tokens);
      terms.add(vocabulary[w], frequency, total(w), `Topic${k + 1}`, ...logs);
      shown.add(w);
    }
  });

  const shares = table(['Topic', 'Freq', 'Term']);
  await eachTopic((k) => {
    for (const w of shown) {
      const joint = topicWord[k * V + w] * topicSizes[k];
      if (joint * tokens >= 0.5 || joint > 0.1 * marginal[w]) {
        shares.add(k + 1, rounded(joint / marginal[w]), vocabulary[w]);
      }
    }
  });

  const circles = table(['x', 'y', 'topics', 'cluster', 'Freq']);
  const { topicMap } = await import('../../analysis/index.ts');
  const { x, y } = await topicMap(model, { signal });
  topicSizes.forEach((size, k) => circles.add(rounded(x[k]), rounded(y[k]), k + 1, 1, rounded(100 * size)));
  const data = {
    mdsDat: circles.columns,
    tinfo: terms.columns,
    'token.table': shares.columns,
    R: salient.length,
    'lambda.step': 1 / STEPS,
    'plot.opts': { xlab: 'PC1 (circle n is topic n - 1)', ylab: 'PC2' },
    'topic.order': circles.columns.topics,
  };
  // pyLDAvis pastes this into a script element.
  yield `${JSON.stringify(data).replaceAll('<', '\\u003c')}\n`;
}
