import { sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { cosinesWith, type Signature, signatureOf } from '../../signatures.ts';
import { eachEntry, toTopicSet, type TopicSet, wordCountOf } from './topic-set.ts';

export async function signaturesOf(set: TopicSet, pacer: Pacer): Promise<Signature[]> {
  const tokens = sum(set.sizes);
  const lists = Array.from(set.sizes, () => ({ ids: [] as number[], excess: [] as number[] }));
  await pacer.each(wordCountOf(set), 256, (start, end) => {
    for (let w = start; w < end; w++) {
      let ofWord = 0;
      eachEntry(set, w, (_, count) => (ofWord += count));
      eachEntry(set, w, (k, count) => {
        lists[k].ids.push(w);
        lists[k].excess.push(Math.sqrt(count / set.sizes[k]) - Math.sqrt(ofWord / tokens));
      });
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
