import { indices, largest } from '../core/arrays.ts';
import { checkChoice, checkInteger, checkKeys, checkNumber } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { checkShape } from '../corpus/validate.ts';
import { findModelWords } from '../text/match.ts';
import { countInDocuments, countInWindows, pairAt } from './cooccurrence.ts';
import { dot, mean } from './statistics.ts';
import { mapTopics, type Topics } from './topic-words.ts';

/** NPMI runs from -1 to 1, UMass up to 0 and C_v up to 1. Higher is better. */
export type CoherenceMeasure = 'npmi' | 'umass' | 'cv';

/** The options of `coherence`. */
export interface CoherenceOptions {
  /** 'npmi' by default. */
  readonly measure?: CoherenceMeasure;
  /** The top words of each topic that are scored; 10 by default. */
  readonly words?: number;
  /** The tokens of a sliding window. By default whole documents, but 110 for 'cv' where tokens have an order. */
  readonly window?: number | 'document';
  /** Added to a pair's probability. 1e-12 by default, as in gensim, but 0 for 'npmi'. */
  readonly epsilon?: number;
  readonly signal?: AbortSignal;
}

/** What `coherence` gives. */
export interface Coherence {
  readonly mean: number;
  /** K. Higher is better. */
  readonly byTopic: number[];
  readonly measure: CoherenceMeasure;
  readonly window: number | 'document';
  /** Top words that the corpus never uses. Each of their pairs has the measure's lowest score. */
  readonly absentWords: string[];
}

/** The share of windows that hold both of a topic's top words a and b. p(a, a) is word a's own share. */
type Probability = (a: number, b: number) => number;

function npmi(p: Probability, a: number, b: number, epsilon: number): number {
  const [joint, apart] = [p(a, b) + epsilon, p(a, a) * p(b, b)];
  if (joint === 0 || apart === 0) return -1;
  return p(a, b) === 1 ? 1 : Math.log(joint / apart) / -Math.log(joint);
}

/** The mean over the pairs of a word and a more probable one; 0 without a pair. */
function meanOfPairs(N: number, score: (later: number, earlier: number) => number): number {
  return N < 2 ? 0 : mean(indices(N).flatMap((a) => indices(a).map((b) => score(a, b))));
}

const MEASURES: Record<CoherenceMeasure, (p: Probability, N: number, epsilon: number) => number> = {
  npmi: (p, N, epsilon) => meanOfPairs(N, (a, b) => npmi(p, a, b, epsilon)),
  umass: (p, N, epsilon) =>
    meanOfPairs(N, (a, b) => Math.log(p(a, a) * p(b, b) > 0 ? (p(a, b) + epsilon) / p(b, b) : epsilon)),
  cv(p, N, epsilon) {
    // Absent words would share one context, and so look coherent. They have none, and each scores 0.
    const present = indices(N).filter((a) => p(a, a) > 0);
    const contexts = present.map((a) => present.map((b) => npmi(p, a, b, epsilon)));
    const whole = present.map((_, b) => contexts.reduce((total, context) => total + context[b], 0));
    const cosine = (context: number[]) =>
      dot(context, whole) / Math.sqrt(dot(context, context) * dot(whole, whole)) || 0;
    return contexts.reduce((total, context) => total + cosine(context), 0) / N;
  },
};

export function checkCoherenceOptions(corpus: Corpus, options: CoherenceOptions) {
  checkKeys('coherence', options, ['measure', 'words', 'window', 'epsilon', 'signal']);
  const measure = checkChoice('measure', options.measure ?? 'npmi', ['npmi', 'umass', 'cv']);
  const window = options.window ?? (measure === 'cv' && corpus?.sequence ? 110 : 'document');
  if (window !== 'document') checkInteger('window', window, 2);
  if (window !== 'document' && !corpus?.sequence) {
    const message =
      "A sliding window needs the order of tokens, and this corpus has only counts. Use 'document'.";
    throw new WebtopicsError('invalid-option', message);
  }
  const least = measure === 'umass' ? 1e-300 : 0;
  const epsilon = checkNumber('epsilon', options.epsilon ?? (measure === 'npmi' ? 0 : 1e-12), least, 1e-6);
  return { measure, window, epsilon, words: checkInteger('words', options.words ?? 10, 2, 100) };
}

/** `coherence` for a corpus and options that are already checked. */
export async function scoreCoherence(
  model: Topics,
  given: Corpus,
  { measure, window, epsilon, words }: ReturnType<typeof checkCoherenceOptions>,
  pacer: Pacer,
): Promise<Coherence> {
  const N = Math.min(words, model.vocabulary.length);
  const top = (await mapTopics(model, pacer, (row) => largest(row, N))).flat();
  const spellings = top.map((w) => model.vocabulary[w]);
  const { ids, corpus } = await findModelWords(model, given, pacer);
  const lists = Int32Array.from(top, (w) => ids[w]);
  const { windows, joint } =
    window === 'document'
      ? await countInDocuments(corpus, lists, N, pacer)
      : await countInWindows(corpus, corpus.sequence!, { lists, N, width: window }, pacer);

  const byTopic: number[] = [];
  await pacer.each(model.topics, 1, (k) =>
    byTopic.push(MEASURES[measure]((a, b) => joint[pairAt(k, N, a, b)] / windows, N, epsilon)),
  );
  const absentWords = [...new Set(spellings.filter((_, slot) => joint[slot * N + (slot % N)] === 0))];
  return { mean: mean(byTopic), byTopic, measure, window, absentWords };
}

/**
 * Scores how often each topic's top words occur together in a corpus, which need not be the training one.
 *
 * @example
 * const { mean, byTopic } = await coherence(model, corpus, { measure: 'npmi' });
 */
export async function coherence(
  model: Topics,
  corpus: Corpus,
  options: CoherenceOptions = {},
): Promise<Coherence> {
  const settings = checkCoherenceOptions(corpus, options);
  checkShape(corpus);
  if (corpus.words.length === 0) {
    throw new WebtopicsError(
      'empty-corpus',
      'The corpus has no tokens to score topics by. Give it some text.',
    );
  }
  return scoreCoherence(model, corpus, settings, new Pacer(options.signal));
}
