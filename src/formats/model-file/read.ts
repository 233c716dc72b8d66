import type { ModelData } from '../../models/model-types.ts';
import { COMPACT_FORMAT, readCompact } from './compact.ts';
import {
  ARRAYS,
  checkHeader,
  type FileKind,
  type OpenFile,
  parseJson,
  readFile,
  viewOf,
} from './container.ts';
import { checkDescription, checkVocabulary } from './description.ts';
import { checkValues, type Description, FULL_FORMAT, tensorShapes } from './layout.ts';

const MODEL_FILE: FileKind = {
  noun: 'model',
  formats: [FULL_FORMAT, COMPACT_FORMAT],
  remedy: 'Give a model.safetensors that webtopics wrote.',
};

/** From a file's first bytes and its length alone, refuses one that is foreign, newer or cut short. */
export function readHeader(head: Uint8Array, length: number) {
  return checkHeader(MODEL_FILE, head, length);
}

/** Version 1 kept an online fit's state among its settings, and of seed words only the number of lists. */
function fromVersion1({ training, ...description }: Description): Description {
  const { seededTopics, continued, streamDocuments, streamTokens, fingerprint, updates, ...others } =
    training.settings as Record<string, number>;
  const settings = {
    ...others,
    ...(seededTopics > 0 && {
      seedWords: Array.from({ length: Math.min(seededTopics, description.topics) }, () => []),
    }),
    ...(continued > 0 && { continued: true }),
  };
  const state = { streamDocuments, streamTokens, fingerprint, updates };
  return { ...description, training: { ...training, settings }, ...(fingerprint !== undefined && { state }) };
}

function readFull({ version, lengthOf, tensor, ...file }: OpenFile): ModelData {
  const stored = file.description as Description;
  checkDescription(stored);
  const description = version === 1 ? fromVersion1(stored) : stored;
  const vocabulary = checkVocabulary(parseJson(tensor('vocabulary', 'U8')));
  const { topics } = description;
  const tensors = tensorShapes({ topics, words: vocabulary.length }, lengthOf).map(
    ({ name, dtype, shape }) => ({ name, dtype, part: tensor(name, dtype, shape) }),
  );

  // Nothing large is copied until all is known to be sound.
  for (const { name, dtype, part } of tensors) checkValues(name, dtype, viewOf(part), topics);
  const arrays = tensors.map(({ name, dtype, part }) => [
    name,
    new ARRAYS[dtype](new Uint8Array(part).buffer),
  ]);
  return { ...description, vocabulary, ...Object.fromEntries(arrays) };
}

export function readModelData(bytes: Uint8Array | ArrayBuffer): ModelData {
  return readFile(MODEL_FILE, bytes, (file) =>
    file.format === COMPACT_FORMAT ? readCompact(file) : readFull(file),
  );
}
