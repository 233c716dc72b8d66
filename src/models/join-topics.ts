// A model whose topics are sums of another's.
import { sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { assemble } from './assemble.ts';
import { addColumns } from './estimates.ts';
import type { ModelData, TopicEdit } from './model-types.ts';
import { ownTensors, recordEdit } from './topic-edits.ts';

/** For each new topic, the topics that it is made of. Each of those is in one group. */
export type Groups = readonly (readonly number[])[];

const NAME_JOINT = ' + ';
const UNNAMED = 'others';
/** Names that cover less than this part of a new topic's tokens do not speak for it. */
const NAMED_PART = 1 / 3;

/** Each group's names, the largest topic's first: "Trade + Taxes", or "Trade + others" where most of it had no name. */
export function joinNames(names: readonly string[], groups: Groups, sizes: ArrayLike<number>): string[] {
  const sizeOf = (topics: readonly number[]) => sum(topics.map((k) => sizes[k]));
  return groups.map((group) => {
    const named = group.filter((k) => names[k]).toSorted((a, b) => sizes[b] - sizes[a]);
    if (group.length === 1 || named.length === 0) return names[group[0]] ?? '';
    const parts = new Set(named.flatMap((k) => names[k].split(NAME_JOINT)));
    if (parts.delete(UNNAMED) || sizeOf(named) < NAMED_PART * sizeOf(group)) parts.add(UNNAMED);
    return [...parts].join(NAME_JOINT);
  });
}

/** Each group's seed words, up to the last group that has a list. */
export function joinSeedWords(lists: readonly (readonly string[])[], groups: Groups): string[][] {
  const last = groups.findLastIndex((group) => group.some((k) => k < lists.length));
  return groups.slice(0, last + 1).map((group) => [...new Set(group.flatMap((k) => lists[k] ?? []))]);
}

/** Each group's prior on a document's topics. The sum leaves the shares of all other topics as they were. */
export function joinAlpha(alpha: ArrayLike<number>, groups: Groups): number[] {
  return groups.map((group) => sum(group.map((k) => alpha[k])));
}

/** For each topic, its group. */
function placesOf(groups: Groups): number[] {
  const places: number[] = [];
  groups.forEach((group, place) => group.forEach((k) => (places[k] = place)));
  return places;
}

/** Adds the columns of each group, in a table with a column for each topic. `valueOf` may change an entry first. */
async function joinColumns(
  table: Float32Array,
  groups: Groups,
  pacer: Pacer,
  valueOf?: (value: number, row: number, topic: number) => number,
): Promise<Float32Array> {
  const places = placesOf(groups);
  const [K, width] = [places.length, groups.length];
  const joined = new Float32Array((table.length / K) * width);
  await pacer.each(table.length / K, 64, (start, end) => {
    for (let r = start; r < end; r++)
      for (let k = 0; k < K; k++)
        joined[r * width + places[k]] += valueOf ? valueOf(table[r * K + k], r, k) : table[r * K + k];
  });
  return joined;
}

/** A method's own tensors: those with a column for each topic are added up, and those of topic numbers renumbered. */
async function joinTensors(model: ModelData, groups: Groups, pacer: Pacer): Promise<Partial<ModelData>> {
  const places = placesOf(groups);
  const joined: Record<string, Float32Array | Uint16Array> = {};
  for (const { name, axes, tensor } of ownTensors(model)) {
    if (tensor instanceof Uint16Array) {
      const numbers = (joined[name] = new Uint16Array(tensor.length));
      await pacer.each(tensor.length, 1 << 16, (start, end) => {
        for (let i = start; i < end; i++) numbers[i] = places[tensor[i]];
      });
    } else if (axes.at(-1) === 'topics') joined[name] = await joinColumns(tensor, groups, pacer);
  }
  return joined;
}

/** A model with one topic for each group. */
export async function joinTopics(
  model: ModelData,
  groups: Groups,
  kind: TopicEdit['kind'],
  pacer: Pacer,
): Promise<ModelData> {
  const { names, alpha, eta, documentLengths } = model;
  const alphaTotal = sum(alpha);
  const toCount = (share: number, d: number, k: number) =>
    Math.max(share * (documentLengths[d] + alphaTotal) - alpha[k], 0);
  const joinedAlpha = Float32Array.from(joinAlpha(alpha, groups));
  // After a cut an even prior stays even, or the branches of many topics would draw in every short text.
  if (kind === 'cut' && alpha.every((value) => value === alpha[0]))
    joinedAlpha.fill(alphaTotal / groups.length);
  const counts = {
    wordCounts: await joinColumns(model.wordCounts, groups, pacer),
    documentCounts: await joinColumns(model.docTopic, groups, pacer, toCount),
    priors: { alpha: joinedAlpha, eta },
  };
  const { estimates } = await assemble(counts, groups.length, pacer);
  const { training, ...record } = recordEdit(model, kind, groups.length);
  const { settings } = training;
  const seeds = settings.seedWords && { seedWords: joinSeedWords(settings.seedWords, groups) };
  const sizes = new Float64Array(model.topics);
  if (names)
    await pacer.each(eta.length, 64, (start, end) => addColumns(sizes, model.wordCounts, start, end));
  return {
    ...model,
    ...estimates,
    ...(await joinTensors(model, groups, pacer)),
    ...(names && { names: joinNames(names, groups, sizes) }),
    ...record,
    training: { ...training, settings: { ...settings, ...seeds } },
  };
}
