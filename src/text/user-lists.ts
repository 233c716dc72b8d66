import type { Pacer } from '../core/pacer.ts';
import type { UnmatchedEntry } from '../corpus/corpus.ts';
import type { Phrase, TextSettings } from '../corpus/text-settings.ts';
import type { TextOptions } from './options.ts';
import { showPhrase } from './phrases.ts';
import { isPhrase, tokeniseEntries, type Tokenising } from './read.ts';
import type { Rules } from './rules.ts';
import { normalise } from './spelling.ts';

/** An entry of one of the user's lists, with the spellings that it has as a token. */
interface Entry extends UnmatchedEntry {
  readonly spellings: readonly string[];
}

export interface UserLists {
  readonly settings: Pick<TextSettings, 'keepWords' | 'stopWords' | 'phrases'>;
  readonly entries: readonly Entry[];
}

/** Without repeats, which would pile up as a model is continued. */
export function distinctPhrases(phrases: readonly Phrase[]): Phrase[] {
  return [
    ...new Map(phrases.map((phrase) => [JSON.stringify([phrase.shown, phrase.words]), phrase])).values(),
  ];
}

/** The user's lists, spelt as tokens are. An entry that a text would have as several tokens is also a phrase. */
export async function readUserLists(
  options: TextOptions,
  tokenising: Tokenising,
  languages: readonly string[],
  pacer: Pacer,
): Promise<UserLists> {
  const phrases = [...(options.knownPhrases ?? [])];
  const entries: Entry[] = [];
  for (const option of ['joinPhrases', 'keepWords', 'userWords', 'stopWords'] as const) {
    const given = options[option] ?? [];
    if (given.length === 0) continue;
    // In Turkish, Irak may be read with either i.
    const hasTwoReadings = languages.includes('tr') && !tokenising.tokenizer;
    const readings = hasTwoReadings ? [given, given.map((entry) => entry.replaceAll('I', 'ı'))] : [given];
    const spellings = given.map((): string[] => []);
    for (const reading of readings) {
      for (const [i, entry] of (await tokeniseEntries(reading, tokenising, pacer)).entries()) {
        const whole = tokenising.tokenizer ? entry.shown : showPhrase(normalise(entry.shown));
        if (isPhrase(entry)) phrases.push({ ...entry, shown: whole });
        spellings[i].push(entry.words.length === 1 ? entry.words[0] : whole);
        if (tokenising.tokenizer) spellings[i].push(whole);
      }
    }
    given.forEach((entry, i) => entries.push({ option, entry, spellings: spellings[i].filter(Boolean) }));
  }
  const spellingsOf = (...names: Entry['option'][]) => [
    ...new Set(entries.filter(({ option }) => names.includes(option)).flatMap(({ spellings }) => spellings)),
  ];
  return {
    settings: {
      keepWords: spellingsOf('joinPhrases', 'keepWords'),
      stopWords: spellingsOf('stopWords'),
      phrases: distinctPhrases(phrases),
    },
    entries,
  };
}

/** The entries that no token matched. `terms` and `formCounts` have an item for each form. */
export function unmatchedEntries(
  { entries }: UserLists,
  { termOf }: Rules,
  terms: readonly string[],
  formCounts: Uint32Array,
): UnmatchedEntry[] {
  if (entries.length === 0) return [];
  const present = new Set(terms.filter((_, form) => formCounts[form] > 0));
  return entries
    .filter(({ entry, spellings }) => entry.trim() && !spellings.some((word) => present.has(termOf(word))))
    .map(({ option, entry }) => ({ option, entry }));
}
