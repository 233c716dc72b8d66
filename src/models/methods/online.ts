import { Pacer } from '../../core/pacer.ts';
import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount } from '../../corpus/counts.ts';
import { Stream } from '../../corpus/stream.ts';
import { emptyCorpus } from '../../corpus/validate.ts';
import { type Table, TERMS, TOKENS } from '../../engine/engine.ts';
import { withEngine } from '../../engine/open.ts';
import { findSeeds } from '../anchors.ts';
import { begin, learnsPriors } from '../begin.ts';
import { inherit } from '../continue.ts';
import type { Model, ModelData } from '../model-types.ts';
import type { CorpusStream } from '../option-types.ts';
import { checkFinite, type Outcome } from '../passes.ts';
import { meanFieldRule } from '../rules/mean-field.ts';
import { sumOf, topicTerms } from '../rules/posterior-terms.ts';
import { Run } from '../run.ts';
import { type Settings, startingPriors } from '../settings.ts';
import { startEvenly } from '../start.ts';
import { tally, Workspace } from '../workspace.ts';
import { countWholeTokens } from './gibbs.ts';

/** Update t moves the topics by (DELAY + t)^-DECAY of the way to its batch's estimate. */
const DELAY = 2;
const DECAY = 0.6;
/** The warm start and the learning of priors work on a sample of at least this size. */
const SAMPLE = { nonZeros: 500_000, documentsPerTopic: 10 };

/** The counts of a model that came from other documents than the stream's, which an update keeps. */
function earlierPart(from: ModelData | undefined, stream: Stream) {
  if (!from) return { share: 0, documents: 0, tokens: 0 };
  const { documents, tokens, settings } = from.training;
  const [seenDocuments, seenTokens] = [
    settings.streamDocuments ?? documents,
    settings.streamTokens ?? tokens,
  ].map(Number);
  // On the documents that it last saw, a model is being continued, and they must not count twice.
  const isSame =
    seenDocuments === stream.documents && Math.abs(seenTokens - stream.tokens) <= 1e-6 * seenTokens;
  if (!isSame) return { share: 1, documents, tokens };
  return {
    share: Math.max(1 - seenTokens / tokens, 0),
    documents: documents - seenDocuments,
    tokens: tokens - seenTokens,
  };
}

/** Batches large enough that the work on the topics, which is the same for any batch, is the lesser part. */
function countBatches(stream: Stream, batchSize?: number): number {
  if (batchSize) return Math.ceil(stream.documents / batchSize);
  return Math.max(
    Math.floor(Math.min(stream.documents / 256, stream.nonZeros / (8 * stream.vocabulary.length))),
    1,
  );
}

/** V x K tables. The topics are `estimate`, for the stream's documents, plus `earlier`. */
interface Topics {
  readonly estimate: Table;
  readonly earlier?: Table;
}

async function runBatches(
  run: Run,
  space: Workspace,
  stream: Stream,
  { estimate, earlier }: Topics,
  rows?: DocumentRows,
): Promise<Outcome> {
  const { engine } = space;
  const { maxPasses, tolerance, innerIterations, batchSize, seed, from, warmStart } = run.settings;
  const [batches, random, K] = [
    countBatches(stream, batchSize),
    createRandom(seed, 'batches'),
    engine.topics,
  ];
  const batchSums = space.like(estimate);
  const gatherTopics = () =>
    engine.blend({
      out: space.words,
      a: 1,
      x: estimate,
      b: earlier ? 1 : 0,
      y: earlier ?? estimate,
      floor: 0,
    });
  // A stream may be sorted by subject, and its first batches must still count at the end of a pass. After a start
  // from a sample of all of it, nothing is lost by moving slowly.
  const fastest = rows || !(warmStart || from) ? 1 : 1 / batches;
  const history: number[] = [];
  let [updates, converged] = [
    Number(from?.training.settings.streamDocuments === stream.documents ? from.training.settings.updates : 0),
    false,
  ];

  while (history.length < maxPasses && !converged) {
    let bound = 0;
    for await (const { counts, places } of stream.batches(batches, random)) {
      const data = await tally(counts, estimate.rows, run.pacer);
      if (data.tokens === 0) continue;
      await space.load(data);
      await startEvenly(space, run.pacer);
      gatherTopics();
      if (run.anchors) space.mix(space.words, 1, run.anchors, 1);
      const rule = meanFieldRule(space, { innerIterations, batchSums });
      const objective = rule.pass();
      rule.release();
      const rate = batches === 1 ? 1 : Math.min((DELAY + updates++) ** -DECAY, fastest);
      space.mix(estimate, 1 - rate, batchSums, (rate * stream.tokens) / data.tokens);

      const documentCounts = await engine.read(space.documents);
      bound += objective() * data.tokens;
      places.forEach((d, i) => {
        rows?.counts.set(documentCounts.subarray(i * K, (i + 1) * K), d * K);
        if (rows) rows.lengths[d] = data.documentTerms[i * TERMS + TOKENS];
      });
    }
    gatherTopics();
    space.sumTopics(space.words);
    const terms = topicTerms(space, 'bound');
    await engine.finish();
    history.push(checkFinite((bound + sumOf(terms)) / stream.tokens));
    run.recorded.updates = updates;
    await run.report('fit', space, history, maxPasses);
    converged = Math.abs(history[history.length - 1] - history[history.length - 2]) < tolerance;
  }
  return { history, converged };
}

