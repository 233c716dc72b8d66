import type { TextSettings } from '../../corpus/text-settings.ts';
import { isAmidCapitals } from '../homographs.ts';
import type { Rules } from '../rules.ts';
import { eachBlock, type Steps } from '../steps.ts';
import { ALL_CAPITALS, CASE_BITS, FORM_BITS } from '../token-bits.ts';
import type { TokenStream } from '../token-stream.ts';
import { countForms } from '../vocabulary.ts';

/** In capitals these are nearly always acronyms. */
const ENGLISH_ACRONYMS = ['us', 'who', 'it'];
/** These may be, though capitals more often stress them. No other English stop word is taken for one. */
const POSSIBLE_ENGLISH_ACRONYMS = 'all ms mr or no as me cf et al ie can her his'.split(' ');
/** A word is stressed now and then; one that has capitals in this share of its uses is an acronym. */
const ACRONYM_SHARE = 0.25;
/** What a stop word of another language needs besides. */
const ACRONYM = { maxLetters: 4, minUses: 3 };

/** Stop words that are nouns when they have a capital within a sentence, or follow one of the determiners. */
const NOUNS: Readonly<Record<string, { nouns: string; determiners?: string }>> = {
  de: { nouns: 'Würde Würden Waren Weg Wegen Sein Haben Mal Dank Willen Soll Muss Können Laut' },
  fr: {
    nouns: 'été or son ton pas car sommes vers',
    determiners: 'un cet en au du des les aux mon leurs ces nos vos ses',
  },
  it: { nouns: 'Stato Stati', determiners: 'lo uno dello allo nello dallo sullo gli degli agli negli dagli' },
  es: { nouns: 'ser era', determiners: 'el del un una nuestra nueva buen mal' },
  pt: { nouns: 'ser era', determiners: 'um uma nova' },
};

function nextInCapitals(tokens: Uint32Array, start: number, end: number): number {
  let i = start;
  while (i < end && (tokens[i] & CASE_BITS) !== ALL_CAPITALS) i++;
  return i;
}

function* findAcronyms(stream: TokenStream, rules: Rules): Steps<string[]> {
  const { tokens, lexicon } = stream;
  const isCandidate = new Map<number, boolean>();
  const inCapitals = new Map<number, number>();
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = nextInCapitals(tokens, start, end); i < end; i = nextInCapitals(tokens, i + 1, end)) {
      const form = tokens[i] & FORM_BITS;
      if (!isCandidate.has(form)) {
        const { spelling, dropped } = lexicon.forms[form];
        isCandidate.set(form, !dropped && spelling.length <= ACRONYM.maxLetters && rules.isListed(spelling));
      }
      if (isCandidate.get(form) && !isAmidCapitals(stream, i))
        inCapitals.set(form, (inCapitals.get(form) ?? 0) + 1);
    }
  });
  const acronyms: string[] = [];
  let uses: Uint32Array | undefined;
  for (const [form, count] of inCapitals) {
    const { spelling } = lexicon.forms[form];
    const isPossible = rules.isListed(spelling, ['en'])
      ? POSSIBLE_ENGLISH_ACRONYMS.includes(spelling)
      : count >= ACRONYM.minUses;
    const isAcronym =
      ENGLISH_ACRONYMS.includes(spelling) ||
      (isPossible && count >= ACRONYM_SHARE * (uses ??= yield* countForms(stream))[form]);
    if (isAcronym) acronyms.push(spelling.toUpperCase());
  }
  return acronyms;
}

/** The stop words that these texts also use as acronyms, and those that their languages use as nouns. */
export function* chooseHomographs(
  stream: TokenStream,
  rules: Rules,
): Steps<Pick<TextSettings, 'homographs' | 'determiners'>> {
  const lists = rules.stopCodes.flatMap((code) => NOUNS[code] ?? []);
  const words = [...(yield* findAcronyms(stream, rules)), ...lists.flatMap(({ nouns }) => nouns.split(' '))];
  const homographs = [...new Set(words)].filter(
    (word) => rules.isListed(word.toLowerCase()) && !rules.keepTerms.has(rules.termOf(word)),
  );
  const determiners = [...new Set(lists.flatMap((list) => list.determiners?.split(' ') ?? []))];
  return { ...(homographs.length > 0 && { homographs }), ...(determiners.length > 0 && { determiners }) };
}
