import { DUPLICATE, hashUnit } from './lexicon.ts';
import { eachRow, type Steps } from './steps.ts';
import { FORM_BITS } from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';

/** Empties each document that has an earlier one's tokens in the same order, and returns the pairs. */
export function* dropDuplicates({ tokens, bounds }: TokenStream): Steps<[number, number][]> {
  const pairs: [number, number][] = [];
  const firstByHash = new Map<number, number>();
  const same = (a: number, b: number) =>
    bounds[a + 1] - bounds[a] === bounds[b + 1] - bounds[b] &&
    tokens
      .subarray(bounds[a], bounds[a + 1])
      .every((token, i) => ((token ^ tokens[bounds[b] + i]) & FORM_BITS) === 0);
  let hash = 1;
  const extendHash = (start: number, end: number) => {
    for (let i = start; i < end; i++) hash = hashUnit(hash, tokens[i] & FORM_BITS);
  };
  yield* eachRow(bounds, extendHash, (d) => {
    let key = hash;
    hash = 1;
    if (bounds[d] === bounds[d + 1]) return;
    // Different documents with one hash take consecutive keys.
    while (firstByHash.has(key) && !same(firstByHash.get(key)!, d)) key++;
    const first = firstByHash.get(key);
    if (first === undefined) return void firstByHash.set(key, d);
    pairs.push([d, first]);
    tokens.fill(DUPLICATE, bounds[d], bounds[d + 1]);
  });
  return pairs;
}
