import { checkChoice, checkInteger, checkKeys, checkNumber, invalidOption } from '../../core/checks.ts';
import { messageOf, WebtopicsError } from '../../core/errors.ts';
import type { Tokenizer } from '../../corpus/text-settings.ts';
import type { Model, ModelData } from '../../models/model-types.ts';
import { createModel } from '../../models/model.ts';
import { METHOD_NAMES, METHODS } from '../../models/registry.ts';
import { checkTextSettings, isStrings, ownTokenizers } from '../../text/settings.ts';
import { checksum } from './checksum.ts';
import {
  ARRAYS,
  checkValues,
  type Description,
  type Dtype,
  FORMAT,
  invalidModel,
  product,
  type TensorEntry,
  tensorShapes,
  VERSION,
  viewOf,
} from './layout.ts';

export interface LoadOptions {
  /** The user's own tokeniser, if the model's corpus was built with one. */
  readonly tokenizer?: Tokenizer;
}

/** Ours is about a kilobyte. The cap keeps a foreign file from being parsed at length. */
export const MAX_HEADER = 1 << 16;

type Header = Record<string, TensorEntry | undefined> & { __metadata__?: Record<string, string> };

function parseJson(bytes: Uint8Array): unknown {
  // A copy, since browsers do not decode shared memory.
  return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(new Uint8Array(bytes)));
}

/** Every fault in reading a file, however it shows, is the file's. */
function asInvalidModel<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof WebtopicsError && error.code === 'invalid-model') throw error;
    const cause = error instanceof SyntaxError ? 'its JSON does not parse.' : messageOf(error);
    throw invalidModel(`The model file is damaged: ${cause}`);
  }
}

/** From a file's first bytes and its length alone, refuses one that is foreign, newer or cut short. */
export function readHeader(head: Uint8Array, length: number): { header: Header; start: number } {
  const foreign = () =>
    invalidModel('This is not a webtopics model.', 'Give a model.safetensors that webtopics wrote.');
  return asInvalidModel(() => {
    const view = viewOf(head);
    if (length < 8 || view.getBigUint64(0, true) > MAX_HEADER) throw foreign();
    const start = 8 + view.getUint32(0, true);
    if (start > length) throw invalidModel('The model file is cut short.');
    const header = parseJson(head.subarray(8, start)) as Header;
    if (header.__metadata__?.format !== FORMAT) throw foreign();
    const { version } = header.__metadata__;
    if (Number(version) > VERSION) {
      const cause = `The model file has version ${version}, and this webtopics reads up to ${VERSION}.`;
      throw invalidModel(cause, 'Update webtopics.');
    }
    checkInteger('version', Number(version), 1);
    const size = start + (header.checksum?.data_offsets[1] ?? 0);
    if (length < size) throw invalidModel(`The model file is cut short: it has ${length} of ${size} bytes.`);
    if (length !== size || size % 4) throw new Error('its length is not what its header says.');
    return { header, start };
  });
}

function checkDescription({ kind, topics, text, names, training }: Description): void {
  checkChoice('kind', kind, [METHODS[checkChoice('method', training.method, METHOD_NAMES)].kind]);
  checkInteger('topics', topics, 1);
  if (text !== undefined) checkTextSettings(text);
  if (names !== undefined && !(isStrings(names) && names.length === topics)) {
    throw invalidOption('names', 'one string for each topic', names);
  }
  const { backend, notes, history, seed, passes, documents, tokens, converged, settings } = training;
  const numbers = [seed, passes, documents, tokens].concat(history);
  numbers.forEach((value) => checkNumber('each figure of training', value, -Infinity));
  const typed = Array.isArray(history) && typeof converged === 'boolean' && settings instanceof Object;
  if (training.agreement !== undefined) {
    if (training.agreement.length !== topics) throw new Error('agreement has not one figure for each topic.');
    training.agreement.forEach((value) => checkNumber('each agreement', value, 0));
  }
  training.edits?.forEach(({ before }) => checkInteger('topics', before, 1));
  if (!(typed && isStrings(notes) && typeof backend === 'string')) throw new Error('training is malformed.');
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

function readData(bytes: Uint8Array): ModelData {
  const { header, start } = readHeader(bytes, bytes.length);
  const [view, end, body] = [viewOf(bytes), bytes.length - 4, bytes.subarray(start)];
  if (checksum(view, end) !== view.getUint32(end, true)) throw new Error('its checksum does not match.');

  function tensor(name: string, dtype: Dtype, shape = header[name]?.shape ?? []): Uint8Array {
    const entry = header[name];
    const part = entry && body.subarray(...entry.data_offsets);
    const agrees = entry?.dtype === dtype && String(entry.shape) === String(shape);
    if (agrees && part?.length === product(shape) * ARRAYS[dtype].BYTES_PER_ELEMENT) return part;
    throw new Error(`${name} must be ${dtype} of shape [${shape.join(', ')}].`);
  }

  const stored = parseJson(tensor('description', 'U8')) as Description;
  checkDescription(stored);
  const description = header.__metadata__!.version === '1' ? fromVersion1(stored) : stored;
  const vocabulary = parseJson(tensor('vocabulary', 'U8'));
  if (!isStrings(vocabulary) || vocabulary.length === 0)
    throw new Error('the vocabulary is not a list of words.');
  const { topics } = description;
  const tensors = tensorShapes(
    { topics, words: vocabulary.length },
    (name) => header[name] && product(header[name].shape),
  ).map(({ name, dtype, shape }) => ({ name, dtype, part: tensor(name, dtype, shape) }));

  // Nothing large is copied until all is known to be sound.
  for (const { name, dtype, part } of tensors) checkValues(name, dtype, viewOf(part), topics);
  const arrays = tensors.map(({ name, dtype, part }) => [
    name,
    new ARRAYS[dtype](new Uint8Array(part).buffer),
  ]);
  return { ...description, vocabulary, ...Object.fromEntries(arrays) };
}

/** Opens what `saveModel` wrote. The model shares no memory with `bytes`. */
export function loadModel(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Model {
  checkKeys('loadModel', options, ['tokenizer']);
  const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(file)) throw invalidOption('The model file', 'a Uint8Array of its bytes', file);
  const data = asInvalidModel(() => readData(file));
  // So that a model made from this one, by merging its topics, has the tokeniser too.
  if (data.text && options.tokenizer) ownTokenizers.set(data.text, options.tokenizer);
  return createModel(data, options);
}
