// Finds the sentences that many texts carry beside their own words, such as footers, disclaimers and standing greetings.
// A repeated query or a reprinted article is a text's own content, and stays.
import { indices, sum } from '../../core/arrays.ts';
import { eachItem, type Steps } from '../steps.ts';
import type { TokenStream } from '../token-stream.ts';
import { FORM_BITS } from '../token-bits.ts';
import { TokenHasher } from './sentences.ts';

/** Texts are sampled to about this many sentences, but to no fewer texts. Of a long one only the first and the last are looked at. */
const SAMPLE_SENTENCES = 10_000;
const SAMPLE_TEXTS = 50;
const OUTER_SENTENCES = 120;

/** Any wording is boilerplate if this many texts, and this share of them, have it as an aside. */
const MIN_TEXTS = 5;
const MIN_SHARE = 0.02;
/** An aside has a sentence of this many tokens. A shorter one, such as "The room was clean", may well be typed twice. */
const LONG_SENTENCE = 8;
/** It is under this share of its text; or it is brief, and the text has some length without it. */
const ASIDE_SHARE = 0.4;
const BRIEF_ASIDE = 100;
const OWN_TOKENS = 20;
/** A legal or a mailing notice needs only this many texts, however long it is. */
const MIN_TEXTS_OF_NOTICE = 3;

/** Model-written, and matched against tokens. A run is a notice if it has the first; its sentences must have the second. */
const NOTICE =
  /rights reserved|intended (?:only |solely )?(?:for|recipient)|received this .*(?:in error|because|by mistake)|(?:mail|message).* (?:confidential|privileged)|^to unsubscribe|^sent from (?:my|mail|outlook)|^get outlook|creative commons|protected by copyright|before printing|(?:mail|nachricht).* vertraulich|(?:message|mensaje|messaggio|mensagem).* (?:confiden[tc]i|riservat)|rechte vorbehalten|droits réservés|derechos reservados/;
const NOTICE_WORD =
  /confiden|privileg|recipient|addressee|sender|disclos|prohibit|unlawful|unauthori|notify|delete|virus|liabil|mail|message|subscri|copyright|licen[cs]|rights|registered|opinions|views|vertraulich|empfänger|absender|destinat|expéditeur|remitente/;
const SHORT_SENTENCE = 6;
const EXAMPLE_TOKENS = 10;

/** Tokens that end sentences in several texts. */
interface Ending {
  /** Where one instance of them lies in the stream. */
  readonly start: number;
  readonly end: number;
  readonly words: string;
  readonly texts: number;
  /** The texts in which it looks like an aside, and like part of a notice. */
  readonly asides: Set<number>;
  readonly notices: Set<number>;
}

interface Sentence {
  /** The text's position in the sample. */
  readonly text: number;
  readonly start: number;
  readonly end: number;
  /** Set if it is repeated, wholly or at its end. */
  ending?: Ending;
}

export interface Boilerplate {
  /** For `dropSentences`. */
  readonly entry: string;
  /** How it starts. */
  readonly example: string;
  readonly texts: number;
}

/** Each sampled text's first and last sentence, and one more. Of texts that are the same, only one is taken. */
function sampleTexts({
  documentOffsets,
  passages,
  textHashes,
  texts,
}: TokenStream): [first: number, end: number][] {
  const documents = documentOffsets.length - 1;
  const sentences = Math.min(documentOffsets[documents], 2 * OUTER_SENTENCES * texts);
  const step = Math.min(sentences / SAMPLE_SENTENCES, texts / SAMPLE_TEXTS);
  const seen = new Set<number | undefined>();
  const sample: [number, number][] = [];
  for (let d = 0, end = 1, text = 0; d < documents; d = end++, text++) {
    while (passages && passages.sources[end] === passages.sources[d]) end++;
    // Multiples of the golden ratio fall evenly, and follow no pattern in the order of the texts.
    if (((text * 0.618034) % 1) * step >= 1 || documentOffsets[end] - documentOffsets[d] < 2) continue;
    if (seen.size < seen.add(textHashes?.[d] ?? d).size)
      sample.push([documentOffsets[d], documentOffsets[end]]);
  }
  return sample;
}

function outerSentences(first: number, end: number): number[] {
  const skipped = Math.max(0, end - first - 2 * OUTER_SENTENCES);
  return indices(end - first - skipped).map((i) => first + i + (i < OUTER_SENTENCES ? 0 : skipped));
}

const lengthOf = ({ start, end }: Sentence | Ending) => end - start;
const tokensOf = (sentences: readonly Sentence[]) => sum(sentences.map(lengthOf));
const isWhollyRepeated = (sentence: Sentence) =>
  sentence.ending !== undefined && lengthOf(sentence.ending) === lengthOf(sentence);
const countTexts = (sentences: readonly Sentence[]) => new Set(sentences.map(({ text }) => text)).size;

