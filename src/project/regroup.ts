// What becomes of a project's names and settings when topics are merged or split, and when a change of fit is undone.
import { indices } from '../core/arrays.ts';
import { type Groups, joinAlpha, joinNames, joinSeedWords } from '../models/join-topics.ts';
import type { Model } from '../models/model-types.ts';
import { hasWords, SEED_WORDS, type SeedList, toSeedLists, toSeedWords } from '../models/seed-lists.ts';
import { splitAlpha } from '../models/split-topic.ts';
import type { Fit, NewFit, Settings } from './data.ts';

/** A fit, with the settings that were waiting for the next one. */
export interface Stage {
  readonly fit: Fit;
  readonly settings: Settings;
}

/** How the things that are listed by topic are listed for other topics. */
export interface Renumbering {
  readonly names: (names: readonly string[]) => readonly string[];
  readonly seeds: (lists: readonly SeedList[]) => readonly SeedList[];
  readonly alpha: (alpha: ArrayLike<number>) => Settings['fit']['alpha'];
  /** For each new topic, its number before; -1 if it is not the same topic. */
  readonly origins: readonly number[];
}

const NO_SEEDS: SeedList = { name: '', words: [] };

export function merging(groups: Groups, { topicSizes }: Model): Renumbering {
  return {
    names: (names) => joinNames(names, groups, topicSizes),
    seeds(lists) {
      const named = groups.map((group) => group.filter((k) => lists[k].name));
      const names = joinNames(
        lists.map(({ name }) => name),
        named,
        topicSizes,
      );
      return joinSeedWords(
        lists.map(({ words }) => words),
        groups,
      ).map((words, k) => ({ name: names[k], words }));
    },
    alpha: (alpha) => joinAlpha(alpha, groups),
    origins: groups.map((group) => (group.length === 1 ? group[0] : -1)),
  };
}

export function splitting(topic: number, { topics }: Model): Renumbering {
  return {
    names: (names) => [...names, ''],
    seeds: (lists) => [...lists, NO_SEEDS],
    alpha: (alpha) => splitAlpha(alpha, topic),
    origins: [...indices(topics).with(topic, -1), -1],
  };
}

/** K lists, and after them any that were typed for topics which the fit does not have. */
function seedListsOf({ fit: { seedWords } }: Settings, K: number): SeedList[] {
  const lists = SEED_WORDS.accepts(seedWords) ? toSeedLists(seedWords) : [];
  return indices(Math.max(K, lists.length)).map((k) => lists[k] ?? NO_SEEDS);
}

/** Settings for K topics, made fit for the new ones. What was set for another number of topics stays as it is. */
function renumberSettings(settings: Settings, K: number, renumbering: Renumbering): Settings {
  const { topics, alpha, seedWords } = settings.fit;
  const before = seedListsOf(settings, K);
  const lists = [...renumbering.seeds(before.slice(0, K)), ...before.slice(K)];
  const last = lists.findLastIndex((list) => hasWords(list) || list.name);
  const fit = {
    ...settings.fit,
    ...(topics === K && { topics: renumbering.origins.length }),
    ...(typeof alpha === 'object' && alpha.length === K && { alpha: renumbering.alpha(alpha) }),
    ...((last >= 0 || SEED_WORDS.accepts(seedWords)) && { seedWords: toSeedWords(lists.slice(0, last + 1)) }),
  };
  return { ...settings, fit };
}

/** The stage that follows once a merge or a split has given this model. Its checks are yet to be made. */
export function regrouped(
  { fit, settings }: Stage,
  model: Model,
  renumbering: Renumbering,
): { fit: NewFit; settings: Settings } {
  const renumber = (some: Settings) => renumberSettings(some, fit.model.topics, renumbering);
  return {
    fit: { corpus: fit.corpus, model, settings: renumber(fit.settings), names: renumbering.names(fit.names) },
    settings: renumber(settings),
  };
}

/** The stage that another replaced, and how the two are related. */
export interface Earlier extends Stage {
  /** For each topic of the other stage, its number in this one, or -1. */
  readonly origins: readonly number[];
  /** The names that the other stage began with. */
  readonly firstNames: readonly string[];
}

/**
 * Goes back to the stage before a fit, a merge or a split, with the names and settings that have been given since.
 * Only the topics that were changed take their earlier seed words. The result's `origins` are for the way forward again.
 */
export function restored(present: Stage, earlier: Earlier): Stage & Pick<Renumbering, 'origins'> {
  const { origins, firstNames } = earlier;
  const K = earlier.fit.model.topics;
  const places = indices(K).map((k) => origins.indexOf(k));
  const earlierSeeds = seedListsOf(earlier.settings, K);
  const back: Renumbering = {
    names: (names) =>
      places.map((place, k) =>
        place < 0 || names[place] === firstNames[place] ? earlier.fit.names[k] : names[place],
      ),
    seeds: (lists) => places.map((place, k) => (place < 0 ? earlierSeeds[k] : lists[place])),
    alpha: (alpha) =>
      places.includes(-1) ? earlier.settings.fit.alpha : places.map((place) => alpha[place]),
    origins: places,
  };
  return {
    fit: { ...earlier.fit, names: back.names(present.fit.names) },
    settings: renumberSettings(present.settings, origins.length, back),
    origins: places,
  };
}
