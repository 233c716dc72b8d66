import type { IndexData } from '../../analysis/related/profiles.ts';
import { createIndex, type DocumentIndex } from '../../analysis/related/search.ts';
import { checkInteger, invalidOption } from '../../core/checks.ts';
import type { TextModel } from '../../models/model-types.ts';
import { MAX_TOPICS } from '../../models/options.ts';
import { isStrings } from '../../text/settings.ts';
import { type FileKind, jsonBytes, type OpenFile, parseJson, readFile, writeFile } from './container.ts';
import { pack, packNumbers, packRows, unpack, unpackNumbers, unpackRows } from './packing.ts';

const FORMAT = { name: 'webtopics-index', version: 1 };
const INDEX_FILE: FileKind = {
  noun: 'index',
  formats: [FORMAT],
  remedy: 'Give a file that saveIndex wrote, such as related.safetensors.',
  repair: 'Copy the file again, or build the index anew.',
};

/**
 * An index as one compressed file, without its model.
 *
 * @example
 * const bytes = saveIndex(await buildIndex(model, documents));
 */
export function saveIndex(index: DocumentIndex): Uint8Array<ArrayBuffer> {
  if (!index?.data) throw invalidOption('The index', 'the awaited result of buildIndex', index);
  const { ids, words, topics, frequencies, topicCount, modelHash } = index.data;
  const tensors = [
    pack('ids', jsonBytes(ids)),
    packNumbers('frequencies', frequencies),
    ...packRows('words', words),
    ...packRows('topics', topics),
  ];
  return writeFile(FORMAT, {}, tensors, { words: frequencies.length, topics: topicCount, modelHash });
}

function readIndex(file: OpenFile): IndexData {
  const description = file.description as Record<string, unknown>;
  const V = checkInteger('words', description.words, 1);
  const K = checkInteger('topics', description.topics, 1, MAX_TOPICS);
  const ids = parseJson(unpack(file, 'ids'));
  if (!isStrings(ids)) throw new Error('the ids are not a list of strings.');
  return {
    ids,
    topicCount: K,
    modelHash: checkInteger('modelHash', description.modelHash, 0),
    frequencies: unpackNumbers(file, 'frequencies', V),
    words: unpackRows(file, 'words', ids.length, V),
    topics: unpackRows(file, 'topics', ids.length, K),
  };
}

/**
 * Opens what `saveIndex` wrote. Only `relatedToText` needs the model, which may be whole or compact.
 *
 * @example
 * const bytes = saveIndex(await buildIndex(model, documents));
 * console.log(await loadIndex(bytes, model).relatedToText('Insurance for every family'));
 */
export function loadIndex(bytes: Uint8Array | ArrayBuffer, model?: TextModel): DocumentIndex {
  return createIndex(readFile(INDEX_FILE, bytes, readIndex), model);
}
