import { topicMap } from '../../analysis/index.ts';
import { indices, largest, sum } from '../../core/arrays.ts';
import { Pacer } from '../../core/pacer.ts';
import { rounded, significant } from './chunks.ts';
import type { Results } from './results.ts';

/** The bars that LDAvis shows, and the steps of its relevance slider. */
const BARS = 30;
const STEPS = 100;

/**
 * The words among a topic's first BARS at some step of the slider (Sievert and Shirley 2014). Relevance is
 * log p - (1 - lambda) log m, so a word is out once BARS rarer words have as large a p. That leaves few to rank.
 */
function relevantWords(
  weights: Float32Array,
  marginal: Float64Array,
  rarestFirst: readonly number[],
): number[] {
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
  const chosen = new Set<number>();
  for (let step = 0; step <= STEPS; step++) {
    const relevance = logWeights.map((logWeight, c) => logWeight - (step / STEPS) * logMarginals[c]);
    for (const c of largest(relevance, BARS)) chosen.add(candidates[c]);
  }
  return [...chosen];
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

  const marginal = new Float64Array(V);
  await eachTopic((k) => rowOf(k).forEach((weight, w) => (marginal[w] += topicSizes[k] * weight)));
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
  const rarestFirst = indices(V)
    .filter((w) => marginal[w] > 0)
    .toSorted((a, b) => marginal[a] - marginal[b]);
  await eachTopic((k) => {
    const weights = rowOf(k);
    for (const w of relevantWords(weights, marginal, rarestFirst)) {
      const logs = [weights[w], weights[w] / marginal[w]].map((value) => rounded(Math.log(value)));
      terms.add(
        vocabulary[w],
        significant(weights[w] * topicSizes[k] * tokens),
        total(w),
        `Topic${k + 1}`,
        ...logs,
      );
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
