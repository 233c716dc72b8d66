// Vietnamese puts a space after every syllable, and most of its nouns have two.
import type { Phrase } from '../../corpus/text-settings.ts';
import type { Rules } from '../rules.ts';
import { eachBlock, type Steps } from '../steps.ts';
import { AFTER_BREAK, CAPITALISED, CASE_BITS, FORM_BITS } from '../token-bits.ts';
import type { TokenStream } from '../token-stream.ts';
import { findCollocations, PieceCounter } from './pieces.ts';
import { VIETNAMESE_WORDS } from './vietnamese-words.ts';

const SYLLABLE = /^(?:ngh?|[cgknpt]h|tr|qu|[b-dđghklmnprstvx])?[aeiouy]{1,3}(?:ng|[cn]h|[cmnpt])?$/;
const COLLOCATION = { minCount: 3, minNpmi: 0.5 };
const MAX_NAME = 4;
/** Titles and classifiers keep close to the next word, without being part of it. */
const BEFORE_NOUNS = 'ông bà anh chị em cô chú bác ngôi căn chiếc cái đứa'.split(' ');
/** Words of other languages can look like syllables, but have none of these. */
const ACCENTED = /[^ -~]/;

/** Runs of capitalised syllables: Hà Nội, Nguyễn Văn An. At a sentence's start, only a free syllable can begin one. */
function* findNames(
  stream: TokenStream,
  isSyllable: readonly boolean[],
  isFree: readonly boolean[],
): Steps<Phrase[]> {
  const { tokens } = stream;
  const names = new PieceCounter(stream);
  const isCapitalised = (i: number) =>
    (tokens[i] & CASE_BITS) === CAPITALISED &&
    (tokens[i] < AFTER_BREAK ? isSyllable : isFree)[tokens[i] & FORM_BITS];
  yield* eachBlock(tokens.length, (start, end) => {
    for (let first = start; first < end; first++) {
      if (!isCapitalised(first) || (tokens[first] < AFTER_BREAK && isCapitalised(first - 1))) continue;
      let next = first + 1;
      while (next < tokens.length && tokens[next] < AFTER_BREAK && isCapitalised(next)) next++;
      if (next - first > 1 && next - first <= MAX_NAME) names.add(first, next);
    }
  });
  return names.recurring();
}

/** The words of several syllables: common ones from a list, names by their capitals, and others by keeping together. */
export function* findVietnameseWords(
  stream: TokenStream,
  rules: Rules,
  stopWords: readonly string[],
): Steps<Phrase[]> {
  const spellings = stream.lexicon.forms.map(({ spelling }) => spelling);
  const isSyllable = spellings.map((spelling) =>
    SYLLABLE.test(spelling.normalize('NFD').replace(/\p{M}/gu, '')),
  );
  const isFree = spellings.map(
    (spelling, form) => isSyllable[form] && !rules.isListed(spelling) && !BEFORE_NOUNS.includes(spelling),
  );
  const names = (yield* findNames(stream, isSyllable, isFree)).filter(({ shown }) => ACCENTED.test(shown));
  const known = [
    ...VIETNAMESE_WORDS.trim()
      .split(/\s+/)
      .map((word) => word.split('_')),
    ...stopWords.map((word) => word.split(' ')).filter((syllables) => syllables.length > 1),
    ...names.map(({ words }) => words),
  ];
  const listed = new Set(known.map((syllables) => syllables.join(' ')));
  const found = yield* findCollocations(stream, rules, known, isFree, COLLOCATION);
  return found.filter(({ shown }) => listed.has(shown) || ACCENTED.test(shown));
}