/** D x K counts and D lengths, from each document's last batch. */
interface DocumentRows {
  readonly counts: Float32Array;
  readonly lengths: Float32Array;
}

/** Online variational Bayes (Hoffman, Blei and Bach 2010). With `from`, the new documents are added to the model's. */
export async function fitOnline(source: Corpus | CorpusStream, settings: Settings): Promise<Model> {
  const { topics: K, from, seed, seedWords, batchSize, signal } = settings;
  const pacer = new Pacer(signal);
  const stream = new Stream(
    typeof source === 'function' ? source : () => [source],
    from?.vocabulary ?? [],
    pacer,
  );
  const least = { nonZeros: SAMPLE.nonZeros, documents: SAMPLE.documentsPerTopic * K };
  const sample = await stream.scan(least, createRandom(seed, 'sample'));
  if (stream.nonZeros === 0) throw emptyCorpus();

  const words = { vocabulary: stream.vocabulary, text: stream.text ?? from?.text };
  const V = words.vocabulary.length;
  const inheritance = from && inherit(from, words.vocabulary);
  const seeds = seedWords && (await findSeeds(seedWords, words));
  const priors = startingPriors(settings, V, inheritance?.priors);
  const tokens = learnsPriors(settings) ? await countWholeTokens(sample, "An 'auto' prior", pacer) : 0;
  const batchShare = 1 / countBatches(stream, batchSize);
  const documents = Math.max(documentCount(sample), Math.ceil(batchShare * stream.documents));
  const nonZeros = Math.max(sample.words.length, Math.ceil(2 * batchShare * stream.nonZeros));
  const request = {
    topics: K,
    documents,
    words: V,
    nonZeros,
    documentTables: 3,
    wordTables: 6,
    tokens,
    signal,
  };

  return withEngine(settings, request, async (engine, notes) => {
    const run = new Run(words, settings, pacer, notes);
    const space = await Workspace.open(engine, await tally(sample, V, pacer), priors);
    await begin(run, space, { inheritance, seeds });
    const scale = stream.tokens / space.data.tokens;
    if (run.anchors) space.mix(run.anchors, scale, run.anchors, 0);

    const before = earlierPart(from, stream);
    const estimate = space.like(space.words);
    const earlier = from && before.share > 0 ? space.like(space.words) : undefined;
    if (from && earlier) {
      engine.write(earlier, from.wordCounts);
      space.mix(earlier, before.share, earlier, 0);
    }
    if (from && before.share < 1) {
      engine.write(estimate, from.wordCounts);
      space.mix(estimate, 1 - before.share, estimate, 0);
    } else space.mix(estimate, 0, space.words, scale);

    const kept = typeof source === 'function' ? 0 : stream.documents;
    const rows = { counts: new Float32Array(kept * K), lengths: new Float32Array(kept) };
    const learnedFrom = {
      documents: before.documents + stream.documents,
      tokens: before.tokens + stream.tokens,
    };
    run.readDocuments = async () => ({
      counts: rows.counts.slice(),
      lengths: rows.lengths.slice(),
      learnedFrom,
    });
    Object.assign(run.recorded, { streamDocuments: stream.documents, streamTokens: stream.tokens });
    return run.model(
      space,
      await runBatches(run, space, stream, { estimate, earlier }, kept > 0 ? rows : undefined),
    );
  });
}
