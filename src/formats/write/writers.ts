import { ldac, matrixMarket, uci, vocabularyLines } from './counts.ts';
import { rowsCsv } from './documents.ts';
import { resultsJson } from './json.ts';
import { ldavisJson } from './ldavis.ts';
import { topicsCsv, topicWordsCsv, treeCsv } from './topics.ts';
import type { Results } from './results.ts';

const piecesOf = (results: Results) => results.whole?.pieces() ?? [results];

/** What makes each file's text. It is loaded when a file is first written, so that other pages need not download it. */
export const WRITERS = {
  'topics.csv': topicsCsv,
  'documents.csv': (results) => rowsCsv('documents', piecesOf(results)),
  'passages.csv': (results) => rowsCsv('passages', piecesOf(results)),
  'sentences.csv': (results) => rowsCsv('sentences', piecesOf(results)),
  'topic-words.csv': topicWordsCsv,
  'tree.csv': treeCsv,
  'results.json': (results) => resultsJson(results.model, piecesOf(results)),
  'ldavis.json': ldavisJson,
  'corpus.ldac': ldac,
  'corpus.uci': uci,
  'corpus.mtx': matrixMarket,
  'corpus.vocab': ({ corpus }) => vocabularyLines(corpus),
} satisfies Record<string, (results: Results) => Iterable<string> | AsyncIterable<string>>;
