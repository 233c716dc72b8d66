// The scanner cuts "IL-6", "R&D" and a word broken at a line's end into parts. Here they are joined again, and taken apart
// once more where the vocabulary lacks the whole.
import { JOINED, type Lexicon } from './lexicon.ts';
import type { Rules } from './rules.ts';
import { eachBlock, type Steps } from './steps.ts';
import {
  AFTER_BREAK,
  ALL_CAPITALS,
  AMPERSAND,
  CAPITALISED,
  CASE_BITS,
  FORM_BITS,
  GERSHAYIM,
  HYPHEN,
  LINE_BREAK,
  LOOSE_HYPHEN,
  TIE_BITS,
} from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';

/** Tokens that were joined into one. */
export interface Compound {
  readonly position: number;
  readonly parts: readonly number[];
}

/** Longer chains are file names and slugs. */
const MAX_PARTS = 4;
/** What a gap that ties two tokens can begin with, unless a soft hyphen ends the first. */
const TIES = '-‐‑&"״”\'';
const LINE_END = /^[-‐‑][ \t]*(?:\r\n?|\n)[ \t]*$/;
const SOFT_LINE_END = /^[ \t]*(?:\r\n?|\n)[ \t]*$/;
const SHORT_LATIN = /^[a-z]{1,3}$/;
/** The stroke stands before an acronym's last letter, which may take an ending. Elsewhere it opens a quotation. */
const HEBREW_ACRONYM = /^[א-ת]+"[א-ת]$|^[א-ת]{2,}"[א-ת](?:י|ים|ית|ות)$/;
/** Words with letter case, and short numbers after the first; or words of a script that has spaces and no case. */
const HYPHENATED = /^\p{Ll}[^-]*(?:-(?:\p{Ll}[^-]*|\d{1,3}\p{Ll}?))+$|^(?:[\u0590-\u0dff]{2,}(?:-|$)){2,}$/u;

/** A hyphen beside one of these English words was typed for a dash. */
const ENGLISH_DASH =
  /^(?:the|and|but|or|that|which)-|-(?:the|an?|and|but|or|that|which|who|it|is|are|was|we|they|he|she|this|to|of|for|with|as|if|i)$/;
/** twenty-five and two-thirds, which are left as the number words that they are made of. */
const ENGLISH_NUMBER =
  /^(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty|one|two|three|four)-(?:one|two|three|four|five|six|seven|eight|nine|half|(?:third|quarter|(?:four|fif|six|eigh|ten)th)s?)$/;
/** The languages that write a pronoun or a particle after a hyphen (dit-il, trata-se), and before one (și-a, t-airgead). */
const ENCLITIC = ['fr', 'pt', 'ro', 'ca', 'gl', 'ru', 'uk'];
const PROCLITIC = ['ro', 'ga'];

/** What the gap between two tokens ties them by, or 0. `lastUnit` is the one before the gap. */
export function readTie(
  gap: string,
  lastUnit: number,
  before: number,
  after: number,
  lexicon: Lexicon,
): number {
  if (gap === '-' || gap === '‐' || gap === '‑') return HYPHEN;
  if (lastUnit !== 0xad && !TIES.includes(gap[0])) return 0;
  const left = lexicon.forms[before & FORM_BITS].spelling;
  const right = lexicon.forms[after & FORM_BITS].spelling;
  if (gap === '&' || gap === '&amp;')
    return SHORT_LATIN.test(left) && SHORT_LATIN.test(right) ? AMPERSAND : 0;
  if (gap === '"' || gap === '״' || gap === '”' || gap === "''")
    return HEBREW_ACRONYM.test(`${left}"${right}`) ? GERSHAYIM : 0;
  if (gap !== '- ' && !(lastUnit === 0xad ? SOFT_LINE_END : LINE_END).test(gap)) return 0;
  const [caseBefore, caseAfter] = [before & CASE_BITS, after & CASE_BITS];
  const continuesWord =
    /^\p{L}\p{M}*\p{L}/u.test(right) &&
    /[\p{L}\p{M}]$/u.test(left) &&
    caseAfter !== CAPITALISED &&
    (caseAfter !== ALL_CAPITALS || caseBefore === ALL_CAPITALS);
  if (gap === '- ') return continuesWord ? LOOSE_HYPHEN : 0;
  return continuesWord ? LINE_BREAK : HYPHEN;
}

