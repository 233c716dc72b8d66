import type { Pacer } from '../core/pacer.ts';
import type { Phrase } from '../corpus/text-settings.ts';
import { type Reading, readTexts } from './read.ts';
import { FORM_BITS } from './stream.ts';

/** Each entry of a list with the tokens that it would be cut into in a text. */
export async function cutEntries(
  entries: readonly string[],
  reading: Reading,
  pacer: Pacer,
): Promise<Phrase[]> {
  const { tokens, bounds, lexicon } = await readTexts(entries, { ...reading, cutPassages: false }, pacer);
  const spellingOf = (token: number) => lexicon.forms[token & FORM_BITS].spelling;
  return entries.map((shown, i) => ({
    shown,
    words: Array.from(tokens.subarray(bounds[i], bounds[i + 1]), spellingOf),
  }));
}

/** Addresses and markup have no spelling, and cannot be part of a phrase. */
export function isPhrase({ words }: Phrase): boolean {
  return words.length > 1 && !words.includes('');
}
