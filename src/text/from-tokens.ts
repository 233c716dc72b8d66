import { WebtopicsError } from '../core/errors.ts';
import { checkOptions } from '../core/options.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { assemble } from './assemble.ts';
import { FILTER_OPTIONS, type FilterOptions } from './filter-options.ts';
import { Lexicon } from './lexicon.ts';
import { isStrings } from './settings.ts';
import { runNow } from './steps.ts';
import { withSummary } from './summary.ts';
import { IntList, type TokenStream } from './token-stream.ts';
import { chooseVocabulary } from './vocabulary.ts';

type Tokens = readonly string[];

function wrongShape(what: string, shape: string): WebtopicsError {
  return new WebtopicsError(
    'invalid-input',
    `${what} must be an array of ${shape}. Whole texts go to buildCorpus.`,
  );
}

function streamOf(documents: readonly (readonly Tokens[])[], shape: string): TokenStream {
  const lexicon = new Lexicon(1);
  const tokens = new IntList();
  const [sentenceOffsets, documentOffsets, bounds] = [new IntList(), new IntList(), new IntList()];
  for (const list of [sentenceOffsets, documentOffsets, bounds]) list.push(0);
  for (const sentences of documents) {
    if (!Array.isArray(sentences) || !sentences.every(isStrings))
      throw wrongShape(`Document ${bounds.length}`, shape);
    for (const sentence of sentences) {
      for (const token of sentence) tokens.push(lexicon.verbatim(token));
      sentenceOffsets.push(tokens.length);
    }
    documentOffsets.push(sentenceOffsets.length - 1);
    bounds.push(tokens.length);
  }
  return {
    lexicon,
    tokens: tokens.view(),
    bounds: bounds.view(),
    sentenceOffsets: sentenceOffsets.view(),
    documentOffsets: documentOffsets.copy(),
    texts: documents.length,
    ids: documents.map((_, d) => String(d + 1)),
  };
}

function corpusOf(stream: TokenStream, options: FilterOptions): Corpus {
  const stopWords = new Set(options.stopWords);
  const { forms } = stream.lexicon;
  const terms = forms.map(({ spelling }) => spelling);
  const reasons = terms.map((term) => (stopWords.has(term) ? ('stop-word' as const) : undefined));
  const vocabulary = runNow(chooseVocabulary(stream, { terms, reasons }, options));
  const absent = new Set(stopWords);
  for (const term of terms) absent.delete(term);
  const unmatched = [...absent].map((entry) => ({ option: 'stopWords' as const, entry }));
  const corpus = runNow(assemble(stream, vocabulary.wordOf, vocabulary.words));
  return withSummary(corpus, stream, vocabulary, unmatched.length > 0 ? { unmatched } : {});
}

/**
 * A corpus from each document's tokens, used as they are unless the options filter them. It has no sentences.
 *
 * @example
 * const tokens = texts.map((text) => text.split(' '));
 * const own = corpusFromTokens(tokens, { minDocuments: 2 });
 */
export function corpusFromTokens(documents: readonly Tokens[], options: FilterOptions = {}): Corpus {
  checkOptions('corpusFromTokens', FILTER_OPTIONS, options);
  if (!Array.isArray(documents)) throw wrongShape('The documents', 'arrays of strings');
  const sentences = documents.map((tokens: Tokens) => [tokens]);
  const { sequence: _, ...corpus } = corpusOf(streamOf(sentences, 'strings'), options);
  return corpus;
}

/**
 * A corpus from documents of sentences of tokens, used as they are unless the options filter them.
 *
 * @example
 * const sentences = texts.map((text) => text.split('. ').map((sentence) => sentence.split(' ')));
 * const own = corpusFromSentences(sentences, { minDocuments: 2 });
 */
export function corpusFromSentences(
  documents: readonly (readonly Tokens[])[],
  options: FilterOptions = {},
): Corpus {
  checkOptions('corpusFromSentences', FILTER_OPTIONS, options);
  if (!Array.isArray(documents)) throw wrongShape('The documents', 'arrays of sentences');
  return corpusOf(streamOf(documents, 'sentences, each an array of strings'), options);
}
