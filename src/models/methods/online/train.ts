import { invalidOption } from '../../../core/checks.ts';
import { option, say } from '../../../core/messages.ts';
import { Pacer } from '../../../core/pacer.ts';
import { createRandom } from '../../../core/random.ts';
import { fingerprint } from '../../../corpus/fingerprint.ts';
import { Recogniser } from '../../../corpus/recogniser.ts';
import { Stream } from '../../../corpus/stream.ts';
import { emptyCorpus } from '../../../corpus/validate.ts';
import { withEngine } from '../../../engine/open.ts';
import { tally } from '../../../engine/row-terms.ts';
import { Workspace } from '../../../engine/workspace.ts';
import { createMatcher } from '../../../text/match.ts';
import { reorderColumns } from '../../estimates.ts';
import { createAnchors } from '../../initialise/from-seed-words.ts';
import { findOrigins, initialise, notTheInterruptedCorpus, usualRequest } from '../../initialise/index.ts';
import type { StreamTrainer } from '../../method.ts';
import { Run } from '../../run.ts';
import { describeUpdate, type Earlier, earlierOf, totalsFingerprint } from './earlier-documents.ts';
import { runBatches } from './passes.ts';

/** The warm start and the learning of priors work on a sample of at least this size. */
const SAMPLE = { nonZeros: 500_000, documentsPerTopic: 10 };

/** Batches large enough that the work on the topics, which is the same for any batch, is the lesser part. */
function countBatches({ documents, nonZeros, vocabulary }: Stream, batchSize?: number): number {
  if (batchSize) return Math.ceil(documents / batchSize);
  return Math.max(Math.floor(Math.min(documents / 256, nonZeros / (8 * vocabulary.length))), 1);
}

/** The tables that the passes begin with, from the fit of a sample that is 1 / `scale` of the stream. */
function openTopics(run: Run, space: Workspace, { counts, isSameStream }: Earlier, scale: number) {
  const { from, warmStart, resume } = run.plan;
  const estimate = space.like(space.words);
  const earlier = counts && space.like(space.words);
  if (earlier) space.engine.write(earlier, counts);
  if (from && isSameStream && (resume || warmStart === 0)) {
    space.engine.write(estimate, from.wordCounts);
    if (earlier) space.mix(estimate, 1, earlier, -1);
  } else space.mix(estimate, 0, space.words, scale);

  run.readTensors = async (order) => {
    if (!earlier) return {};
    const earlierCounts = await space.engine.read(earlier);
    await run.pacer.each(earlier.rows, 256, (start, end) => reorderColumns(earlierCounts, order, start, end));
    return { earlierCounts };
  };
  return { estimate, earlier, updates: (isSameStream && from?.state?.updates) || 0 };
}

/** Online variational Bayes (Hoffman, Blei and Bach 2010). With `from`, the new documents are added to the model's. */
export const trainOnStream: StreamTrainer['trainOnStream'] = async (source, plan) => {
  const { topics: K, seed, batchSize, signal, resume } = plan;
  const updated = plan.replace && !resume ? undefined : plan.from;
  if (updated && !resume && typeof plan.eta === 'object')
    throw invalidOption(say`In an update, ${option('eta')}`, "a number or 'auto'", 'a list');
  const pacer = new Pacer(signal);
  const isStream = typeof source === 'function';
  const stream = new Stream(isStream ? source : () => [source], updated, createMatcher, pacer);
  const recogniser = new Recogniser(updated);
  const least = { nonZeros: SAMPLE.nonZeros, documents: SAMPLE.documentsPerTopic * K };
  const sample = await stream.scan(least, createRandom(seed, 'sample'), (row, piece, d) =>
    recogniser.add(row, stream.vocabulary, piece, d),
  );
  if (stream.nonZeros === 0) throw emptyCorpus();
  const earlier = earlierOf(updated, stream, recogniser);
  if (resume && !earlier.isSameStream) throw notTheInterruptedCorpus();

  const { vocabulary, documents, tokens } = stream;
  const origins = await findOrigins({ vocabulary, text: stream.text }, plan);
  const batches = countBatches(stream, batchSize);
  const usual = await usualRequest(plan, sample, vocabulary.length, pacer);
  const request = {
    ...usual,
    documents: Math.max(usual.documents, Math.ceil(documents / batches)),
    nonZeros: Math.max(usual.nonZeros, Math.ceil((2 * stream.nonZeros) / batches)),
    wordTables: 6,
  };

  return withEngine(plan, request, async (engine, notes) => {
    const run = new Run(plan, origins, pacer, notes);
    if (updated && !resume) run.notes.push(...describeUpdate(updated, stream, earlier, recogniser.kind));
    run.settings.batchesPerPass = batches;
    Object.assign(run.state, {
      ...(!isStream && { rows: await fingerprint(source, pacer) }),
      seen: earlier.seen,
      streamDocuments: documents,
      streamTokens: tokens,
      fingerprint: totalsFingerprint(stream),
    });
    const space = await Workspace.open(engine, await tally(sample, request.words, pacer), origins.priors);
    await initialise(run, space);
    const scale = tokens / space.data.tokens;
    if (run.anchors && origins.seeds) {
      engine.release(run.anchors);
      run.anchors = createAnchors(space, origins.seeds, scale);
    }

    const kept = isStream ? 0 : documents;
    const rows = { counts: new Float32Array(kept * K), lengths: new Float32Array(kept) };
    run.readCounts = async () => ({
      wordCounts: await engine.read(space.words),
      documentCounts: rows.counts.slice(),
      documentLengths: rows.lengths.slice(),
      learnedFrom: { documents: earlier.documents + documents, tokens: earlier.tokens + tokens },
    });
    const state = {
      stream,
      batches,
      ...openTopics(run, space, earlier, scale),
      rows: isStream ? undefined : rows,
    };
    return run.model(space, await runBatches(run, space, state));
  });
};
