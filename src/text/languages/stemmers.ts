import type { PackSource } from './pack.ts';
import { scriptOf } from './scripts.ts';

type Stem = (word: string) => string;

/** The languages whose pack has a stemmer. */
const STEMMED = 'ar da de el en es fi fr ga hi hu hy id it lt nl no pt ro ru sv ta tr uk';

export function hasStemmer(language: string): boolean {
  return STEMMED.split(' ').includes(language);
}

/** Stems each word of a spelling with the stemmer of its script, if it has one. */
export async function loadStemmer(languages: readonly string[], packs: PackSource): Promise<Stem> {
  const stemmers = await Promise.all(
    languages.map(async (language) => ({
      script: new RegExp(`^[\\p{sc=${scriptOf(language)}}\\p{M}]+$`, 'u'),
      stem: (await packs(language)).stem!,
    })),
  );
  if (stemmers.length === 0) return (spelling) => spelling;
  const stemWord: Stem = (word) => stemmers.find(({ script }) => script.test(word))?.stem(word) || word;
  return (spelling) => spelling.split(' ').map(stemWord).join(' ');
}
