/** Words that count as one when they stand side by side. */
export interface Phrase {
  /** Its spelling in the vocabulary. */
  readonly shown: string;
  readonly words: readonly string[];
}

/** Everything needed to turn new text into tokens as the training text was. Plain JSON, stored in model files. */
export interface TextSettings {
  /** ISO 639-1 codes. Of those that share a script, the commonest comes first. */
  readonly languages: readonly string[];
  /** The stop words in force, by language. They are stored so that a later release's lists change no model. */
  readonly stopLists: Readonly<Record<string, readonly string[]>>;
  /** Stop words that stay where they are written as an acronym or a noun, as they are then shown: US, Würde, été. */
  readonly homographs?: readonly string[];
  /** The words after which one of those is a noun. */
  readonly determiners?: readonly string[];
  /** Compounds that were removed as common. Unlike others that the vocabulary lacks, they are not tried in parts. */
  readonly commonCompounds?: readonly string[];
  readonly keepEmoji?: boolean;
  /** The user's own stop words and phrases. */
  readonly stopWords: readonly string[];
  /** Words that no step removes. */
  readonly keepWords: readonly string[];
  /** Words that are never split in Chinese, Japanese or Thai. */
  readonly userWords: readonly string[];
  /** Whether Chinese characters are read as Japanese even in a text without kana. */
  readonly kanji: boolean;
  readonly phrases: readonly Phrase[];
  /** The fewest letters of a word in an alphabet. */
  readonly minLength: number;
  /** The languages whose stemmers apply, one for each script; empty without stemming. */
  readonly stemmers: readonly string[];
  /** The words of a passage, where long texts were cut. */
  readonly passageWords?: number;
  /** Whether the user's own tokeniser cut the text. A function cannot be stored, so it is given again. */
  readonly ownTokenizer: boolean;
  /** Hashes of the repeated sentences that are removed. Where it is absent, notices and placeholders stay too. */
  readonly boilerplate?: readonly string[];
  /** The columns that the command read the text from, where it was given a table. */
  readonly columns?: readonly string[];

  // Options that do not affect new text, kept for a fit that continues the model. Absent unless they were given.
  readonly minDocuments?: number;
  readonly maxDocumentShare?: number;
  readonly maxWords?: number;
  readonly dropDuplicates?: boolean;
  /** The option `phrases`. */
  readonly findPhrases?: boolean;
}

/** A model or a corpus: anything with a vocabulary and the settings that made it. */
export interface Encodable {
  readonly vocabulary: readonly string[];
  readonly text?: TextSettings;
}

/** A user's own way of cutting a text into tokens. */
export type Tokenizer = (text: string) => string[];