/** Gives sentences with one tail the longest ending that three quarters of them share with the usual one. */
function findEnding(
  alike: readonly Sentence[],
  stream: TokenStream,
  hasher: TokenHasher,
): Ending | undefined {
  const usual = alike.toSorted((a, b) => lengthOf(a) - lengthOf(b))[alike.length >> 1];
  const shared = alike.map((sentence) => {
    const most = Math.min(lengthOf(sentence), lengthOf(usual));
    let length = 0;
    while (length < most && hasher.at(sentence.end - 1 - length) === hasher.at(usual.end - 1 - length))
      length++;
    return length;
  });
  const length = shared.toSorted((a, b) => a - b)[alike.length >> 2];
  const members = alike.filter((_, i) => shared[i] >= length);
  const texts = countTexts(members);
  if (texts < MIN_TEXTS_OF_NOTICE) return undefined;
  const start = usual.end - length;
  const words = Array.from(
    stream.tokens.subarray(start, usual.end),
    (token) => stream.lexicon.forms[token & FORM_BITS].spelling,
  )
    .filter(Boolean)
    .join(' ');
  const ending = {
    start,
    end: usual.end,
    words,
    texts,
    asides: new Set<number>(),
    notices: new Set<number>(),
  };
  for (const sentence of members) sentence.ending = ending;
  return ending;
}

/** Consecutive repeated sentences. */
function runsOf(sentences: readonly Sentence[]): Sentence[][] {
  const runs: Sentence[][] = [];
  sentences.forEach((sentence, s) => {
    if (!sentence.ending) return;
    if (s > 0 && sentences[s - 1].ending) runs.at(-1)!.push(sentence);
    else runs.push([sentence]);
  });
  return runs;
}

/** Records what the repeated sentences of one text look like there. `tokens` are all of that text's. */
function judge(sentences: readonly Sentence[], tokens: number): void {
  const repeatedTokens = tokensOf(sentences.filter(isWhollyRepeated));
  if (repeatedTokens === tokens) return;
  const isMinor =
    repeatedTokens < ASIDE_SHARE * tokens ||
    (repeatedTokens <= BRIEF_ASIDE && tokens - repeatedTokens >= OWN_TOKENS);
  for (const run of runsOf(sentences)) {
    const isNotice = run.some(({ ending }) => NOTICE.test(ending!.words));
    const isAside =
      isMinor && run.some((sentence) => isWhollyRepeated(sentence) && lengthOf(sentence) >= LONG_SENTENCE);
    for (const sentence of run) {
      const { words, asides, notices } = sentence.ending!;
      if (isAside && isWhollyRepeated(sentence)) asides.add(sentence.text);
      if (isNotice && (lengthOf(sentence) <= SHORT_SENTENCE || NOTICE_WORD.test(words)))
        notices.add(sentence.text);
    }
  }
}

function isBoilerplate(ending: Ending, leastAsides: number): boolean {
  const { asides, notices, texts } = ending;
  if (asides.size < leastAsides && notices.size < MIN_TEXTS_OF_NOTICE) return false;
  // A short sentence may stand next to a footer by chance, so it must nearly always do so.
  const share = lengthOf(ending) >= LONG_SENTENCE ? 0.5 : 0.9;
  return Math.max(asides.size, notices.size) >= share * texts;
}

/** How often each word occurs in the sentences that are not repeated. */
function countOwnWords(sentences: readonly Sentence[], hasher: TokenHasher): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { start, end, ending } of sentences) {
    for (let i = start; i < end && !ending; i++)
      counts.set(hasher.at(i), (counts.get(hasher.at(i)) ?? 0) + 1);
  }
  return counts;
}

/** A stock finding or complaint says what the texts often say in other ways. A footer brings some word of its own. */
function isStockSentence(
  ending: Ending,
  ownWords: ReadonlyMap<number, number>,
  hasher: TokenHasher,
): boolean {
  const isCommon = (i: number) => (ownWords.get(hasher.at(ending.start + i)) ?? 0) >= ending.texts / 2;
  return ending.notices.size < MIN_TEXTS_OF_NOTICE && indices(lengthOf(ending)).every(isCommon);
}

function exampleOf({ words }: Ending): string {
  const all = words.split(' ');
  return all.slice(0, EXAMPLE_TOKENS).join(' ') + (all.length > EXAMPLE_TOKENS ? '…' : '');
}

export function* findBoilerplate(stream: TokenStream): Steps<Boilerplate[]> {
  const { sentenceOffsets: offsets } = stream;
  const hasher = new TokenHasher(stream);
  const sample = sampleTexts(stream);
  const texts: Sentence[][] = [];
  const byTail = new Map<number, Sentence[]>();
  yield* eachItem(sample, ([first, last], text) => {
    texts.push(
      outerSentences(first, last).map((s) => ({
        text,
        start: offsets[s],
        end: offsets[s + 1],
        ending: undefined,
      })),
    );
    for (const sentence of texts[text]) {
      const tail = hasher.ofTail(sentence.start, sentence.end);
      if (byTail.get(tail)?.push(sentence) === undefined) byTail.set(tail, [sentence]);
    }
  });
  const endings: Ending[] = [];
  yield* eachItem([...byTail.values()], (alike) => {
    const ending = alike.length >= MIN_TEXTS_OF_NOTICE && findEnding(alike, stream, hasher);
    if (ending && /\p{L}/u.test(ending.words)) endings.push(ending);
  });
  yield* eachItem(sample, ([first, last], text) => judge(texts[text], offsets[last] - offsets[first]));

  const least = Math.max(MIN_TEXTS, MIN_SHARE * sample.length);
  const found = endings.filter((ending) => isBoilerplate(ending, least));
  if (found.length === 0) return [];
  const ownWords = countOwnWords(texts.flat(), hasher);
  return found
    .filter((ending) => !isStockSentence(ending, ownWords, hasher))
    .map((ending) => ({
      entry: hasher.entryOf(ending.start, ending.end),
      example: exampleOf(ending),
      texts: ending.texts,
    }));
}
