import {
  custom,
  either,
  integer,
  type OptionsOf,
  type OptionTable,
  SIGNAL,
  SWITCH,
  TEXTS,
  withoutUndefined,
  WORDS,
} from '../core/options.ts';
import type { Phrase, TextSettings, Tokenizer } from '../corpus/text-settings.ts';
import { FILTER_OPTIONS } from './filter-options.ts';
import { knownLanguages, MAX_LANGUAGES } from './languages/scripts.ts';
import { DEFAULT_MIN_LENGTH, isPhraseList, ownTokenizers } from './settings.ts';

export const DEFAULT_PASSAGE_WORDS = 200;

/** The distinct codes in a `language` option, without regions (pt-BR is pt). Undefined for 'auto'. */
export function languageCodes(language: string | readonly string[]): string[] | undefined {
  const tags = [language].flat().flatMap((list) => list.toLowerCase().split(/ *, */));
  return tags.join() === 'auto' ? undefined : [...new Set(tags.map((tag) => tag.split(/[-_]/)[0]))];
}

function isLanguage(value: unknown): boolean {
  if (!TEXTS.accepts(value)) return false;
  const codes = languageCodes(value) ?? [];
  return codes.length < MAX_LANGUAGES && codes.every((code) => knownLanguages().includes(code));
}

export const TEXT_OPTIONS = {
  passages: {
    type: either('switch or number', integer(1), SWITCH),
    help: `Cuts long texts, between sentences, into passages of about this many words, or ${DEFAULT_PASSAGE_WORDS} without a number`,
    offHelp: 'Keeps every text whole, however long',
    defaultText: 'on for long texts',
    label: 'Cut long texts into passages',
    valueLabels: { number: 'Words in a passage' },
    placeholder: String(DEFAULT_PASSAGE_WORDS),
  },
  phrases: {
    type: SWITCH,
    help: 'Finds phrases of two or three words, such as "united states". Your own go in `joinPhrases`',
    default: false,
    label: 'Find phrases, such as “united states”',
  },
  stem: {
    type: SWITCH,
    help: "Counts a word's inflections as one word, shown as the commonest of them",
    default: false,
    label: 'Count a word’s forms as one',
  },
  dropDuplicates: {
    type: SWITCH,
    help: "Empties a document that has an earlier one's tokens in the same order. Its row stays",
    default: false,
    label: 'Ignore duplicate texts',
  },
  dropBoilerplate: {
    type: SWITCH,
    help: 'Removes copyright notices, placeholders such as "[deleted]", and footers that many texts repeat',
    offHelp: 'Keeps copyright notices, placeholders and repeated footers',
    default: true,
    label: 'Ignore boilerplate and placeholders',
  },
  keepEmoji: {
    type: SWITCH,
    help: 'Counts each emoji as a word',
    default: false,
    label: 'Count emoji as words',
  },
  builtInStopWords: {
    type: SWITCH,
    help: "Whether the languages' own stop words are removed",
    offHelp: "Keeps the languages' own stop words",
    default: true,
    label: 'Remove the language’s stop words',
  },
  language: {
    type: custom<string | readonly string[]>(
      'texts',
      `'auto' or under ${MAX_LANGUAGES} codes among ${knownLanguages().toSorted().join(', ')}`,
      isLanguage,
    ),
    help: 'The ISO 639-1 codes that choose stop words and stemmers, such as en or zh,en',
    default: 'auto',
    label: 'Language',
    get valueLabels(): Record<string, string> {
      const names = new Intl.DisplayNames('en', { type: 'language' });
      const labels = knownLanguages().map((code) => [code, names.of(code) ?? code] as const);
      return {
        auto: 'Detect it',
        ...Object.fromEntries(labels.toSorted(([, a], [, b]) => a.localeCompare(b))),
      };
    },
  },
  stopWords: FILTER_OPTIONS.stopWords,
  keepWords: { type: WORDS, help: 'Words that no step removes, such as us or 1984', label: 'Words to keep' },
  joinPhrases: {
    type: WORDS,
    help: 'Your own phrases. They may hold stop words and numbers, and are never pruned',
    label: 'Phrases to join',
  },
  knownPhrases: {
    type: custom<readonly Phrase[]>('code', "a model's text.phrases", isPhraseList),
    help: "A model's `text.phrases`, to be joined again. Unlike your own, they are pruned as any word is",
  },
  knownBoilerplate: {
    type: { ...WORDS, entry: 'code' },
    help: "A model's `text.boilerplate`, to be removed again",
  },
  userWords: { type: WORDS, help: 'Words that are never split in Chinese, Japanese or Thai' },
  minLength: {
    type: integer(1),
    help: 'The fewest letters of a word. One Chinese character or Korean syllable is always enough',
    default: DEFAULT_MIN_LENGTH,
  },
  minDocuments: FILTER_OPTIONS.minDocuments,
  maxDocumentShare: FILTER_OPTIONS.maxDocumentShare,
  maxWords: { ...FILTER_OPTIONS.maxWords, default: 100_000 },
  tokenizer: {
    type: custom<Tokenizer>(
      'function',
      'a function from a text to its tokens',
      (f) => typeof f === 'function',
    ),
    help: 'Cuts a text into an array of tokens, in place of splitting, case folding and the removal of non-words',
  },
  signal: SIGNAL,
} satisfies OptionTable;

/** How `buildCorpus` and `streamCorpus` turn texts into words. */
export type TextOptions = OptionsOf<typeof TEXT_OPTIONS>;

/** The options that treat new input as a model's own was treated. A loaded model lacks its `tokenizer`. */
export function continuingOptions(text: TextSettings): TextOptions {
  const { stopWords, keepWords, userWords, minLength, minDocuments, maxDocumentShare, maxWords } = text;
  return withoutUndefined({
    passages: text.passageWords ?? false,
    phrases: text.findPhrases ?? false,
    stem: text.stemmers.length > 0,
    dropDuplicates: text.dropDuplicates ?? false,
    dropBoilerplate: text.boilerplate !== undefined,
    knownBoilerplate: text.boilerplate,
    builtInStopWords: Object.keys(text.stopLists).length > 0,
    keepEmoji: text.keepEmoji,
    language: text.languages,
    // The user's `joinPhrases` are among both the known phrases and the words to keep.
    knownPhrases: text.phrases,
    tokenizer: ownTokenizers.get(text),
    stopWords,
    keepWords,
    userWords,
    minLength,
    minDocuments,
    maxDocumentShare,
    maxWords,
  });
}
