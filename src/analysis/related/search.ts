import { largest } from '../../core/arrays.ts';
import { checkInteger, checkKeys, checkNumber, invalidOption } from '../../core/checks.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { checkModel } from '../../models/estimates.ts';
import type { TextModel } from '../../models/model-types.ts';
import { Postings } from './postings.ts';
import { createProfiler, identify, type IndexData, type Profiles, rarities, wordWeight } from './profiles.ts';

/** One result of an index. */
export interface RelatedDocument {
  readonly id: string;
  /** From 0, for nothing in common, to 1, for the same words and topics. */
  readonly score: number;
}

/** The options of `relatedToId` and `relatedToText`. */
export interface RelatedOptions {
  /** The most documents; 5 by default. */
  readonly count?: number;
  /** The least score; 0 by default. */
  readonly minScore?: number;
  /** Keeps the documents for which it is true. */
  readonly filter?: (id: string) => boolean;
}

/** Finds related documents, best first. A document or text without evidence has none. */
export interface DocumentIndex {
  /** In the order that they were given. */
  readonly ids: readonly string[];
  /** Others like a document of the index. */
  readonly relatedToId: (id: string | number, options?: RelatedOptions) => RelatedDocument[];
  /** Those like a new text. It needs the model. */
  readonly relatedToText: (
    text: string,
    options?: RelatedOptions & { readonly signal?: AbortSignal },
  ) => Promise<RelatedDocument[]>;
  /** What `saveIndex` stores. Its form may change in any release. */
  readonly data: IndexData;
}

/** The topics' part in a score. The rest is the words'. */
const TOPIC_WEIGHT = 0.3;

function readOptions(options: RelatedOptions, ...otherKeys: string[]) {
  checkKeys('A search for related documents', options, ['count', 'minScore', 'filter', ...otherKeys]);
  const { count = 5, minScore = 0, filter } = options;
  if (filter !== undefined && typeof filter !== 'function')
    throw invalidOption('filter', 'a function of an id', filter);
  return {
    count: checkInteger('count', count, 0),
    minScore: checkNumber('minScore', minScore, 0, 1),
    filter,
  };
}

/** Each id's position. Refuses repeats. */
function positionsOf(ids: readonly string[]): Map<string, number> {
  const positions = new Map<string, number>();
  ids.forEach((id, d) => {
    if (positions.has(id))
      throw new WebtopicsError(
        'invalid-input',
        `Two documents have the id ${JSON.stringify(id)}. Give each its own.`,
      );
    positions.set(id, d);
  });
  return positions;
}

/** V: the place in the index of each of the model's words. */
function placesIn(data: IndexData, model: TextModel): Uint32Array {
  checkModel('The model', model);
  const { places, modelHash } = identify(model);
  if (modelHash === data.modelHash) return places;
  throw new WebtopicsError(
    'invalid-model',
    'This index was built with another model. Give that model, or build the index again.',
  );
}

export function createIndex(data: IndexData, model?: TextModel): DocumentIndex {
  const { ids, frequencies } = data;
  const places = model && placesIn(data, model);
  const positions = positionsOf(ids);
  const rarity = rarities(frequencies, ids.length);
  const words = new Postings(data.words, rarity.length, (count, w) => wordWeight(count, rarity[w]));
  const topics = new Postings(data.topics, data.topicCount, (level) => level);

  function scoresFor(query: Profiles, row: number): Float32Array {
    const scores = new Float32Array(ids.length);
    words.addCosines(scores, query.words, row, 1 - TOPIC_WEIGHT);
    topics.addCosines(scores, query.topics, row, TOPIC_WEIGHT);
    return scores;
  }

  /** It overwrites `scores`. */
  function best(scores: Float32Array, { count, minScore, filter }: ReturnType<typeof readOptions>) {
    const candidates = new Uint32Array(scores.length);
    let found = 0;
    for (let d = 0; d < scores.length; d++) {
      if (scores[d] === 0 || scores[d] < minScore || (filter && !filter(ids[d]))) continue;
      candidates[found] = d;
      scores[found++] = scores[d];
    }
    return largest(scores.subarray(0, found), count).map((i) => ({
      id: ids[candidates[i]],
      score: Math.min(scores[i], 1),
    }));
  }

  return {
    ids,
    data,
    relatedToId(id, options = {}) {
      const wanted = readOptions(options);
      const d = positions.get(String(id));
      if (d === undefined) throw invalidOption('id', "one of the index's ids", id);
      const scores = scoresFor(data, d);
      scores[d] = 0;
      return best(scores, wanted);
    },
    async relatedToText(text, options = {}) {
      const wanted = readOptions(options, 'signal');
      if (typeof text !== 'string') throw invalidOption('The text', 'a string', text);
      if (!model || !places)
        throw new WebtopicsError(
          'invalid-option',
          'To search by a text, the index needs its model: loadIndex(bytes, model).',
        );
      const profiler = createProfiler(await model.infer([text], { signal: options.signal }), places, rarity);
      profiler.add(0);
      return best(scoresFor(profiler.build(), 0), wanted);
    },
  };
}
