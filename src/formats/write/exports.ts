import { saveModel } from '../model-file/save.ts';
import { inChunks } from './chunks.ts';
import { ldac, matrixMarket, uci, vocabularyLines } from './counts.ts';
import { documentsCsv, passagesCsv, sentencesCsv } from './documents.ts';
import { resultsJson } from './json.ts';
import { ldavisJson } from './ldavis.ts';
import type { ExportFile, Results } from './results.ts';
import { topicsCsv, topicWordsCsv } from './topics.ts';

export const MODEL_NAME = 'model.safetensors';

interface TextExport extends Pick<ExportFile, 'name' | 'description' | 'group'> {
  readonly applies?: (results: Results) => unknown;
  readonly pieces: (results: Results) => Iterable<string> | AsyncIterable<string>;
}

const MEDIA_TYPES: Record<string, string | undefined> = { csv: 'text/csv', json: 'application/json' };

/** Every export but the model, whether or not a given fit has it. */
export const TEXT_EXPORTS: readonly TextExport[] = [
  {
    name: 'topics.csv',
    group: 'standard',
    description: "Each topic's words, size and quality",
    pieces: topicsCsv,
  },
  {
    name: 'documents.csv',
    group: 'standard',
    description: 'Your rows, with their topics',
    pieces: documentsCsv,
  },
  {
    name: 'passages.csv',
    group: 'standard',
    description: 'Each passage, with its topics',
    applies: ({ corpus }) => corpus.passages,
    pieces: passagesCsv,
  },
  {
    name: 'sentences.csv',
    group: 'standard',
    description: 'Each sentence, with its topics and attention',
    applies: ({ model, corpus, inference }) => corpus.sequence && (inference ?? model).sentenceTopic,
    pieces: sentencesCsv,
  },
  {
    name: 'topic-words.csv',
    group: 'words',
    description: "Each topic's first 100 words, with weights",
    pieces: topicWordsCsv,
  },
  { name: 'results.json', group: 'json', description: 'Topics and documents as JSON', pieces: resultsJson },
  {
    name: 'ldavis.json',
    group: 'ldavis',
    description: 'The data for LDAvis or pyLDAvis',
    pieces: ldavisJson,
  },
  {
    name: 'corpus.ldac',
    group: 'ldac',
    description: 'Word counts as LDA-C',
    pieces: ({ corpus }) => ldac(corpus),
  },
  {
    name: 'corpus.uci',
    group: 'uci',
    description: 'Word counts as UCI bag of words',
    pieces: ({ corpus }) => uci(corpus),
  },
  {
    name: 'corpus.mtx',
    group: 'mm',
    description: 'Word counts as Matrix Market',
    pieces: ({ corpus }) => matrixMarket(corpus),
  },
  {
    name: 'corpus.vocab',
    group: 'vocabulary',
    description: 'The words of the word counts',
    pieces: ({ corpus }) => vocabularyLines(corpus),
  },
];

/** Every file that can be made of a fit, the model first. Nothing is computed until a file's chunks are read. */
export function listExports(results: Results): ExportFile[] {
  const model: ExportFile = {
    name: MODEL_NAME,
    group: 'standard',
    description: 'The model, with its vocabulary and text settings',
    mediaType: 'application/octet-stream',
    chunks: () => [saveModel(results.model)],
  };
  const texts = TEXT_EXPORTS.filter(({ applies }) => !applies || applies(results));
  return [
    model,
    ...texts.map(({ name, group, description, pieces }) => ({
      name,
      group,
      description,
      mediaType: MEDIA_TYPES[name.split('.')[1]] ?? 'text/plain',
      chunks: () => inChunks(pieces(results), results.signal),
    })),
  ];
}
