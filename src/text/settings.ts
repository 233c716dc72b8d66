import { WebtopicsError } from '../core/errors.ts';
import type { TextSettings } from '../corpus/text-settings.ts';
import { MAX_LANGUAGES } from './languages/scripts.ts';
import { hasStemmer } from './languages/stemmers.ts';

export const DEFAULT_MIN_LENGTH = 2;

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
const isPhrase = (value: unknown) =>
  isRecord(value) && typeof value.shown === 'string' && isStrings(value.words) && value.words.length > 1;

const CHECKS: Readonly<Record<keyof TextSettings, (value: unknown) => boolean>> = {
  languages: isCodes,
  stopLists: (value) =>
    isRecord(value) && isCodes(Object.keys(value)) && Object.values(value).every(isStrings),
  stopWords: isStrings,
  keepWords: isStrings,
  userWords: isStrings,
  kanji: isFlag,
  phrases: (value) => Array.isArray(value) && value.every(isPhrase),
  minLength: isCount,
  stemmers: (value) => isCodes(value) && value.every(hasStemmer),
  passageWords: (value) => value === undefined || isCount(value),
  ownTokenizer: isFlag,
  columns: (value) => value === undefined || isStrings(value),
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
