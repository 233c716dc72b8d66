import { invalidOption } from '../../core/checks.ts';
import type { Model } from '../../models/model-types.ts';
import { saveIndex } from '../model-file/index-file.ts';
import { saveModel } from '../model-file/save.ts';
import { inChunks } from './chunks.ts';
import type { RowUnit } from './documents.ts';
import { type ExportFile, isSampled, piecesOf, type Results } from './results.ts';
import type { WRITERS } from './writers.ts';

export const MODEL_NAME = 'model.safetensors';

interface TextExport extends Pick<ExportFile, 'description' | 'group'> {
  readonly applies?: (results: Results) => unknown;
  readonly name: keyof typeof WRITERS;
}

const MEDIA_TYPES: Record<string, string | undefined> = { csv: 'text/csv', json: 'application/json' };

const hasPassages = ({ corpus }: Results) => corpus.passages;
const hasSentences = ({ model, corpus, inference }: Results) =>
  corpus.sequence && (inference ?? model).sentenceTopic;

const TEXT_EXPORTS: readonly TextExport[] = [
  { name: 'topics.csv', group: 'standard', description: "Each topic's words, size and quality" },
  {
    name: 'documents.csv',
    group: 'standard',
    description:
      'Your rows, with their topics. For spreadsheets, text that starts with = + - or @ gets an apostrophe',
  },
  {
    name: 'passages.csv',
    group: 'standard',
    description: 'Each passage, with its topics',
    applies: hasPassages,
  },
  {
    name: 'sentences.csv',
    group: 'standard',
    description: 'Each sentence, with its topics and attention',
    applies: hasSentences,
  },
  { name: 'topic-words.csv', group: 'words', description: "Each topic's first 100 words, with weights" },
  { name: 'tree.csv', group: 'tree', description: 'The topics, grouped into labelled branches' },
  { name: 'results.json', group: 'json', description: 'Topics and documents as JSON' },
  { name: 'ldavis.json', group: 'ldavis', description: 'The data for LDAvis or pyLDAvis' },
  { name: 'corpus.ldac', group: 'ldac', description: 'Word counts as LDA-C' },
  { name: 'corpus.uci', group: 'uci', description: 'Word counts as UCI bag of words' },
  { name: 'corpus.mtx', group: 'mm', description: 'Word counts as Matrix Market' },
  { name: 'corpus.vocab', group: 'vocabulary', description: 'The words of the word counts' },
];

const parquetExport = (unit: RowUnit, applies?: (results: Results) => unknown) => ({
  name: `${unit}.parquet`,
  group: 'parquet' as const,
  description: `The rows of ${unit}.csv with exact values, for pandas, R or a database`,
  unit,
  applies,
});

const PARQUET_EXPORTS = [
  parquetExport('documents'),
  parquetExport('passages', hasPassages),
  parquetExport('sentences', hasSentences),
];

interface PageExport extends Pick<ExportFile, 'name' | 'description' | 'group'> {
  readonly applies?: (results: Results) => unknown;
  readonly bytes: (results: Results) => Uint8Array | Promise<Uint8Array>;
}

export const COMPACT_NAME = 'model.compact.safetensors';

async function relatedIndex({ model, corpus, source, signal }: Results): Promise<Uint8Array> {
  const { buildIndex } = await import('../../analysis/related/build.ts');
  // The corpus serves where it has one full row for each text.
  const documents = source && (corpus.passages ?? corpus.duplicates) ? source.documents : corpus;
  return saveIndex(await buildIndex(model, documents, { signal }));
}

/** The files that a web page opens with `webtopics/infer`. */
const PAGE_EXPORTS: readonly PageExport[] = [
  {
    name: COMPACT_NAME,
    group: 'compact',
    description: 'A small model that tags new texts in a web page',
    bytes: ({ model }) => saveModel(model, { compact: true }),
  },
  {
    name: 'related.safetensors',
    group: 'related',
    description: "An index of related texts for a web page, with each text's id and main words",
    applies: (results) =>
      !isSampled(results) && new Set(results.corpus.ids).size === results.corpus.ids.length,
    bytes: relatedIndex,
  },
];

/** Every export but the model, whether or not a given fit has it. */
export const OTHER_EXPORTS = [...TEXT_EXPORTS, ...PARQUET_EXPORTS, ...PAGE_EXPORTS];

export function pageFiles(results: Results): ExportFile[] {
  const wanted = PAGE_EXPORTS.filter(({ applies }) => !applies || applies(results));
  return wanted.map(({ name, group, description, bytes }) => ({
    name,
    group,
    description,
    mediaType: 'application/octet-stream',
    async *chunks() {
      yield await bytes(results);
    },
  }));
}

export function modelFile(model: Model): ExportFile {
  return {
    name: MODEL_NAME,
    group: 'standard',
    description: 'The model, with its vocabulary and text settings',
    mediaType: 'application/octet-stream',
    chunks: () => [saveModel(model)],
  };
}

function textFiles(results: Results): ExportFile[] {
  const wanted = TEXT_EXPORTS.filter(({ applies }) => !applies || applies(results));
  return wanted.map(({ name, group, description }) => {
    const notes: string[] = [];
    async function* chunks() {
      const writers = await import('./writers.ts');
      notes.length = 0;
      yield* inChunks(
        writers.WRITERS[name](results, (note) => notes.push(note)),
        results.signal,
      );
    }
    return {
      name,
      group,
      description,
      mediaType: MEDIA_TYPES[name.split('.')[1]] ?? 'text/plain',
      notes,
      chunks,
    };
  });
}

function parquetFiles(results: Results): ExportFile[] {
  const wanted = PARQUET_EXPORTS.filter(({ applies }) => !applies || applies(results));
  return wanted.map(({ name, group, description, unit }) => ({
    name,
    group,
    description,
    mediaType: 'application/vnd.apache.parquet',
    async *chunks() {
      const { rowsParquet } = await import('./parquet.ts');
      yield* rowsParquet(unit, () => piecesOf(results), results.signal);
    },
  }));
}

/** The tables and other files of results. */
export function resultFiles(results: Results): ExportFile[] {
  return [...textFiles(results), ...parquetFiles(results)];
}

/**
 * Every file that can be made of a fit, the model first, except the report, which `reportFile` gives. Nothing is computed
 * until a file's chunks are read.
 *
 * @example
 * const files = listExports({ model, corpus, source: { documents } });
 * const table = files.find(({ name }) => name === 'topics.csv');
 * for await (const chunk of table.chunks()) console.log(chunk);
 */
export function listExports(results: Results): ExportFile[] {
  if (!results?.model || !results.corpus)
    throw invalidOption('results', 'an object with a model and its corpus', results);
  return [modelFile(results.model), ...resultFiles(results), ...pageFiles(results)];
}
