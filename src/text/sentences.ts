/** No rule here looks at letter case, so that a text in capitals has the same sentences. */
const ABBREVIATION =
  /^(?:\p{L}|[a-z](?:\.[a-z])+|mrs?|ms|messrs|drs?|prof|rev|hon|sen|rep|gov|gen|col|capt|lt|sgt|[js]r|st|mt|vs|cf|al|viz|approx|dept|inc|ltd|co|corp|fig|eq|vol|pp|jan|feb|aug|sept?|oct|nov|dec|mme|mlle|sra|bzw|nr|ca)$/u;
/** Closing quotes and brackets belong to the sentence before them. */
const STOP = /(?:[!?…。！？｡।॥؟۔።։။។]|[.．](?=["'”’»)\]]*\s))[.!?…。！？"'”’»)\]」』）]*/g;
/** A blank line, or a line that begins a list item or a heading. One line end alone may be a hard wrap. */
const PARAGRAPH = /(?:\r\n|\n|\r(?!\n))[ \t\u3000]{0,80}(?:[\r\n]|[-*•#]{1,6} )|[\f\u2029]/;
const UNCASED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const JOINER = /^(?:\s*|[-‐‑]\s*|[_&/.])$/;

/** What stands between two tokens of one sentence: nothing that breaks a phrase, or punctuation. */
export const ADJACENT = -2;
const SEPARATED = -1;

export function isAbbreviation(word: string): boolean {
  return ABBREVIATION.test(word) && !UNCASED.test(word);
}

/** ADJACENT, SEPARATED, or how far into the gap between two tokens their sentence ends. */
export function readGap(gap: string, wordBefore: string): number {
  if (gap === '. ' && !isAbbreviation(wordBefore)) return 1;
  const paragraph = gap.length > 1 || gap === '\f' || gap === '\u2029' ? gap.search(PARAGRAPH) : -1;
  const abbreviated = gap[0] === '.' && isAbbreviation(wordBefore);
  STOP.lastIndex = abbreviated ? 1 : 0;
  if (STOP.test(gap) && (paragraph < 0 || STOP.lastIndex <= paragraph)) return STOP.lastIndex;
  if (paragraph >= 0) return gap.slice(0, paragraph).trimEnd().length;
  return JOINER.test(abbreviated ? gap.slice(1) : gap) ? ADJACENT : SEPARATED;
}
