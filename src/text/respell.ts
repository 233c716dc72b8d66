// Where a token could be either of two words, the known words decide: the model's, or those of the texts themselves.
import type { IsKnown } from './compounds.ts';
import { isAmidCapitals } from './homographs.ts';
import { endsInHangul, koreanStems } from './languages/korean.ts';
import { scriptOf } from './languages/scripts.ts';
import type { Rules } from './rules.ts';
import { eachBlock, eachItem, type Steps } from './steps.ts';
import { ALL_CAPITALS, CAPITAL_I, CASE_BITS, FORM_BITS } from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';

/** Takes endings off each Korean token until it is a known word. */
export function* dropKoreanEndings({ tokens, lexicon }: TokenStream, isKnown: IsKnown): Steps {
  if (!lexicon.forms.some(({ spelling }) => endsInHangul(spelling))) return;
  const formOf = new Int32Array(lexicon.forms.length);
  yield* eachItem(lexicon.forms.slice(), ({ spelling }, form) => {
    const word =
      endsInHangul(spelling) && !isKnown(spelling) ? koreanStems(spelling).find(isKnown) : undefined;
    formOf[form] = word === undefined ? form : lexicon.formOfSpelling(word);
  });
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) tokens[i] = (tokens[i] & ~FORM_BITS) | formOf[tokens[i] & FORM_BITS];
  });
}

/** In Turkish a capital I is that of ı, as in Irak and SINIR; but not in IMF and Instagram. */
export function* lowerTurkishI(stream: TokenStream, rules: Rules, isKnown: IsKnown, isModel: boolean): Steps {
  const { tokens, lexicon } = stream;
  if (!rules.languages.includes('tr')) return;
  const isAlone = rules.languages.every((code) => code === 'tr' || scriptOf(code) !== 'Latin');
  function isTurkish(i: number, dotless: string): boolean {
    const dotted = lexicon.forms[tokens[i] & FORM_BITS].spelling;
    if (rules.isListed(dotted)) return false;
    if (isKnown(dotless) || rules.names(dotless)) return true;
    // A model may have met the word only with a dot.
    if (isModel && isKnown(dotted)) return false;
    const isShouted = (tokens[i] & CASE_BITS) === ALL_CAPITALS && isAlone && isAmidCapitals(stream, i);
    return isShouted || /[ışğ]/.test(dotted);
  }
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) {
      const dotless = tokens[i] & CAPITAL_I ? lexicon.dotlessSpelling(tokens[i]) : undefined;
      if (dotless && isTurkish(i, dotless))
        tokens[i] = (tokens[i] & ~FORM_BITS) | lexicon.formOfSpelling(dotless);
    }
  });
}
