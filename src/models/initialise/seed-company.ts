// Anchors put seeds on top of any topic. The documents that hold the seeds tell whether the topic is about them.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { eachDocument } from '../../corpus/counts.ts';
import { TOKENS } from '../../engine/engine.ts';
import { type Tallied, termColumn } from '../../engine/row-terms.ts';
import type { Signature } from '../signatures.ts';

/** A word goes with some seeds if it is this many times as frequent in the documents that hold one as in the others. */
const LEAST_RATIO = 2;
/** Of this many telling words of a seeded topic, half must go with its seeds. */
const WORDS_CHECKED = 10;

export interface SeedCompany {
  readonly seeds: ReadonlySet<number>;
  readonly goesWith: (word: number) => boolean;
}

/** For each list of seeds, which words go with it in these documents. */
export async function findSeedCompany(
  data: Tallied,
  lists: readonly (readonly number[])[],
  pacer: Pacer,
): Promise<SeedCompany[]> {
  const { offsets, words, counts } = data.counts;
  const tokens = termColumn(data.wordTerms, TOKENS);
  const listsOf = new Map<number, number[]>();
  for (const [k, seeds] of lists.entries())
    for (const w of seeds) listsOf.set(w, [...(listsOf.get(w) ?? []), k]);
  const beside = lists.map((seeds) => new Float32Array(seeds.length > 0 ? tokens.length : 0));
  await eachDocument(data.counts, pacer, (d) => {
    const held = new Set<number>();
    for (let i = offsets[d]; i < offsets[d + 1]; i++) listsOf.get(words[i])?.forEach((k) => held.add(k));
    for (const k of held) for (let i = offsets[d]; i < offsets[d + 1]; i++) beside[k][words[i]] += counts[i];
  });
  return beside.map((near, k) => {
    const seedTokens = sum(lists[k].map((w) => tokens[w]));
    const inside = sum(near) - seedTokens;
    const outside = data.tokens - sum(near);
    const goesWith = (w: number) => near[w] * outside >= LEAST_RATIO * (tokens[w] - near[w]) * inside;
    return { seeds: new Set(lists[k]), goesWith };
  });
}

/** A topic's telling words that do not go with these seeds, if most do not; else none. */
export function strayWords({ words }: Signature, { seeds, goesWith }: SeedCompany): number[] {
  const others = words.filter((w) => !seeds.has(w)).slice(0, WORDS_CHECKED);
  const strays = others.filter((w) => !goesWith(w));
  return seeds.size > 0 && strays.length > others.length / 2 ? strays : [];
}
