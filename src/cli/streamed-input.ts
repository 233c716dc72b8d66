import { indices } from '../core/arrays.ts';
import { createRandom } from '../core/random.ts';
import { counted } from '../core/units.ts';
import type { Corpus, CorpusSummary } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import type { CountBatches, InputRow, TextInput } from '../formats/read/index.ts';
import type { Results, StreamedResults } from '../formats/write/index.ts';
import { type FitPlan, planFit } from '../models/fit-plan.ts';
import type { FitOptions, Model, Progress } from '../models/index.ts';
import type { Counts, ProjectData, Texts } from '../project/data.ts';
import { chooseTextOptions, refuseTextOptions } from '../project/defaults.ts';
import { fitPrepared } from '../project/fitting.ts';
import { recordColumns } from '../project/preparing.ts';
import {
  describeSummary,
  type Encodable,
  matchWords,
  streamCorpus,
  type TextOptions,
} from '../text/index.ts';
import { CountStore } from './count-store.ts';
import { CUT_UNASKED, type Job, rowBytes } from './job.ts';
import type { Outputs } from './output-folder.ts';
import { InputPieces, type Piece } from './pieces.ts';

/** What the report and the coherence see of a streamed input, at most. */
const SAMPLE = { documents: 20_000, nonZeros: 2e6, bytes: 50e6 };

/** An input that is ready to be fitted. */
export interface Fittable {
  /** For a stream, of the sample that chose the vocabulary. */
  readonly summary?: CorpusSummary;
  /** The columns beside the text. */
  readonly columns: readonly string[];
  readonly fit: (onProgress: (progress: Progress) => Promise<void>) => Promise<Model>;
  readonly outputs: (model: Model) => Promise<Outputs>;
}

export function otherColumns(input: Texts | Counts | CountBatches): string[] {
  if (!('columns' in input)) return [];
  const isLines = 'format' in input && input.format === 'lines';
  return input.columns.slice(isLines ? 1 : 0).filter((name) => !input.textColumns.includes(name));
}

interface ChosenWords {
  readonly words: Encodable;
  readonly textOptions?: TextOptions;
  readonly summary?: CorpusSummary;
}

/** Chooses the words in one pass over the texts. A model's own come first, and count even if they are rare here. */
async function chooseWords(
  job: Job,
  input: TextInput,
  given: TextOptions,
  plan: FitPlan,
): Promise<ChosenWords> {
  const { from, resume } = plan;
  const { documents, text, isCutUnasked } = await chooseTextOptions(job.rows(input), given, plan);
  // Other words would make the same documents look new to the checkpoint.
  if (resume?.text) return { words: resume, textOptions: text };
  const stream = await streamCorpus(() => documents, { ...text, signal: job.signal });
  let fresh!: Encodable;
  for await (fresh of stream()) break;
  if (isCutUnasked) job.terminal.note(CUT_UNASKED);
  recordColumns(fresh, input, from);
  const known = from && (await matchWords(fresh, from));
  const vocabulary = [
    ...(from?.vocabulary ?? []),
    ...fresh.vocabulary.filter((_, w) => !known || known[w] < 0),
  ];
  return { words: { vocabulary, text: fresh.text }, textOptions: text, summary: stream.summary };
}

/** Reads the input once for its words, if it is text, and once for its counts. Its memory does not grow with the documents. */
export async function streamInput(job: Job, given: TextOptions, options: FitOptions): Promise<Fittable> {
  const { terminal, signal } = job;
  const plan = planFit(options);
  const input = await job.stream();
  if (!('documents' in input)) refuseTextOptions(given);
  const chosen: ChosenWords =
    'documents' in input ? await chooseWords(job, input, given, plan) : { words: input };
  const { summary } = chosen;
  const { vocabulary, text } = chosen.words;
  const encoding = { tokenizer: given.tokenizer, passages: true };

  const store = new CountStore();
  let texts = 0;
  let bytes = 0;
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
    if (plan.from) terminal.note('Words that the model knows are kept too, however rare or common here.');
  } else {
    job.tell(input);
    terminal.note(
      `Read the counts of ${counted(documents, unit)} over ${counted(vocabulary.length, 'word')}.`,
    );
  }

  // One pass over a large input may take minutes, so it shows its own progress. The first reading is no pass.
  const random = createRandom(plan.seed, 'blocks');
  let passes: number | undefined;
  function* shuffled(): Generator<Corpus> {
    let seen = 0;
    for (const counts of store.shuffled(random)) {
      if (passes !== undefined) {
        const step = `Pass ${passes + 1} of at most ${plan.maxPasses}, document ${(seen + 1).toLocaleString('en')}`;
        terminal.progress(step, (passes + seen / documents) / plan.maxPasses);
      }
      yield { ...counts, vocabulary, text, ids: indices(documentCount(counts)).map(() => '') };
      seen += documentCount(counts);
    }
    passes = passes === undefined ? (plan.resume?.training.passes ?? 0) : passes + 1;
  }

  /** The documents that the report shows, as a project. */
  function projectOf({ model, corpus, source }: Results, sampled: boolean): ProjectData {
    const { from: _from, resume: _resume, model: _kind, ...fitOptions } = options;
    const settings = {
      text: chosen.textOptions ?? {},
      fit: { ...fitOptions, topics: model.topics, method: plan.method },
    };
    const names = indices(model.topics).map((k) => model.names?.[k] ?? '');
    return {
      name: sampled ? `${job.inputName} (random sample)` : job.inputName,
      source:
        'documents' in input
          ? { ...input, documents: source!.documents as InputRow[] }
          : { kind: 'counts', corpus, notes: input.notes },
      sampled,
      settings,
      fit: { corpus, model, settings, names, number: 1 },
    };
  }

  async function outputs(model: Model): Promise<Outputs> {
    const pieces = new InputPieces(job, input, model, encoding);
    const { backend, threads } = plan;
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
    const project = projectOf(shown, sampled);
    if (!sampled) return { results: shown, project };
    const whole: StreamedResults = {
      async *pieces() {
        for await (const piece of pieces.read('Wrote the rows of')) yield await resultsOf(piece);
      },
      async *counts() {
        for await (const piece of pieces.read('Wrote the counts of')) yield piece.corpus;
      },
    };
    return { results: { ...shown, whole }, project };
  }
  const fit: Fittable['fit'] = (onProgress) =>
    fitPrepared(shuffled, chosen.textOptions ?? {}, { ...options, onProgress, signal });
  return { summary, columns: otherColumns(input), fit, outputs };
}
