/** The languages that have stop words, by script. Chinese and Japanese share their characters. */
const LANGUAGES_BY_SCRIPT: Readonly<Record<string, string>> = {
  Latin:
    'en es fr de pt it nl sv da no fi pl cs sk sl hr hu ro tr id ms vi tl ca gl eu et lv lt ga la af sw ha so st yo zu eo',
  Cyrillic: 'ru uk bg sr',
  Arabic: 'ar fa ur ku',
  Devanagari: 'hi mr ne',
  Han: 'zh ja',
  Hangul: 'ko',
  Thai: 'th',
  Greek: 'el',
  Hebrew: 'he',
  Armenian: 'hy',
  Bengali: 'bn',
  Gujarati: 'gu',
  Gurmukhi: 'pa',
  Myanmar: 'my',
  Khmer: 'km',
  Tamil: 'ta',
  Telugu: 'te',
  Kannada: 'kn',
  Malayalam: 'ml',
};

/** A token's languages are the bits of one number. */
export const MAX_LANGUAGES = 30;

/**
 * The codes of the languages that have a stop list, which the option `language` takes.
 *
 * @example
 * console.log(knownLanguages().includes('de')); // true
 */
export function knownLanguages(): string[] {
  return Object.values(LANGUAGES_BY_SCRIPT).flatMap((codes) => codes.split(' '));
}

export function scriptOf(language: string): string | undefined {
  return Object.keys(LANGUAGES_BY_SCRIPT).find((script) =>
    LANGUAGES_BY_SCRIPT[script].split(' ').includes(language),
  );
}