/** Whether hyphens make one term of these words, and do not just stand between them. */
function isTerm(whole: string, rules: Rules): boolean {
  if (!HYPHENATED.test(whole) || /^\p{L}-\p{L}$/u.test(whole)) return false;
  if (rules.isListed(whole) || whole === 'rendez-vous') return true;
  const parts = whole.split('-');
  if (rules.stopTerms.size > 0 && parts.some((part) => rules.stopTerms.has(rules.termOf(part)))) return false;
  if (/-\d/.test(whole)) return true;
  if (ENGLISH_DASH.test(whole) || ENGLISH_NUMBER.test(whole)) return false;
  if (rules.isListed(parts.at(-1)!, ENCLITIC) || rules.isListed(parts[0], PROCLITIC)) return false;
  // English makes nouns of function words: well-being, know-how.
  return !parts.every((part) => rules.isListed(part)) || rules.isListed(parts[0], ['en']);
}

const SYMBOLS: Readonly<Record<number, string>> = { [HYPHEN]: '-', [AMPERSAND]: '&', [GERSHAYIM]: '"' };

/** The form that tied tokens make together, or -1 if they stay apart. */
function formOfChain(parts: readonly number[], lexicon: Lexicon, rules: Rules, isKnown: IsKnown): number {
  const spellings = parts.map((token) => lexicon.forms[token & FORM_BITS].spelling.toLowerCase());
  if (spellings.some((spelling) => spelling === '' || spelling.includes(' '))) return -1;
  const ties = parts.map((token, i) => (i === 0 ? 0 : token & TIE_BITS));
  const whole = spellings.map((spelling, i) => (SYMBOLS[ties[i]] ?? '') + spelling).join('');
  if (ties.includes(LOOSE_HYPHEN) && !isKnown(whole)) return -1;
  return !ties.includes(HYPHEN) || isTerm(whole, rules) ? lexicon.formOfSpelling(whole) : -1;
}

/** Whether a spelling is a word of the model, or of the texts that are being read. */
export type IsKnown = (spelling: string) => boolean;

/** Puts each compound in the place of its first part. */
export function* joinCompounds(
  { tokens, lexicon, tied = new Uint32Array(0) }: TokenStream,
  rules: Rules,
  isKnown: IsKnown,
): Steps<Compound[]> {
  const compounds: Compound[] = [];
  const firstForms = lexicon.forms.length;
  const formByPair = new Map<number, number>();
  function join(position: number): number {
    let end = position + 2;
    while (end < tokens.length && tokens[end] & TIE_BITS) end++;
    if (end - position > MAX_PARTS) return end;
    const parts: number[] = [];
    for (let i = position; i < end; i++) parts.push(tokens[i]);
    // Most are two words with a hyphen, and recur.
    const isPair = parts.length === 2 && (parts[1] & TIE_BITS) === HYPHEN;
    const pair = (parts[0] & FORM_BITS) * firstForms + (parts[1] & FORM_BITS);
    const form = (isPair ? formByPair.get(pair) : undefined) ?? formOfChain(parts, lexicon, rules, isKnown);
    if (isPair) formByPair.set(pair, form);
    if (form < 0) return end;
    compounds.push({ position, parts });
    tokens[position] = form | (parts[0] & AFTER_BREAK);
    tokens.fill(JOINED, position + 1, end);
    return end;
  }
  let next = 0;
  yield* eachBlock(tied.length, (start, end) => {
    // An earlier step may have put a phrase or boilerplate in a tied token's place.
    for (let t = start; t < end; t++)
      if (tied[t] >= next && tokens[tied[t]] & TIE_BITS) next = join(tied[t] - 1);
  });
  return compounds;
}

/** Takes apart each compound that the vocabulary lacks, if it has any of the parts. `onChange` is told of each token. */
export function* splitUnknown(
  { tokens }: TokenStream,
  compounds: readonly Compound[],
  isLacking: (form: number) => boolean,
  isWord: (form: number) => boolean,
  onChange?: (from: number, to: number) => void,
): Steps {
  yield* eachBlock(compounds.length, (start, end) => {
    for (const { position, parts } of compounds.slice(start, end)) {
      if (!isLacking(tokens[position] & FORM_BITS) || !parts.some((part) => isWord(part & FORM_BITS)))
        continue;
      parts.forEach((part, i) => {
        onChange?.(tokens[position + i] & FORM_BITS, part & FORM_BITS);
        tokens[position + i] = part;
      });
    }
  });
}
