import { WebtopicsError } from '../core/errors.ts';
import type { Phrase, TextSettings, Tokenizer } from '../corpus/text-settings.ts';
import { MAX_LANGUAGES } from './languages/scripts.ts';
import { hasStemmer } from './languages/stemmers.ts';

export const DEFAULT_MIN_LENGTH = 2;

/**
 * The user's tokeniser for the settings that it made. Settings must stay plain data, yet a model fitted in this
 * process should read new text without being given the function again.
 */
export const ownTokenizers = /* @__PURE__ */ new WeakMap<TextSettings, Tokenizer>();

export function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const isFlag = (value: unknown) => typeof value === 'boolean';
const isCount = (value: unknown) => typeof value === 'number' && Number.isInteger(value) && value >= 1;
const isCodes = (value: unknown): value is string[] =>
  isStrings(value) && value.length <= MAX_LANGUAGES && value.every((code) => /^[a-z]{2}$/.test(code));
const optional = (isValid: (value: unknown) => boolean) => (value: unknown) =>
  value === undefined || isValid(value);

export const isPhraseList = (value: unknown): value is Phrase[] =>
  Array.isArray(value) &&
  value.every(
    (item) =>
      isRecord(item) && typeof item.shown === 'string' && isStrings(item.words) && item.words.length > 1,
  );

const CHECKS: Readonly<Record<keyof TextSettings, (value: unknown) => boolean>> = {
  languages: isCodes,
  stopLists: (value) =>
    isRecord(value) && isCodes(Object.keys(value)) && Object.values(value).every(isStrings),
  homographs: optional(isStrings),
  determiners: optional(isStrings),
  commonCompounds: optional(isStrings),
  keepEmoji: optional(isFlag),
  stopWords: isStrings,
  keepWords: isStrings,
  userWords: isStrings,
  kanji: isFlag,
  phrases: isPhraseList,
  minLength: isCount,
  stemmers: (value) => isCodes(value) && value.every(hasStemmer),
  passageWords: optional(isCount),
  ownTokenizer: isFlag,
  boilerplate: optional(isStrings),
  columns: optional(isStrings),
  minDocuments: optional(isCount),
  maxDocumentShare: optional((value) => typeof value === 'number' && value >= 0 && value <= 1),
  maxWords: optional(isCount),
  dropDuplicates: optional(isFlag),
  findPhrases: optional(isFlag),
};

/** Checks settings read from a model file. An unknown one is refused: ignoring it would change the tokens. */
export function checkTextSettings(value: unknown): TextSettings {
  const refuse = (fault: string) =>
    new WebtopicsError(
      'invalid-model',
      `The model's text settings ${fault}. The file is damaged, or needs a newer webtopics.`,
    );
  if (!isRecord(value)) throw refuse('are not an object');
  for (const [name, isValid] of Object.entries(CHECKS)) {
    if (!isValid(value[name])) throw refuse(`have no valid "${name}"`);
  }
  const unknown = Object.keys(value).find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown !== undefined) throw refuse(`hold the unknown "${unknown.slice(0, 40)}"`);
  return value as unknown as TextSettings;
}
