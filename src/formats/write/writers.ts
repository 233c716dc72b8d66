import { ldac, matrixMarket, uci, vocabularyLines } from './counts.ts';
import { rowsCsv } from './documents.ts';
import { resultsJson } from './json.ts';
import { ldavisJson } from './ldavis.ts';
import { topicsCsv, topicWordsCsv, treeCsv } from './topics.ts';
import { piecesOf, type Results } from './results.ts';

/** What makes each file's text. It is loaded when a file is first written, so that other pages need not download it. */
export const WRITERS = {
  'topics.csv': topicsCsv,
  'documents.csv': (results, tell) => rowsCsv('documents', piecesOf(results), tell),
  'passages.csv': (results, tell) => rowsCsv('passages', piecesOf(results), tell),
  'sentences.csv': (results, tell) => rowsCsv('sentences', piecesOf(results), tell),
  'topic-words.csv': topicWordsCsv,
  'tree.csv': treeCsv,
  'results.json': (results) => resultsJson(results.model, piecesOf(results)),
  'ldavis.json': ldavisJson,
  'corpus.ldac': ldac,
  'corpus.uci': uci,
  'corpus.mtx': matrixMarket,
  'corpus.vocab': ({ corpus }) => vocabularyLines(corpus),
} satisfies Record<
  string,
  (results: Results, tell: (note: string) => void) => Iterable<string> | AsyncIterable<string>
>;
