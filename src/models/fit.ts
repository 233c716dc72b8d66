import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import { checkCorpus } from '../corpus/validate.ts';
import { withEngine } from '../engine/open.ts';
import { type Inheritance, inherit, startFromModel } from './continue.ts';
import type { Model, ModelKind } from './model-types.ts';
import type { LdaOptions, PlsaOptions } from './option-types.ts';
import type { Outcome } from './passes.ts';
import { emRule } from './rules/em.ts';
import { leaveOneOutRule } from './rules/leave-one-out.ts';
import { meanFieldRule } from './rules/mean-field.ts';
import { warmStartRule } from './rules/warm-start.ts';
import { Run } from './run.ts';
import { type AnyOptions, checkFitOptions, type Settings, startingPriors } from './settings.ts';
import { startAtRandom } from './start.ts';
import { tally, Workspace } from './workspace.ts';

async function start(run: Run, space: Workspace, inheritance?: Inheritance): Promise<void> {
  const { algorithm, warmStart, seed } = run.settings;
  if (inheritance) await startFromModel(space, inheritance, run.pacer);
  else
    await startAtRandom(space, algorithm === 'cvb0' || warmStart > 0, createRandom(seed, 'start'), run.pacer);
  if (warmStart === 0) return;
  await run.passes('warm-start', space, warmStartRule(space, warmStart), {
    maxPasses: warmStart,
    tolerance: 0,
  });
}

function train(run: Run, space: Workspace): Promise<Outcome> {
  const { algorithm, innerIterations, maxPasses, tolerance } = run.settings;
  const schedule = { maxPasses, tolerance };
  if (algorithm === 'vb')
    return run.passes('fit', space, meanFieldRule(space, { innerIterations }), schedule);
  if (algorithm === 'em') {
    const temperature = Number(run.settings.temperature ?? 1);
    run.recorded.temperature = temperature;
    return run.passes('fit', space, emRule(space, { temperature }), schedule);
  }
  return run.passes('fit', space, leaveOneOutRule(space), schedule);
}

/** Checks and uploads a corpus, and runs `work` on it. `work` may start again if the GPU fails. */
async function withCorpus<T>(
  corpus: Corpus,
  settings: Settings,
  work: (fitSeed: (seed: number) => Promise<Model>) => Promise<T>,
): Promise<T> {
  const { topics, from, signal } = settings;
  const pacer = new Pacer(signal);
  await checkCorpus(corpus, pacer);
  if (corpus.words.length === 0) {
    throw new WebtopicsError(
      'empty-corpus',
      'The corpus has no tokens. Give at least one document with words.',
    );
  }
  const words = corpus.vocabulary.length;
  const inheritance = from && inherit(from, corpus.vocabulary);
  const priors = startingPriors(settings, words, inheritance?.priors);
  const size = { documents: documentCount(corpus), words, nonZeros: corpus.words.length };

  return withEngine(
    settings,
    { topics, ...size, documentTables: 3, wordTables: 3, signal },
    async (engine, notes) => {
      const space = await Workspace.open(engine, await tally(corpus, words, pacer), priors);
      return work(async (seed) => {
        const run = new Run(corpus, { ...settings, seed }, pacer, notes);
        if (space.priors !== priors) space.setPriors(priors);
        await start(run, space, inheritance);
        return run.model(space, await train(run, space));
      });
    },
  );
}

function fit(corpus: Corpus, settings: Settings): Promise<Model> {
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

/** Fits latent Dirichlet allocation. */
export async function fitLda(corpus: Corpus, options: LdaOptions): Promise<Model> {
  return fit(corpus, checkFitOptions('lda', options));
}

/** Fits probabilistic latent semantic analysis by EM. */
export async function fitPlsa(corpus: Corpus, options: PlsaOptions): Promise<Model> {
  return fit(corpus, checkFitOptions('plsa', options));
}
