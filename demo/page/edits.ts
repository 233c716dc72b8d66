// Changes to the lists of words in the settings.
import { indices } from '../../src/core/arrays.ts';
import { hasWords, type SeedList, toSeedLists, toSeedWords } from '../../src/models/seed-lists.ts';
import type { Settings } from '../../src/project/data.ts';
import { change, settings } from './state.ts';

export type WordList = 'stopWords' | 'keepWords' | 'joinPhrases' | 'userWords';

const NO_SEEDS: SeedList = { name: '', words: [] };
export const seedListOf = ({ fit }: Settings, topic: number) =>
  toSeedLists(fit.seedWords).at(topic) ?? NO_SEEDS;
export const seededCount = ({ fit }: Settings) => toSeedLists(fit.seedWords).length;

const toggled = (entry: string, list: readonly string[] = []) =>
  list.includes(entry) ? list.filter((other) => other !== entry) : [...list, entry];

export function setSeeds(topic: number, changes: Partial<SeedList>): void {
  const lists = indices(Math.max(topic + 1, seededCount(settings.value))).map((k) => ({
    ...seedListOf(settings.value, k),
    ...(k === topic && changes),
  }));
  change('fit', { seedWords: toSeedWords(lists.slice(0, lists.findLastIndex(hasWords) + 1)) });
}

/** A word cannot both seed a topic and be removed, so the later wish ends the earlier. */
export function toggleSeed(topic: number, word: string): void {
  const words = toggled(word, seedListOf(settings.value, topic).words);
  if (words.includes(word) && settings.value.text.stopWords?.includes(word)) toggleEntry('stopWords', word);
  setSeeds(topic, { words });
}

export function toggleEntry(list: WordList, entry: string): void {
  const entries = toggled(entry, settings.value.text[list]);
  change('text', { [list]: entries });
  if (list !== 'stopWords' || !entries.includes(entry)) return;
  for (const [topic, { words }] of toSeedLists(settings.value.fit.seedWords).entries())
    if (words.includes(entry)) toggleSeed(topic, entry);
}

/** Turns a word to remove such as "flight virgin" into its words. */
export function splitStopWord(entry: string): void {
  toggleEntry('stopWords', entry);
  for (const word of entry.split(/\s+/))
    if (!settings.value.text.stopWords!.includes(word)) toggleEntry('stopWords', word);
}
