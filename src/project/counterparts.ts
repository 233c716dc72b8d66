// Which topics of two fits are the same, and the names that a new fit takes over for that reason.
import { signatures } from '../analysis/matching.ts';
import { indices, largest } from '../core/arrays.ts';
import { Pacer } from '../core/pacer.ts';
import type { ModelData } from '../models/model-types.ts';
import { toSeedLists } from '../models/seed-lists.ts';
import { cosinesWith } from '../models/signatures.ts';
import type { Fit, FitRecord, NewFit, OtherFit } from './data.ts';
import { decodeOtherModel } from './decode.ts';

/** The least similarity of two topics that are the same. Just below it, bench/names.ts finds pairs on different subjects. */
const SAME = 0.7;
/** A topic that was cut in two is about as like both halves, and is neither. So the next best must fall below this share. */
const RIVAL = 0.7;

export interface Counterpart {
  /** The most similar topic of the other fit. */
  readonly topic: number;
  /** From 0 to 1. */
  readonly similarity: number;
  /** Whether the two are alike, and neither is nearly as like any other. */
  readonly isSame: boolean;
}

/** For each topic of `model`, the nearest of `other`. The two may have other words and other numbers of topics. */
export async function counterparts(
  model: ModelData,
  other: ModelData,
  signal?: AbortSignal,
): Promise<Counterpart[]> {
  const pacer = new Pacer(signal);
  const ids = new Map(other.vocabulary.map((word, w) => [word, w]));
  const compare = cosinesWith(await signatures(other, pacer));
  const own = await signatures(model, pacer);
  const cosines: Float64Array[] = [];
  await pacer.each(own.length, 1, (k) => {
    const words = own[k].words.map((w) => ids.get(model.vocabulary[w]) ?? -1);
    cosines.push(compare({ ...own[k], words }));
  });
  return cosines.map((row, k) => {
    const [topic] = largest(row, 1);
    const similarity = Math.min(row[topic], 1);
    const isRival = (cosine: number) => cosine >= RIVAL * similarity;
    const hasRival =
      row.some((cosine, j) => j !== topic && isRival(cosine)) ||
      cosines.some((otherRow, i) => i !== k && isRival(otherRow[topic]));
    return { topic, similarity, isSame: similarity >= SAME && !hasRival };
  });
}

/** For each topic of `model`, the same topic of `other`, or -1. */
async function placesIn(other: ModelData, model: ModelData, signal?: AbortSignal): Promise<number[]> {
  return (await counterparts(model, other, signal)).map(({ topic, isSame }) => (isSame ? topic : -1));
}

/**
 * The names for a fresh fit: those of the same topics in the present fit, else in the others, the latest first.
 * `origins` has each new topic's number in the present fit, or -1.
 */
export async function carryNames(
  { model, names: ofSeeds }: NewFit,
  present: Fit,
  others: readonly OtherFit[],
  signal?: AbortSignal,
): Promise<{ names: string[]; origins: number[] }> {
  const carried = indices(model.topics).map(() => '');
  const offered = new Set(['']);
  function take({ names, settings }: FitRecord, places: readonly number[]): void {
    // A name that seed words bring stands, unless that fit had it too and the person changed it there.
    const earlierSeeds = toSeedLists(settings.fit.seedWords).map(({ name }) => name);
    const taken = new Set([...carried, ...ofSeeds]);
    places.forEach((place, k) => {
      const isOpen = !carried[k] && (!ofSeeds[k] || earlierSeeds[place] === ofSeeds[k]);
      if (place >= 0 && isOpen && (!taken.has(names[place]) || names[place] === ofSeeds[k]))
        carried[k] = names[place];
    });
    for (const name of names) offered.add(name);
  }
  const origins = await placesIn(present.model, model, signal);
  take(present, origins);
  for (const other of others.toReversed()) {
    if (other.fit.names.every((name) => offered.has(name))) continue;
    take(other.fit, await placesIn(await decodeOtherModel(other), model, signal));
  }
  return { names: carried.map((name, k) => name || ofSeeds[k]), origins };
}
