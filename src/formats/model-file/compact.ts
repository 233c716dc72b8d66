/*
 * A compact model holds what new texts need, and no row, length or hash of a training document. Its tensors are all
 * packed: the levels of `wordCounts`, the priors, the method's own vectors, the vocabulary and the text settings.
 */
import { checkInteger, checkNumber } from '../../core/checks.ts';
import { addColumns, topicWordFiller } from '../../models/estimates.ts';
import { alphabetical, fromLevels, levelStep, toLevels } from '../../models/levels.ts';
import type { ModelData } from '../../models/model-types.ts';
import { MAX_TOPICS } from '../../models/options.ts';
import { methodOf } from '../../models/registry.ts';
import { bytesOf, jsonBytes, type OpenFile, parseJson, viewOf, writeFile } from './container.ts';
import { checkDescription, checkVocabulary } from './description.ts';
import { checkValues, type Description, type TensorName, tensorShapes } from './layout.ts';
import { pack, packRows, unpack, unpackRows } from './packing.ts';

export const COMPACT_FORMAT = { name: 'webtopics-compact', version: 1 };

const NOTE = 'This is a compact model: its counts are rounded, and it has none of its training documents.';

/** The priors, and those of the method's tensors that have a number for each topic, word or slot of attention. */
function vectorsOf(model: Description): { name: TensorName; axis: string }[] {
  const specs = { alpha: { axes: ['topics'] }, eta: { axes: ['words'] }, ...methodOf(model).tensors };
  return Object.entries(specs)
    .filter(([, { axes }]) => axes.length === 1 && ['topics', 'words', 'slots'].includes(axes[0]))
    .map(([name, { axes }]) => ({ name: name as TensorName, axis: axes[0] }));
}

/** In sorted words, puts a digit for the first letters that each shares with the one before: tax, 3ed, 4s. */
function abbreviate(words: readonly string[]): string[] {
  return words.map((word, w) => {
    let shared = 0;
    while (shared < Math.min(word.length, 9) && word[shared] === words[w - 1]?.[shared]) shared++;
    return shared + word.slice(shared);
  });
}

function spellOut(abbreviated: readonly string[]): string[] {
  let word = '';
  return abbreviated.map((short) => (word = word.slice(0, Number(short[0])) + short.slice(1)));
}

/** Each field is named, so that one which models gain later is not published unawares. */
function describe({ kind, topics, text, names, training }: ModelData): Description {
  const { backend, method, seed, passes, converged, documents, tokens } = training;
  const { seedWords: _seedWords, ...settings } = training.settings;
  const course = { backend, method, seed, passes, converged, documents, tokens };
  return { kind, topics, text, names, training: { ...course, settings, history: [], notes: [NOTE] } };
}

export function writeCompact(model: ModelData): Uint8Array<ArrayBuffer> {
  const description = describe(model);
  checkDescription(description);
  const order = alphabetical(model.vocabulary);
  const vectors = vectorsOf(model).map(({ name, axis }) => {
    const values = model[name]!;
    return pack(name, bytesOf(axis === 'words' ? Float32Array.from(order, (w) => values[w]) : values));
  });
  const tensors = [
    ...packRows('levels', toLevels(model, order)),
    ...vectors,
    pack('vocabulary', jsonBytes(abbreviate(order.map((w) => model.vocabulary[w])))),
    pack('model', jsonBytes(description)),
  ];
  return writeFile(COMPACT_FORMAT, { kind: model.kind }, tensors, { step: levelStep(model) });
}

/** A model like one of a streamed fit, with no rows of documents. */
export function readCompact(file: OpenFile): ModelData {
  const description = parseJson(unpack(file, 'model')) as Description;
  checkDescription(description);
  const vocabulary = spellOut(checkVocabulary(parseJson(unpack(file, 'vocabulary'))));
  const [K, V] = [checkInteger('topics', description.topics, 1, MAX_TOPICS), vocabulary.length];
  const step = checkNumber('step', (file.description as { step: unknown }).step, 0);
  const levels = unpackRows(file, 'levels', V, K);
  const vectors = vectorsOf(description).map(({ name }) => [
    name,
    new Float32Array(unpack(file, name).slice().buffer),
  ]);
  const stored = Object.fromEntries(vectors) as Pick<ModelData, 'alpha' | 'eta'>;
  const model: ModelData = {
    ...description,
    ...stored,
    vocabulary,
    wordCounts: fromLevels(levels, K, step, stored.eta),
    topicWord: new Float32Array(K * V),
    docTopic: new Float32Array(0),
    documentLengths: new Float32Array(0),
  };
  for (const { name, dtype } of tensorShapes({ topics: K, words: V }, (tensor) => model[tensor]?.length))
    checkValues(name, dtype, viewOf(model[name]!), K);
  topicWordFiller(
    model.topicWord,
    model.wordCounts,
    addColumns(new Float64Array(K), model.wordCounts),
    model,
  )(0, V);
  return model;
}
