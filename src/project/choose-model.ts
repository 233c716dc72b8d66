import { beatsBaseline, type HeldOut, holdOut, scoreHeldOut } from '../analysis/held-out.ts';
import { median } from '../analysis/statistics.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { counted } from '../core/units.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { CountsBuilder, documentCount } from '../corpus/counts.ts';
import { fit, type FitOptions, type Progress } from '../models/index.ts';
import { chooseMethod } from '../models/fit-plan.ts';
import { compact } from '../models/fold-in.ts';
import { METHOD_NAMES, type MethodName, METHODS } from '../models/registry.ts';

/** Texts with this many different words, at the median, have room for several subjects, and get LDA without a trial. */
const LONG_TEXT = 30;
/** Bounds on the trial, which keep it to a few seconds on any corpus. */
const TRIAL = { texts: 20_000, nonZeros: 500_000, topics: 100, passes: 30 };
/** Fewer held-out tokens than this cannot tell the models apart. */
const LEAST_HIDDEN = 200;

export interface ModelChoice {
  readonly method: MethodName;
  /** Which model was chosen and why, in a sentence. */
  readonly reason: string;
}

export interface TrialOptions extends Pick<FitOptions, 'threads' | 'signal'> {
  readonly topics: number;
  /** Called for each pass of the trial fits by which the model is chosen. */
  readonly onTrial?: (progress: Progress, method: MethodName) => unknown;
}

/** The positions of some texts that are not empty, spread evenly through the corpus. */
function spread(corpus: Corpus): number[] {
  const { offsets, words } = corpus;
  const documents = documentCount(corpus);
  const step = Math.max(documents / TRIAL.texts, words.length / TRIAL.nonZeros, 1);
  const positions = Array.from({ length: Math.ceil(documents / step) }, (_, i) => Math.floor(i * step));
  return positions.filter((d) => offsets[d + 1] > offsets[d]);
}

/** These texts, over only the words that they have. */
async function sampleOf(corpus: Corpus, positions: readonly number[], pacer: Pacer): Promise<Corpus> {
  const { offsets, words, counts } = corpus;
  const builder = new CountsBuilder(Math.min(words.length, TRIAL.nonZeros));
  await pacer.each(positions.length, 256, (start, end) => {
    for (const d of positions.slice(start, end)) {
      for (let i = offsets[d]; i < offsets[d + 1]; i++) builder.add(words[i], counts[i]);
      builder.endDocument();
    }
  });
  const sample = await compact({ ...builder.build(), vocabulary: corpus.vocabulary }, pacer);
  const vocabulary = Array.from(sample.used, (w) => corpus.vocabulary[w]);
  return { ...sample.counts, vocabulary, ids: positions.map(String) };
}

async function heldOutOrNone(sample: Corpus, pacer: Pacer): Promise<HeldOut | undefined> {
  try {
    return await holdOut(sample, 1, pacer);
  } catch (error) {
    if (error instanceof WebtopicsError && error.code === 'empty-corpus') return undefined;
    throw error;
  }
}

/**
 * Chooses between LDA and the model with one topic a text. For short texts both are fitted with some tokens held out,
 * and the simpler one, with one topic a text, stands unless LDA predicts those tokens better beyond chance. The trial
 * has its own seed and runs on the CPU, so the choice depends on the corpus and the number of topics alone.
 */
export async function chooseModel(
  corpus: Corpus,
  { topics, threads, signal, onTrial }: TrialOptions,
): Promise<ModelChoice> {
  const pacer = new Pacer(signal);
  const [lda, mixture] = [chooseMethod({}), METHOD_NAMES.find((name) => METHODS[name].oneTopic)!];
  const positions = spread(corpus);
  const length = Math.round(median(positions.map((d) => corpus.offsets[d + 1] - corpus.offsets[d])) || 0);
  const typical = `a typical text has ${counted(length, 'different word')}`;
  if (length >= LONG_TEXT)
    return { method: lda, reason: `LDA was chosen: ${typical}, enough for several topics.` };

  if (topics === 1)
    return { method: lda, reason: 'LDA was chosen: with one topic, the models are the same.' };
  const chosen = `A mixture, with one topic a text, was chosen: ${typical}`;
  const split = length > 0 && (await heldOutOrNone(await sampleOf(corpus, positions, pacer), pacer));
  if (!split || split.tokens < LEAST_HIDDEN)
    return {
      method: mixture,
      reason: `${chosen}, and there is too little text to show that LDA does better.`,
    };
  const options = {
    topics: Math.min(topics, TRIAL.topics),
    starts: 1,
    maxPasses: TRIAL.passes,
    backend: 'wasm',
    threads,
    signal,
  } as const;
  const score = async (method: MethodName) => {
    const onProgress = onTrial && ((progress: Progress) => onTrial(progress, method));
    const model = await fit(split.training, { ...options, method, onProgress });
    return (await scoreHeldOut(model, split, pacer)).perplexity;
  };
  const [ofLda, ofMixture] = [await score(lda), await score(mixture)];
  const [a, b] = [ofLda, ofMixture].map((perplexity) => Math.round(perplexity).toLocaleString('en'));
  if (beatsBaseline(ofLda, ofMixture)) {
    const reason = `LDA was chosen: ${typical}, yet it predicted held-out words better than one topic a text did (perplexity ${a} against ${b}).`;
    return { method: lda, reason };
  }
  const how = beatsBaseline(ofMixture, ofLda) ? 'better than' : 'as well as';
  const reason = `${chosen}, and it predicted held-out words ${how} LDA did (perplexity ${b} against ${a}).`;
  return { method: mixture, reason };
}
