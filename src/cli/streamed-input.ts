import { counted } from '../core/units.ts';
import { indices } from '../core/arrays.ts';
import { createRandom } from '../core/random.ts';
import type { Corpus, CorpusSummary } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import type { CountBatches, TextInput } from '../formats/read/index.ts';
import type { Results, StreamedResults } from '../formats/write/index.ts';
import type { Model, ModelData } from '../models/index.ts';
import {
  describeSummary,
  type Encodable,
  encodeTexts,
  streamCorpus,
  type TextOptions,
} from '../text/index.ts';
import { CountStore } from './count-store.ts';
import type { Plan } from './fit-plan.ts';
import { type Job, refuseTextOptions, rowBytes } from './job.ts';
import { InputPieces, type Piece } from './pieces.ts';

/** What the report and the coherence see of a streamed input, at most. */
const SAMPLE = { documents: 20_000, nonZeros: 2e6, bytes: 50e6 };

/** The input of an online fit, in memory that does not grow with its documents. */
export interface StreamedInput {
  readonly documents: number;
  /** Of the sample that chose the vocabulary. */
  readonly summary?: CorpusSummary;
  /** The counts in a new random order on each call. */
  readonly shuffled: () => Iterable<Corpus>;
  /** What the exports are made from. */
  readonly results: (model: Model) => Promise<Results>;
}

/** A model's words and then the new ones, so that a known word counts even if it is rare in the new texts. */
async function widened(
  from: ModelData,
  fresh: Encodable,
  { tokenizer, signal }: TextOptions,
): Promise<Encodable> {
  const [known, { text }] = [new Set(from.vocabulary), fresh];
  let added = fresh.vocabulary.filter((word) => !known.has(word));
  if (text?.stemmers.length) {
    // A stem is shown as its commonest word, which may be another one now.
    const { corpus } = await encodeTexts(added, { vocabulary: from.vocabulary, text }, { tokenizer, signal });
    added = added.filter((_, d) => corpus.offsets[d + 1] - corpus.offsets[d] !== 1);
  }
  return { vocabulary: [...from.vocabulary, ...added], text };
}

/** Chooses the words in one pass over the texts. */
async function chooseWords(job: Job, input: TextInput, plan: Plan) {
  const { from } = plan.options;
  // Other words would make the same documents look new to the checkpoint.
  if (from?.text && plan.resumed) return { words: from };
  const options = { ...plan.inherited, dropDuplicates: false, ...plan.text, signal: job.signal };
  let opened = 0;
  const stream = await streamCorpus(() => (opened++ === 0 ? job.rows(input) : input.documents), options);
  let fresh!: Encodable;
  for await (fresh of stream()) break;
  return { words: from ? await widened(from, fresh, options) : fresh, summary: stream.summary };
}

/** Reads the input once for its words, if it is text, and once for its counts. */
export async function streamInput(job: Job, plan: Plan): Promise<StreamedInput> {
  const { terminal, signal } = job;
  const input: TextInput | CountBatches = await job.stream();
  if (!('documents' in input)) refuseTextOptions(plan.text);
  const chosen: { words: Encodable; summary?: CorpusSummary } =
    'documents' in input ? await chooseWords(job, input, plan) : { words: input };
  const { summary } = chosen;
  const { vocabulary, text } = chosen.words;
  const encoding = { tokenizer: plan.text.tokenizer, passages: true };

  const store = new CountStore();
  let [texts, bytes] = [0, 0];
  for await (const { corpus, source } of new InputPieces(job, input, chosen.words, encoding).read(
    'Counted',
  )) {
    store.add(corpus);
    texts += source?.documents.length ?? 0;
    for (const row of source?.documents ?? []) bytes += rowBytes(row);
  }
  const { documents, nonZeros } = store;
  const unit = text?.passageWords ? 'passage' : 'document';
  if (summary) {
    const sampled = summary.texts < texts;
    if (sampled) terminal.note(`The words were chosen on a random sample of the ${counted(texts, 'text')}:`);
    terminal.note(...describeSummary(summary).map((line) => (sampled ? `  ${line}` : line)));
    if (plan.options.from)
      terminal.note('Words that the model knows are kept too, however rare or common here.');
  } else {
    terminal.note(
      ...input.notes,
      `Read the counts of ${counted(documents, unit)} over ${counted(vocabulary.length, 'word')}.`,
    );
  }

  const random = createRandom(plan.options.seed ?? 1, 'blocks');
  function* shuffled(): Generator<Corpus> {
    for (const counts of store.shuffled(random))
      yield { ...counts, vocabulary, text, ids: indices(documentCount(counts)).map(() => '') };
  }

  async function results(model: Model): Promise<Results> {
    const pieces = new InputPieces(job, input, model, encoding);
    const { backend, threads } = plan.options;
    const inferring = { backend: backend === 'auto' ? undefined : backend, threads, signal };
    async function resultsOf({ corpus, source }: Piece, base = model): Promise<Results> {
      const { docTopic, knownTokens } = await model.infer(corpus, inferring);
      return { model: { ...base, docTopic, documentLengths: knownTokens }, corpus, source, signal };
    }
    const share = Math.min(SAMPLE.documents / documents, SAMPLE.nonZeros / nonZeros, SAMPLE.bytes / bytes);
    terminal.progress('Drawing a sample for the report');
    const sample = await pieces.sample(share);
    const sampled = documentCount(sample.corpus) < documents;
    const size = `${documentCount(sample.corpus).toLocaleString('en')} of the ${counted(documents, unit)}`;
    const notes = sampled
      ? [`Coherence, and the report's documents and trends, rest on a random sample: ${size}.`]
      : [];
    terminal.note(...notes);
    const noted = { ...model, training: { ...model.training, notes: [...model.training.notes, ...notes] } };
    const corpus = sampled ? sample.corpus : { ...sample.corpus, summary };
    const shown = await resultsOf({ ...sample, corpus }, noted);
    if (!sampled) return shown;
    const whole: StreamedResults = {
      async *pieces() {
        for await (const piece of pieces.read('Wrote the rows of')) yield await resultsOf(piece);
      },
      async *counts() {
        for await (const piece of pieces.read('Wrote the counts of')) yield piece.corpus;
      },
    };
    return { ...shown, whole };
  }
  return { documents, summary, shuffled, results };
}
