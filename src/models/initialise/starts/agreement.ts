import { sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { cosinesWith, type Signature, signatureOf } from '../../signatures.ts';
import { toTopicSet, type TopicSet, wordCountOf } from './topic-set.ts';

export async function signaturesOf(set: TopicSet, pacer: Pacer): Promise<Signature[]> {
  const { offsets, topics, counts, sizes } = set;
  const tokens = sum(sizes);
  const lists = Array.from(sizes, () => ({ ids: [] as number[], excess: [] as number[] }));
  await pacer.each(wordCountOf(set), 256, (start, end) => {
    for (let w = start; w < end; w++) {
      let ofWord = 0;
      for (let i = offsets[w]; i < offsets[w + 1]; i++) ofWord += counts[i];
      for (let i = offsets[w]; i < offsets[w + 1]; i++) {
        const excess = Math.sqrt(counts[i] / sizes[topics[i]]) - Math.sqrt(ofWord / tokens);
        if (excess <= 0) continue;
        lists[topics[i]].ids.push(w);
        lists[topics[i]].excess.push(excess);
      }
    }
  });
  return lists.map(({ ids, excess }) => signatureOf(excess, ids));
}

/** K: each fitted topic's mean similarity to the nearest topic of each start, to three decimals. */
export async function agreementOf(
  { wordCounts, topics }: { readonly wordCounts: Float32Array; readonly topics: number },
  starts: readonly Signature[][],
  pacer: Pacer,
): Promise<number[]> {
  const fitted = await signaturesOf(await toTopicSet(wordCounts, topics, pacer), pacer);
  const comparers = starts.map(cosinesWith);
  return fitted.map((signature) => {
    const nearest = comparers.map((cosines) => Math.max(...cosines(signature)));
    return Math.round((1000 * sum(nearest)) / starts.length) / 1000;
  });
}
