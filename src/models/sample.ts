import { sum } from '../core/arrays.ts';
import { checkChoice, checkInteger, checkKeys, invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { checkOptions } from '../core/options.ts';
import { createRandom, drawDirichlet, type Random } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { ModelData } from './model-types.ts';
import { MAX_TOPICS, PRIOR_OPTIONS, resolvePriors } from './options.ts';
import { hasPriors, methodOf } from './registry.ts';

/** The options of `sampleDocuments`. */
export interface SampleDocumentsOptions {
  /** D. */
  readonly documents: number;
  /** The tokens of each document. */
  readonly length: number;
  readonly seed?: number;
  /** Whether the corpus keeps its token order, with each document as one sentence. */
  readonly ordered?: boolean;
}

/** The options of `sampleCorpus`. */
export interface SampleCorpusOptions extends SampleDocumentsOptions {
  /** K. */
  readonly topics: number;
  /** V. The words are spelt w0, w1, ... */
  readonly vocabulary: number;
  /** One number, or one for each topic; as in a fit by default. */
  readonly alpha?: number | ArrayLike<number>;
  /** One number, or one for each word; as in a fit by default. */
  readonly eta?: number | ArrayLike<number>;
}

/** Generated documents, with the truth that they were drawn from. */
export interface Sample {
  readonly corpus: Corpus;
  /** K x V: the topics that the words were drawn from. */
  readonly topicWord: Float32Array;
  /** D x K: the shares that each document's topics were drawn from. */
  readonly docTopic: Float32Array;
}

const DOCUMENT_KEYS = ['documents', 'length', 'seed', 'ordered'];
const MAX_ENTRIES = 2 ** 30;

function checkEntries(what: string, entries: number): void {
  if (entries <= MAX_ENTRIES) return;
  throw new WebtopicsError(
    'too-large',
    `${what} is ${entries}, over ${MAX_ENTRIES}. Ask for a smaller sample.`,
  );
}

function checkSizes(options: SampleDocumentsOptions, topics: number): Required<SampleDocumentsOptions> {
  const documents = checkInteger('documents', options.documents, 1);
  const length = checkInteger('length', options.length, 1);
  checkEntries('documents x length', documents * length);
  checkEntries('documents x topics', documents * topics);
  const seed = checkInteger('seed', options.seed ?? 1, 0, Number.MAX_SAFE_INTEGER);
  return {
    documents,
    length,
    seed,
    ordered: checkChoice('ordered', options.ordered ?? false, [true, false]),
  };
}

/** Draws positions in proportion to their weights, in constant time (Chen and Asau's indexed search). */
class Categorical {
  /** The running sums of the weights, scaled to end at n. */
  readonly #sums: Float64Array;
  /** n: the first position whose running sum passes each whole number. */
  readonly #guide: Uint32Array;

  constructor(weights: Float32Array) {
    this.#sums = new Float64Array(weights.length);
    this.#guide = new Uint32Array(weights.length);
    this.reset(weights);
  }

  reset(weights: Float32Array): void {
    const [sums, guide, n] = [this.#sums, this.#guide, weights.length];
    let total = 0;
    for (let i = 0; i < n; i++) sums[i] = total += weights[i];
    for (let i = 0, cell = 0; i < n; i++) {
      sums[i] = (sums[i] / total) * n;
      while (cell < sums[i]) guide[cell++] = i;
    }
  }

  draw(random: Random): number {
    const point = random() * this.#guide.length;
    let i = this.#guide[Math.floor(point)];
    while (this.#sums[i] <= point) i++;
    return i;
  }
}

function drawDocuments(
  { topics: K, topicWord, vocabulary }: Pick<ModelData, 'topics' | 'topicWord' | 'vocabulary'>,
  { documents: D, length, seed, ordered }: Required<SampleDocumentsOptions>,
  drawShares: (random: Random) => ArrayLike<number>,
): Sample {
  const V = vocabulary.length;
  const random = createRandom(seed, 'sample documents');
  const topics = Array.from({ length: K }, (_, k) => new Categorical(topicWord.subarray(k * V, (k + 1) * V)));
  const mix = new Categorical(new Float32Array(K).fill(1));
  const docTopic = new Float32Array(D * K);
  const offsets = new Uint32Array(D + 1);
  const words = new Uint32Array(D * Math.min(length, V));
  const counts = new Float32Array(words.length);
  const tokens = new Uint32Array(ordered ? D * length : 0);
  const drawn = new Uint32Array(length);
  let size = 0;
  for (let d = 0; d < D; d++) {
    docTopic.set(drawShares(random), d * K);
    mix.reset(docTopic.subarray(d * K, (d + 1) * K));
    for (let i = 0; i < length; i++) drawn[i] = topics[mix.draw(random)].draw(random);
    if (ordered) tokens.set(drawn, d * length);
    drawn.sort();
    for (let i = 0, first = 0; i < length; i++) {
      if (i + 1 < length && drawn[i + 1] === drawn[i]) continue;
      words[size] = drawn[i];
      counts[size++] = i + 1 - first;
      first = i + 1;
    }
    offsets[d + 1] = size;
  }
  const corpus: Corpus = {
    offsets,
    // Views, since copies would double the peak memory.
    words: words.subarray(0, size),
    counts: counts.subarray(0, size),
    vocabulary,
    ids: Array.from({ length: D }, (_, d) => String(d + 1)),
    ...(ordered && {
      sequence: {
        tokens,
        sentenceOffsets: offsets.map((_, d) => d * length),
        documentOffsets: offsets.map((_, d) => d),
      },
    }),
  };
  return { corpus, topicWord, docTopic };
}

/**
 * Draws topics, and then documents from them, by LDA's generative story.
 *
 * @example
 * const planted = sampleCorpus({ topics: 3, vocabulary: 50, documents: 100, length: 40 });
 * const recovered = await fitLda(planted.corpus, { topics: 3 });
 */
export function sampleCorpus(options: SampleCorpusOptions): Sample {
  checkKeys('sampleCorpus', options, [...DOCUMENT_KEYS, 'topics', 'vocabulary', 'alpha', 'eta']);
  const topics = checkInteger('topics', options.topics, 1, MAX_TOPICS);
  const V = checkInteger('vocabulary', options.vocabulary, 1);
  checkEntries('topics x vocabulary', topics * V);
  const sizes = checkSizes(options, topics);
  for (const name of ['alpha', 'eta'] as const) {
    if (typeof options[name] === 'string') throw invalidOption(name, 'one number or several', options[name]);
  }
  const priors = checkOptions('sampleCorpus', PRIOR_OPTIONS, { alpha: options.alpha, eta: options.eta });
  const { alpha, eta } = resolvePriors(priors, topics, V);

  const random = createRandom(sizes.seed, 'sample topics');
  const topicWord = new Float32Array(topics * V);
  for (let k = 0; k < topics; k++) topicWord.set(drawDirichlet(random, eta), k * V);
  const vocabulary = Array.from({ length: V }, (_, w) => `w${w}`);
  return drawDocuments({ topics, topicWord, vocabulary }, sizes, (source) => drawDirichlet(source, alpha));
}

/** Each document takes one topic by the model's weights, and its words from that topic or the background. */
function drawOneTopicDocuments(model: ModelData, sizes: Required<SampleDocumentsOptions>): Sample {
  const { topics, vocabulary, topicWeights, backgroundWords } = model;
  const ofTopics = 1 - sum(backgroundWords!);
  const topicWord = model.topicWord.map((p, i) => ofTopics * p + backgroundWords![i % vocabulary.length]);
  const weights = new Categorical(topicWeights!);
  return drawDocuments({ topics, topicWord, vocabulary }, sizes, (random) =>
    new Float32Array(topics).with(weights.draw(random), 1),
  );
}

/**
 * Draws new documents from a fitted model's topics, with shares from its prior. PLSA has no prior, so there a
 * document takes the shares of a training document, picked by P(d).
 *
 * @example
 * const { corpus: drawn, docTopic } = sampleDocuments(model, { documents: 10, length: 50 });
 */
export function sampleDocuments(model: ModelData, options: SampleDocumentsOptions): Sample {
  checkKeys('sampleDocuments', options, DOCUMENT_KEYS);
  const { topics: K, alpha, docTopic, documentLengths } = model;
  const sizes = checkSizes(options, K);
  if (methodOf(model).oneTopic) return drawOneTopicDocuments(model, sizes);
  if (hasPriors(methodOf(model)))
    return drawDocuments(model, sizes, (random) => drawDirichlet(random, alpha));
  if (docTopic.length === 0) {
    const message =
      "PLSA samples from its training documents' shares, and this model has none. Fit it again.";
    throw new WebtopicsError('invalid-model', message);
  }
  const training = new Categorical(documentLengths);
  return drawDocuments(model, sizes, (random) => {
    const d = training.draw(random);
    return docTopic.subarray(d * K, (d + 1) * K);
  });
}
