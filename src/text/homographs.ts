// Some stop words are spelt like an acronym or a noun: US, WHO, Würde, l'été. How a token is written tells which it is.
import type { Rules } from './rules.ts';
import { eachBlock, type Steps } from './steps.ts';
import { AFTER_BREAK, ALL_CAPITALS, CAPITALISED, CASE_BITS, ELIDED, FORM_BITS } from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';

/** So many words in capitals, side by side, are a heading or a shout. */
const SHOUTED_WORDS = 3;

/** The first token of the sentence that holds a position, and the first of the next. */
function sentenceAround({ sentenceOffsets }: TokenStream, position: number): [number, number] {
  let low = 0;
  let high = sentenceOffsets.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (sentenceOffsets[middle] <= position) low = middle;
    else high = middle;
  }
  return [sentenceOffsets[low], sentenceOffsets[high]];
}

const isInCapitals = (token: number) => (token & CASE_BITS) === ALL_CAPITALS;

/** Whether a token in capitals has them because the words around it do. */
export function isAmidCapitals(stream: TokenStream, position: number): boolean {
  const { tokens, lexicon } = stream;
  const [start, end] = sentenceAround(stream, position);
  let first = position;
  let last = position;
  while (first > start && tokens[first] < AFTER_BREAK && isInCapitals(tokens[first - 1])) first--;
  while (last + 1 < end && tokens[last + 1] < AFTER_BREAK && isInCapitals(tokens[last + 1])) last++;
  if (last - first + 1 >= SHOUTED_WORDS) return true;
  let capitals = 0;
  for (let i = start; i < end; i++) {
    if (isInCapitals(tokens[i])) capitals++;
    else if (!lexicon.forms[tokens[i] & FORM_BITS].dropped) return false;
  }
  return capitals > 1;
}

/** Gives each token that is such an acronym or noun a form of its own, and returns those forms. */
export function* markHomographs(stream: TokenStream, { homographs, determiners }: Rules): Steps<Set<number>> {
  const { tokens, lexicon } = stream;
  const twins = new Int32Array(lexicon.forms.length);
  const acronyms = new Set<number>();
  const marked = new Set<number>();
  for (const spelling of homographs) {
    const form = lexicon.find(spelling.toLowerCase());
    if (form === undefined) continue;
    twins[form] = lexicon.forms.push({ spelling, dropped: undefined }) - 1;
    marked.add(twins[form]);
    if (spelling === spelling.toUpperCase()) acronyms.add(form);
  }
  if (marked.size === 0) return marked;

  function isWord(i: number): boolean {
    const letterCase = tokens[i] & CASE_BITS;
    if (acronyms.has(tokens[i] & FORM_BITS)) return letterCase === ALL_CAPITALS && !isAmidCapitals(stream, i);
    if (letterCase === ELIDED) return true;
    if (tokens[i] < AFTER_BREAK)
      return letterCase === CAPITALISED || determiners.has(lexicon.forms[tokens[i - 1] & FORM_BITS].spelling);
    // After punctuation a capital may open a quotation, unless it goes on with a list of nouns.
    const isList = letterCase === CAPITALISED && (tokens[i - 1] & CASE_BITS) === CAPITALISED;
    return isList && sentenceAround(stream, i)[0] < i;
  }
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) {
      const twin = twins[tokens[i] & FORM_BITS];
      if (twin > 0 && isWord(i)) tokens[i] = (tokens[i] & ~FORM_BITS) | twin;
    }
  });
  return marked;
}
