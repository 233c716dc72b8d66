import { WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Documents, InputDocument } from '../corpus/corpus.ts';
import type { Phrase, Tokenizer } from '../corpus/text-settings.ts';
import { findNotices, NoticeFilter, NoticeTally } from './boilerplate/notices.ts';
import { Lexicon } from './lexicon.ts';
import { Scanner, type TokenSink } from './scanner.ts';
import type { Segmenter } from './segmenter.ts';
import { isStrings } from './settings.ts';
import { FORM_BITS } from './token-bits.ts';
import { type CuttingOptions, type TokenStream, TokenStreamBuilder } from './token-stream.ts';

export interface Tokenising extends CuttingOptions {
  readonly minLength: number;
  readonly kanji: boolean;
  readonly segmenter: Segmenter;
  readonly tokenizer?: Tokenizer;
  /** Whether copyright notices and placeholders are left out. */
  readonly dropsNotices?: boolean;
}

/** How far past the last token the next of a user's tokens is looked for. */
const SEARCH = 120;

export function checkDocuments(documents: Documents): void {
  if (typeof documents === 'object' && documents !== null) {
    if (Symbol.iterator in documents || Symbol.asyncIterator in documents) return;
  }
  throw new WebtopicsError(
    'invalid-input',
    'The documents must be a list of texts. Give one text as [text].',
  );
}

export function checkDocument(document: string | InputDocument, position: number): InputDocument {
  if (typeof document === 'string') return { text: document };
  if (typeof document?.text === 'string') return { ...document, id: document.id?.toString() };
  const remedy = Array.isArray(document)
    ? 'Lists of tokens go to corpusFromTokens.'
    : "Give '' for a missing text.";
  throw new WebtopicsError(
    'invalid-input',
    `Document ${position} is neither a string nor an object with a string "text". ${remedy}`,
  );
}

/** A token that the text does not hold, such as a lemma, gets an empty span where the last one ended. */
function addOwnTokens(text: string, tokenizer: Tokenizer, lexicon: Lexicon, sink: TokenSink): void {
  const tokens: unknown = tokenizer(text);
  if (!isStrings(tokens)) {
    const message = say`${option('tokenizer')} must return an array of strings, and not a promise.`;
    throw new WebtopicsError('invalid-option', message);
  }
  // İ alone grows when lowered.
  const lowered = (part: string) => part.replaceAll('İ', 'i').toLowerCase();
  const lower = lowered(text);
  let position = 0;
  let missed = 0;
  for (const token of tokens) {
    if (token.trim() === '') continue;
    const reach = SEARCH * Math.min(1 + missed, 16) + token.length;
    const found = lower.slice(position, position + reach).indexOf(lowered(token));
    const start = position + Math.max(0, found);
    position = found < 0 ? start : start + token.length;
    missed = found < 0 ? missed + 1 : 0;
    sink.add(lexicon.verbatim(token), start, position);
  }
}

/** Reads every document once, and keeps none of their texts. */
export async function readTexts(
  documents: Documents,
  tokenising: Tokenising,
  pacer: Pacer,
): Promise<TokenStream> {
  checkDocuments(documents);
  const { segmenter, tokenizer } = tokenising;
  const lexicon = new Lexicon(tokenising.minLength);
  const builder = new TokenStreamBuilder(lexicon, tokenising);
  const plainScanner = new Scanner(lexicon, segmenter, tokenising.kanji, builder);
  const filter = new NoticeFilter(builder);
  const notices = new NoticeTally();
  // Only a text that has notices pays for looking at each token's place.
  let filteringScanner: Scanner | undefined;
  let count = 0;
  for await (const document of documents) {
    const { id, text, metadata } = checkDocument(document, ++count);
    const spans = tokenising.dropsNotices ? findNotices(text) : undefined;
    if (spans) notices.add(text, (filter.spans = spans));
    const scanner = spans
      ? (filteringScanner ??= new Scanner(lexicon, segmenter, tokenising.kanji, filter))
      : plainScanner;
    builder.beginText(text);
    if (tokenizer) addOwnTokens(text, tokenizer, lexicon, builder);
    let position = tokenizer ? text.length : 0;
    do {
      position = scanner.scan(text, position);
      if (scanner.wanted) await segmenter.load(scanner.wanted);
      if (pacer.due) await pacer.pause();
    } while (position < text.length);
    builder.endText(id, metadata);
  }
  return { ...builder.build(), notices };
}

/** Each entry of a list with the tokens that it would be cut into in a text. */
export async function tokeniseEntries(
  entries: readonly string[],
  tokenising: Tokenising,
  pacer: Pacer,
): Promise<Phrase[]> {
  const { tokens, bounds, lexicon } = await readTexts(
    entries,
    { ...tokenising, cutPassages: false, dropsNotices: false },
    pacer,
  );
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
