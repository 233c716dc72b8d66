import { scriptOf } from './scripts.ts';

type Stem = (word: string) => string;

const STEMMERS: Readonly<Record<string, () => Promise<{ stemmer: Stem }>>> = {
  ar: () => import('@orama/stemmers/arabic'),
  da: () => import('@orama/stemmers/danish'),
  de: () => import('@orama/stemmers/german'),
  el: () => import('@orama/stemmers/greek'),
  en: () => import('porter2').then(({ stem }) => ({ stemmer: stem })),
  es: () => import('@orama/stemmers/spanish'),
  fi: () => import('@orama/stemmers/finnish'),
  fr: () => import('@orama/stemmers/french'),
  ga: () => import('@orama/stemmers/irish'),
  hi: () => import('@orama/stemmers/indian'),
  hu: () => import('@orama/stemmers/hungarian'),
  hy: () => import('@orama/stemmers/armenian'),
  id: () => import('@orama/stemmers/indonesian'),
  it: () => import('@orama/stemmers/italian'),
  lt: () => import('@orama/stemmers/lithuanian'),
  nl: () => import('@orama/stemmers/dutch'),
  no: () => import('@orama/stemmers/norwegian'),
  pt: () => import('@orama/stemmers/portuguese'),
  ro: () => import('@orama/stemmers/romanian'),
  ru: () => import('@orama/stemmers/russian'),
  sv: () => import('@orama/stemmers/swedish'),
  ta: () => import('@orama/stemmers/tamil'),
  tr: () => import('@orama/stemmers/turkish'),
  uk: () => import('@orama/stemmers/ukrainian'),
};

export function hasStemmer(language: string): boolean {
  return Object.hasOwn(STEMMERS, language);
}

/** Stems each word of a spelling with the stemmer of its script, if it has one. */
export async function loadStemmer(languages: readonly string[]): Promise<Stem> {
  const stemmers = await Promise.all(
    languages.map(async (language) => ({
      script: new RegExp(`^[\\p{sc=${scriptOf(language)}}\\p{M}]+$`, 'u'),
      stem: (await STEMMERS[language]()).stemmer,
    })),
  );
  if (stemmers.length === 0) return (spelling) => spelling;
  const stemWord: Stem = (word) => stemmers.find(({ script }) => script.test(word))?.stem(word) || word;
  return (spelling) => spelling.split(' ').map(stemWord).join(' ');
}
