import { checkChoice, invalidOption } from '../core/checks.ts';
import { option, say } from '../core/messages.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { fingerprint } from '../corpus/fingerprint.ts';
import { SeenDocuments } from '../corpus/seen-documents.ts';
import { checkCorpus, emptyCorpus } from '../corpus/validate.ts';
import { withEngine } from '../engine/open.ts';
import { tally } from '../engine/row-terms.ts';
import { Workspace } from '../engine/workspace.ts';
import { type FitPlan, planFit } from './fit-plan.ts';
import { findOrigins, notTheInterruptedCorpus, usualRequest } from './initialise/index.ts';
import type { Model, ModelState } from './model-types.ts';
import type { CorpusStream } from './options.ts';
import { isCorpusOf } from './pairing.ts';
import type { FitOptions, OptionsFor } from './fit-options.ts';
import { METHOD_NAMES, type MethodName, METHODS, type ModelKind } from './registry.ts';
import { Run } from './run.ts';

/** The options of `fitLda`. */
export type LdaOptions = OptionsFor<'lda'>;
/** The options of `fitPlsa`. */
export type PlsaOptions = OptionsFor<'plsa'>;
/** The options of `fitRatm`. */
export type RatmOptions = OptionsFor<'ratm'>;

/** A value of the type `FitOptions` may name any method, so one of another kind is refused only at run time. */
type WithAnyMethod<Options> = Omit<Options, 'method'> & { readonly method?: MethodName };

async function hashDocuments(corpus: Corpus, pacer: Pacer): Promise<ModelState> {
  const seen = new SeenDocuments();
  return { rows: await fingerprint(corpus, pacer, seen), seen: seen.store() };
}

/** Checks and uploads a corpus, and runs `work` on it. `work` may start again if the GPU fails. */
async function withCorpus<T>(
  corpus: Corpus | CorpusStream,
  plan: FitPlan,
  work: (fitSeed: (seed: number) => Promise<Model>) => Promise<T>,
): Promise<T> {
  const trainer = await METHODS[plan.method].trainer();
  if ('trainOnStream' in trainer) return work((seed) => trainer.trainOnStream(corpus, { ...plan, seed }));
  if (typeof corpus === 'function') {
    const streaming = METHOD_NAMES.filter((name) => METHODS[name].streams);
    throw invalidOption(say`For a stream, ${option('method')}`, `'${streaming.join("' or '")}'`, plan.method);
  }
  const pacer = new Pacer(plan.signal);
  await checkCorpus(corpus, pacer);
  if (corpus.words.length === 0) throw emptyCorpus();
  if (plan.resume && !(await isCorpusOf(plan.resume, corpus, pacer))) throw notTheInterruptedCorpus();
  const words = corpus.vocabulary.length;
  const origins = await findOrigins(corpus, plan);
  const usual = await usualRequest(plan, corpus, words, pacer);

  return withEngine(
    plan,
    (await trainer.memory?.(usual, corpus, plan, pacer)) ?? usual,
    async (engine, notes) => {
      const space = await Workspace.open(engine, await tally(corpus, words, pacer), origins.priors);
      let hashing: Promise<ModelState> | undefined;
      return work(async (seed) => {
        const run = new Run({ ...plan, seed }, origins, pacer, notes);
        run.recognise = () => (hashing ??= hashDocuments(corpus, pacer));
        if (space.priors !== origins.priors) space.setPriors(origins.priors);
        const model = await trainer.train(run, space, corpus);
        if (run.anchors) engine.release(run.anchors);
        return model;
      });
    },
  );
}

/**
 * Fits a topic model: LDA, unless `model`, `method` or `from` says otherwise. A stream needs the method 'online'.
 *
 * @example
 * const mixture = await fit(corpus, { model: 'mixture', topics: 5 });
 */
export async function fit(corpus: Corpus | CorpusStream, options: FitOptions): Promise<Model> {
  const plan = planFit(options);
  return withCorpus(corpus, plan, (fitSeed) => fitSeed(plan.seed));
}

/** One fit for each seed, on one upload of the corpus. */
export async function fitRepeatedly(
  corpus: Corpus,
  options: FitOptions,
  seeds: readonly number[],
  onModel: (model: Model, index: number) => unknown,
): Promise<void> {
  let done = 0;
  await withCorpus(corpus, planFit(options), async (fitSeed) => {
    for (; done < seeds.length; done++) await onModel(await fitSeed(seeds[done]), done);
  });
}

async function fitKind(model: ModelKind, corpus: Corpus | CorpusStream, options: FitOptions): Promise<Model> {
  return fit(corpus, { ...options, model: checkChoice('model', options?.model ?? model, [model]) });
}

/**
 * Fits latent Dirichlet allocation. A stream needs the method 'online'.
 *
 * @example
 * const quick = await fitLda(corpus, { topics: 5, starts: 1 });
 * console.log(quick.topWords(0, { count: 5 }));
 */
export const fitLda = (corpus: Corpus | CorpusStream, options: WithAnyMethod<LdaOptions>) =>
  fitKind('lda', corpus, options);

/**
 * Fits probabilistic latent semantic analysis by EM.
 *
 * @example
 * const plainEm = await fitPlsa(corpus, { topics: 5, temperature: 1, starts: 1 });
 */
export const fitPlsa = (corpus: Corpus, options: WithAnyMethod<PlsaOptions>) =>
  fitKind('plsa', corpus, options);

/**
 * Fits the recurrent attentional topic model, which gives each sentence its own topics.
 *
 * @example
 * const { sentenceTopic, meanAttention } = await fitRatm(corpus, { topics: 5, starts: 1 });
 */
export const fitRatm = (corpus: Corpus, options: WithAnyMethod<RatmOptions>) =>
  fitKind('ratm', corpus, options);
