import { invalidOption } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import { checkCorpus, checkSequence, emptyCorpus } from '../corpus/validate.ts';
import type { EngineRequest } from '../engine/engine.ts';
import { withEngine } from '../engine/open.ts';

import { begin, expectedKernels, findOrigins, learnsPriors, type Origins } from './begin.ts';

import { countWholeTokens, fitGibbs } from './methods/gibbs.ts';
import { fitOnline } from './methods/online.ts';
import { fitSentences } from './methods/ratm.ts';
import { fitTempered } from './methods/tempered.ts';
import type { Model, ModelKind } from './model-types.ts';
import type { CorpusStream, LdaOptions, PlsaOptions, RatmOptions } from './option-types.ts';
import { emRule } from './rules/em.ts';
import { leaveOneOutRule } from './rules/leave-one-out.ts';
import { meanFieldRule } from './rules/mean-field.ts';
import { sentenceRequest, sequenceOf } from './rules/sentences.ts';
import { Run } from './run.ts';
import { type AnyOptions, checkFitOptions, type Settings } from './settings.ts';
import { tally } from '../engine/row-terms.ts';
import { Workspace } from '../engine/workspace.ts';

async function train(run: Run, space: Workspace, corpus: Corpus, origins: Origins): Promise<Model> {
  const { algorithm, innerIterations, temperature = 1, maxPasses, tolerance } = run.settings;
  if (temperature === 'auto') return run.model(space, await fitTempered(run, space, origins));
  await begin(run, space, origins);
  if (algorithm === 'gibbs') return fitGibbs(run, space, corpus);
  if (algorithm === 'ratm') return fitSentences(run, space, sequenceOf(corpus));
  if (algorithm === 'em') run.recorded.temperature = temperature;
  const rule =
    algorithm === 'em'
      ? emRule(space, { temperature })
      : algorithm === 'vb'
        ? meanFieldRule(space, { innerIterations })
        : leaveOneOutRule(space);
  return run.model(space, await run.passes('fit', space, rule, { maxPasses, tolerance }));
}

/** The most that the fit holds at once. */
async function requestFor(corpus: Corpus, settings: Settings, pacer: Pacer): Promise<EngineRequest> {
  const { topics, algorithm, temperature, seedWords, signal } = settings;
  const sampling = algorithm === 'gibbs' ? 'Gibbs sampling' : learnsPriors(settings) && "An 'auto' prior";
  const tokens = sampling ? await countWholeTokens(corpus, sampling, pacer) : 0;
  if (algorithm === 'gibbs' || algorithm === 'ratm') await checkSequence(corpus, pacer);
  const copies = temperature === 'auto' ? 2 : 1;
  const request = {
    topics,
    documents: documentCount(corpus),
    words: corpus.vocabulary.length,
    nonZeros: copies * corpus.words.length,
    documentTables: 2 + copies,
    wordTables: 2 + copies + (seedWords ? 1 : 0),
    tokens,
    expectedKernels: expectedKernels(settings),
    signal,
  };
  return algorithm === 'ratm' ? sentenceRequest(request, sequenceOf(corpus)) : request;
}

/** Checks and uploads a corpus, and runs `work` on it. `work` may start again if the GPU fails. */
async function withCorpus<T>(
  corpus: Corpus | CorpusStream,
  settings: Settings,
  work: (fitSeed: (seed: number) => Promise<Model>) => Promise<T>,
): Promise<T> {
  if (settings.algorithm === 'online') return work((seed) => fitOnline(corpus, { ...settings, seed }));
  if (typeof corpus === 'function')
    throw invalidOption('For a stream, method', "'online'", settings.algorithm);
  const pacer = new Pacer(settings.signal);
  await checkCorpus(corpus, pacer);
  if (corpus.words.length === 0) throw emptyCorpus();
  const words = corpus.vocabulary.length;
  const origins = await findOrigins(corpus, settings);
  const { priors } = origins;

  return withEngine(settings, await requestFor(corpus, settings, pacer), async (engine, notes) => {
    const space = await Workspace.open(engine, await tally(corpus, words, pacer), priors);
    return work(async (seed) => {
      const run = new Run(corpus, { ...settings, seed }, pacer, notes);
      if (space.priors !== priors) space.setPriors(priors);
      const model = await train(run, space, corpus, origins);
      if (run.anchors) engine.release(run.anchors);
      return model;
    });
  });
}

async function fit(kind: ModelKind, corpus: Corpus | CorpusStream, options: AnyOptions): Promise<Model> {
  const settings = checkFitOptions(kind, options);
  return withCorpus(corpus, settings, (fitSeed) => fitSeed(settings.seed));
}

/** One fit for each seed, on one upload of the corpus. It is LDA unless `options.kind` says otherwise. */
export async function fitRepeatedly(
  corpus: Corpus,
  { kind = 'lda', ...options }: AnyOptions & { readonly kind?: ModelKind },
  seeds: readonly number[],
  onModel: (model: Model, index: number) => unknown,
): Promise<void> {
  let done = 0;
  await withCorpus(corpus, checkFitOptions(kind, options), async (fitSeed) => {
    for (; done < seeds.length; done++) await onModel(await fitSeed(seeds[done]), done);
  });
}

/** Fits latent Dirichlet allocation. A stream needs the method 'online'. */
export function fitLda(corpus: Corpus | CorpusStream, options: LdaOptions): Promise<Model> {
  return fit('lda', corpus, options);
}

/** Fits probabilistic latent semantic analysis by EM. */
export function fitPlsa(corpus: Corpus, options: PlsaOptions): Promise<Model> {
  return fit('plsa', corpus, options);
}

/** Fits the recurrent attentional topic model, which gives each sentence its own topics. */
export function fitRatm(corpus: Corpus, options: RatmOptions): Promise<Model> {
  return fit('ratm', corpus, options);
}
