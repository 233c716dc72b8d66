import { invalidOption } from '../../core/checks.ts';
import { Pacer } from '../../core/pacer.ts';
import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount } from '../../corpus/counts.ts';
import { Stream } from '../../corpus/stream.ts';
import { emptyCorpus } from '../../corpus/validate.ts';
import { withEngine } from '../../engine/open.ts';
import { createMatcher } from '../../text/match.ts';
import { createAnchors } from '../anchors.ts';
import { begin, expectedKernels, findOrigins, learnsPriors } from '../begin.ts';
import { reorderColumns } from '../estimates.ts';
import type { Model } from '../model-types.ts';
import type { CorpusStream } from '../option-types.ts';
import { Run } from '../run.ts';
import type { Settings } from '../settings.ts';
import { tally } from '../../engine/row-terms.ts';
import { Workspace } from '../../engine/workspace.ts';
import { countWholeTokens } from './gibbs.ts';
import { fingerprint, type History, historyOf } from './online-history.ts';
import { runBatches } from './online-passes.ts';

/** The warm start and the learning of priors work on a sample of at least this size. */
const SAMPLE = { nonZeros: 500_000, documentsPerTopic: 10 };

/** Batches large enough that the work on the topics, which is the same for any batch, is the lesser part. */
function countBatches({ documents, nonZeros, vocabulary }: Stream, batchSize?: number): number {
  if (batchSize) return Math.ceil(documents / batchSize);
  return Math.max(Math.floor(Math.min(documents / 256, nonZeros / (8 * vocabulary.length))), 1);
}

/** The tables that the passes begin with, from the fit of a sample that is 1 / `scale` of the stream. */
function openTopics(run: Run, space: Workspace, history: History, scale: number) {
  const { from, warmStart } = run.settings;
  const estimate = space.like(space.words);
  const earlier = history.earlierCounts && space.like(space.words);
  if (earlier) space.engine.write(earlier, history.earlierCounts);
  if (from && history.isResumed && warmStart === 0) {
    space.engine.write(estimate, from.wordCounts);
    if (earlier) space.mix(estimate, 1, earlier, -1);
  } else space.mix(estimate, 0, space.words, scale);

  run.fields = async (order) => {
    if (!earlier) return {};
    const earlierCounts = await space.engine.read(earlier);
    await run.pacer.each(earlier.rows, 256, (start, end) => reorderColumns(earlierCounts, order, start, end));
    return { earlierCounts };
  };
  return { estimate, earlier };
}

/** Online variational Bayes (Hoffman, Blei and Bach 2010). With `from`, the new documents are added to the model's. */
export async function fitOnline(source: Corpus | CorpusStream, settings: Settings): Promise<Model> {
  const { topics: K, seed, batchSize, signal } = settings;
  const added = settings.replace ? undefined : settings.from;
  if (added && typeof settings.eta === 'object')
    throw invalidOption('In an update, eta', "a number or 'auto'", 'a list');
  const pacer = new Pacer(signal);
  const isStream = typeof source === 'function';
  const stream = new Stream(isStream ? source : () => [source], added, createMatcher, pacer);
  const least = { nonZeros: SAMPLE.nonZeros, documents: SAMPLE.documentsPerTopic * K };
  const sample = await stream.scan(least, createRandom(seed, 'sample'));
  if (stream.nonZeros === 0) throw emptyCorpus();

  const words = { vocabulary: stream.vocabulary, text: stream.text };
  const origins = await findOrigins(words, settings);
  const batches = countBatches(stream, batchSize);
  const request = {
    topics: K,
    documents: Math.max(documentCount(sample), Math.ceil(stream.documents / batches)),
    words: words.vocabulary.length,
    nonZeros: Math.max(sample.words.length, Math.ceil((2 * stream.nonZeros) / batches)),
    documentTables: 3,
    wordTables: 6,
    tokens: learnsPriors(settings) ? await countWholeTokens(sample, "An 'auto' prior", pacer) : 0,
    expectedKernels: expectedKernels(settings),
    signal,
  };

  return withEngine(settings, request, async (engine, notes) => {
    const run = new Run(words, settings, pacer, notes);
    const space = await Workspace.open(engine, await tally(sample, request.words, pacer), origins.priors);
    await begin(run, space, origins);
    const scale = stream.tokens / space.data.tokens;
    if (run.anchors && origins.seeds) {
      engine.release(run.anchors);
      run.anchors = createAnchors(space, origins.seeds, scale);
    }

    const history = historyOf(added, stream);
    const kept = isStream ? 0 : stream.documents;
    const rows = { counts: new Float32Array(kept * K), lengths: new Float32Array(kept) };
    const learnedFrom = {
      documents: history.documents + stream.documents,
      tokens: history.tokens + stream.tokens,
    };
    run.readDocuments = async () => ({
      counts: rows.counts.slice(),
      lengths: rows.lengths.slice(),
      learnedFrom,
    });
    const seen = {
      streamDocuments: stream.documents,
      streamTokens: stream.tokens,
      fingerprint: fingerprint(stream),
    };
    Object.assign(run.recorded, seen);

    const state = { stream, batches, updates: history.updates, ...openTopics(run, space, history, scale) };
    return run.model(space, await runBatches(run, space, { ...state, rows: isStream ? undefined : rows }));
  });
}
