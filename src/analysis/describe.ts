import { largest } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { ModelData } from '../models/model-types.ts';
import { mean } from './statistics.ts';
import { divergenceTerm, mapTopics, margins } from './topic-words.ts';

export interface TopicDescription {
  /** Its share of the training tokens. */
  readonly size: number;
  /** From 0 to 1: the mean, over its top ten words, of its part in the word's probability summed over topics. */
  readonly exclusivity: number;
  /** From 0 to 1: the Jensen-Shannon divergence, in bits, from the corpus's words. Near 0 it is mere background. */
  readonly corpusDistance: number;
}

/** K: the size, exclusivity and distance from the corpus of each topic. */
export async function describeTopics(
  model: ModelData,
  options: { readonly signal?: AbortSignal } = {},
): Promise<TopicDescription[]> {
  checkKeys('describeTopics', options, ['signal']);
  const pacer = new Pacer(options.signal);
  const { sizes, frequencies } = await margins(model, pacer);
  const totals = new Float64Array(frequencies.length);
  await mapTopics(model, pacer, (row) => {
    for (let w = 0; w < row.length; w++) totals[w] += row[w];
  });
  return mapTopics(model, pacer, (row, k) => {
    let divergence = 0;
    for (let w = 0; w < row.length; w++) divergence += divergenceTerm(row[w], frequencies[w]);
    const top = largest(row, 10).filter((w) => row[w] > 0);
    return {
      size: sizes[k],
      exclusivity: mean(top.map((w) => row[w] / totals[w])),
      corpusDistance: Math.max(divergence / Math.LN2, 0),
    };
  });
}
