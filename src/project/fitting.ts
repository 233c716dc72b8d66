// How a project's settings become a fit.
import { indices } from '../core/arrays.ts';
import { invalidOption } from '../core/checks.ts';
import { throwIfAborted } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import {
  type CorpusStream,
  fit,
  type FitOptions,
  type Model,
  type ModelData,
  type Progress,
} from '../models/index.ts';
import { createModel } from '../models/model.ts';
import { checkCorpusOf } from '../models/pairing.ts';
import { type MethodName, METHODS } from '../models/registry.ts';
import { SEED_WORDS, type SeedList, toSeedLists, toSeedWords } from '../models/seed-lists.ts';
import { withRowsOf } from '../models/with-rows.ts';
import { alignToModel } from '../text/match.ts';
import type { TextOptions } from '../text/options.ts';
import { withoutCleared } from './changes.ts';
import { chooseModel, type ModelChoice, type TrialOptions } from './choose-model.ts';
import type { Fit, NewFit, Settings } from './data.ts';
import { suggestTopics } from './defaults.ts';
import { methodSetting, usesOption } from './method-setting.ts';

/** Fits an input that was prepared with these text options, which its checkpoints then hold for resuming. */
export function fitPrepared(
  input: Corpus | CorpusStream,
  text: TextOptions,
  options: FitOptions,
): Promise<Model> {
  const { tokenizer: _tokenizer, signal: _signal, ...textOptions } = text;
  const withText = (model: Model) => ({ ...model, state: { ...model.state, textOptions } });
  const onProgress = (progress: Progress) =>
    options.onProgress!({ ...progress, model: () => progress.model().then(withText) });
  return fit(input, { ...options, onProgress: options.onProgress && onProgress });
}

/** The options without those that only other methods take. */
export function optionsFor(method: MethodName, options: Settings['fit']): Omit<FitOptions, 'onProgress'> {
  const setting = options.method === 'auto' ? 'auto' : method;
  const kept = Object.entries(options).filter(([name]) => usesOption(setting, name));
  return { ...Object.fromEntries(kept), method };
}

/** The seeds of a refit, without the names that the last fit was given: the user may have changed those since. */
function seedsOfRefit({ seedWords = [] }: Settings['fit'], before: Fit): SeedList[] {
  if (!SEED_WORDS.accepts(seedWords)) throw invalidOption('seedWords', SEED_WORDS.expected, seedWords);
  const earlier = toSeedLists(before.settings.fit.seedWords);
  return toSeedLists(seedWords).map(({ name, words }, k) => ({
    name: name === earlier[k]?.name ? '' : name,
    words,
  }));
}

/** The method of a fit with these settings, with the reason where the corpus decides. */
export async function methodFor(
  chosen: Settings['fit'],
  corpus: Corpus,
  options: Omit<TrialOptions, 'threads'>,
): Promise<ModelChoice | { method: MethodName; reason?: undefined }> {
  const method = methodSetting(chosen);
  return method === 'auto' ? chooseModel(corpus, { ...options, threads: chosen.threads }) : { method };
}

/** Fits the corpus. `before` is the fit that a refit continues. Only the names that its seed words bring are filled in. */
export async function makeFit(
  corpus: Corpus,
  { text, fit: chosen }: Settings,
  {
    onTrial,
    ...options
  }: Pick<FitOptions, 'from' | 'resume' | 'onProgress' | 'signal' | 'device'> & Pick<TrialOptions, 'onTrial'>,
  before?: Fit,
): Promise<NewFit> {
  const topics = before?.model.topics ?? chosen.topics ?? suggestTopics(corpus.ids.length);
  const continued = options.resume ?? options.from;
  const { method, reason } =
    continued && chosen.method === 'auto'
      ? { method: continued.training.method, reason: undefined }
      : await methodFor(chosen, corpus, { topics, signal: options.signal, onTrial });
  const seeds = before ? seedsOfRefit(chosen, before) : [];
  // A refit is of the same texts, however their words have changed.
  const refitting = before && {
    from: options.from && withoutCleared(options.from, chosen, before.settings.fit),
    starts: undefined,
    seedWords: chosen.seedWords && toSeedWords(seeds),
    ...(METHODS[method].streams && { replace: true }),
  };
  const fitted = await fitPrepared(corpus, text, {
    ...optionsFor(method, chosen),
    topics,
    ...options,
    ...refitting,
  });
  // An online update keeps the earlier model's words too, and in their places.
  const isUpdate =
    METHODS[method].streams && fitted.vocabulary.some((word, w) => word !== corpus.vocabulary[w]);
  const kept = isUpdate ? (await alignToModel(corpus, fitted)).corpus : corpus;
  throwIfAborted(options.signal);
  const { training } = fitted;
  const model = reason
    ? { ...fitted, training: { ...training, notes: [reason, ...training.notes] } }
    : fitted;
  const names = indices(topics).map((k) => seeds[k]?.name ?? '');
  return { corpus: kept, model, settings: { text, fit: { ...chosen, topics } }, names };
}

const ROWS_INFERRED = 'The model was fitted on a stream, so the topics of these documents were inferred.';

/** A model as the fit of this corpus. It must be of these documents or, if streamed, of none. */
export async function adoptModel(
  from: ModelData,
  prepared: Corpus,
  settings: Settings,
  signal?: AbortSignal,
): Promise<NewFit> {
  const pacer = new Pacer(signal);
  const { corpus } = await alignToModel(prepared, from, pacer);
  let model = createModel(from);
  if (from.documentLengths.length > 0) await checkCorpusOf(from, corpus, pacer);
  else {
    const notes = [...from.training.notes, ROWS_INFERRED];
    model = await withRowsOf({ ...model, training: { ...from.training, notes } }, corpus, signal);
  }
  return { corpus, model, settings, names: indices(model.topics).map((k) => model.names?.[k] ?? '') };
}
