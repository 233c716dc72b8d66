// What a language needs done to the training texts before their tokens are its words.
import type { Pacer } from '../../core/pacer.ts';
import type { Phrase } from '../../corpus/text-settings.ts';
import { dropKoreanEndings, lowerTurkishI } from '../respell.ts';
import type { Rules } from '../rules.ts';
import { runPaced } from '../steps.ts';
import type { TokenStream } from '../token-stream.ts';
import { loadStopList } from './detect.ts';
import { endsInHangul } from './korean.ts';

/** Respells Korean and Turkish tokens in place, and returns the Vietnamese and Thai words that are to be joined. */
export async function findWords(stream: TokenStream, rules: Rules, pacer: Pacer): Promise<Phrase[]> {
  const { lexicon } = stream;
  if (rules.ownTokenizer) return [];
  await runPaced(
    lowerTurkishI(stream, rules, (spelling) => lexicon.find(spelling) !== undefined, false),
    pacer,
  );
  if (lexicon.forms.some(({ spelling }) => endsInHangul(spelling))) {
    const { findKoreanWords } = await import('./korean-nouns.ts');
    const words = await runPaced(findKoreanWords(stream, rules), pacer);
    await runPaced(
      dropKoreanEndings(stream, (spelling) => words.has(spelling)),
      pacer,
    );
  }
  const phrases: Phrase[][] = [];
  if (rules.languages.includes('vi')) {
    const { findVietnameseWords } = await import('./vietnamese.ts');
    phrases.push(await runPaced(findVietnameseWords(stream, rules, await loadStopList('vi')), pacer));
  }
  if (rules.languages.includes('th')) {
    const { findThaiWords } = await import('./thai.ts');
    phrases.push(await runPaced(findThaiWords(stream, rules), pacer));
  }
  return phrases.flat();
}
