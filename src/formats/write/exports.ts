import { invalidOption } from '../../core/checks.ts';
import type { Model } from '../../models/model-types.ts';
import { saveModel } from '../model-file/save.ts';
import { inChunks } from './chunks.ts';
import { ldac, matrixMarket, uci, vocabularyLines } from './counts.ts';
import { rowsCsv } from './documents.ts';
import { resultsJson } from './json.ts';
import { ldavisJson } from './ldavis.ts';
import type { ExportFile, Results } from './results.ts';
import { topicsCsv, topicWordsCsv } from './topics.ts';

export const MODEL_NAME = 'model.safetensors';

interface TextExport extends Pick<ExportFile, 'name' | 'description' | 'group'> {
  readonly applies?: (results: Results) => unknown;
  readonly text: (results: Results) => Iterable<string> | AsyncIterable<string>;
}

const piecesOf = (results: Results) => results.whole?.pieces() ?? [results];

const MEDIA_TYPES: Record<string, string | undefined> = { csv: 'text/csv', json: 'application/json' };

/** Every export but the model, whether or not a given fit has it. */
export const TEXT_EXPORTS: readonly TextExport[] = [
  {
    name: 'topics.csv',
    group: 'standard',
    description: "Each topic's words, size and quality",
    text: topicsCsv,
  },
  {
    name: 'documents.csv',
    group: 'standard',
    description: 'Your rows, with their topics',
    text: (results) => rowsCsv('documents', piecesOf(results)),
  },
  {
    name: 'passages.csv',
    group: 'standard',
    description: 'Each passage, with its topics',
    applies: ({ corpus }) => corpus.passages,
    text: (results) => rowsCsv('passages', piecesOf(results)),
  },
  {
    name: 'sentences.csv',
    group: 'standard',
    description: 'Each sentence, with its topics and attention',
    applies: ({ model, corpus, inference }) => corpus.sequence && (inference ?? model).sentenceTopic,
    text: (results) => rowsCsv('sentences', piecesOf(results)),
  },
  {
    name: 'topic-words.csv',
    group: 'words',
    description: "Each topic's first 100 words, with weights",
    text: topicWordsCsv,
  },
  {
    name: 'results.json',
    group: 'json',
    description: 'Topics and documents as JSON',
    text: (results) => resultsJson(results.model, piecesOf(results)),
  },
  { name: 'ldavis.json', group: 'ldavis', description: 'The data for LDAvis or pyLDAvis', text: ldavisJson },
  { name: 'corpus.ldac', group: 'ldac', description: 'Word counts as LDA-C', text: ldac },
  { name: 'corpus.uci', group: 'uci', description: 'Word counts as UCI bag of words', text: uci },
  { name: 'corpus.mtx', group: 'mm', description: 'Word counts as Matrix Market', text: matrixMarket },
  {
    name: 'corpus.vocab',
    group: 'vocabulary',
    description: 'The words of the word counts',
    text: ({ corpus }) => vocabularyLines(corpus),
  },
];

export function modelFile(model: Model): ExportFile {
  return {
    name: MODEL_NAME,
    group: 'standard',
    description: 'The model, with its vocabulary and text settings',
    mediaType: 'application/octet-stream',
    chunks: () => [saveModel(model)],
  };
}

export function textFiles(results: Results): ExportFile[] {
  const wanted = TEXT_EXPORTS.filter(({ applies }) => !applies || applies(results));
  return wanted.map(({ name, group, description, text }) => ({
    name,
    group,
    description,
    mediaType: MEDIA_TYPES[name.split('.')[1]] ?? 'text/plain',
    chunks: () => inChunks(text(results), results.signal),
  }));
}

/** Every file that can be made of a fit, the model first. Nothing is computed until a file's chunks are read. */
export function listExports(results: Results): ExportFile[] {
  if (!results?.model || !results.corpus)
    throw invalidOption('results', 'an object with a model and its corpus', results);
  return [modelFile(results.model), ...textFiles(results)];
}
