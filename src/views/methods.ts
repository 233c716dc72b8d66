import { counted, threeFigures } from '../core/units.ts';
import { version } from '../../package.json';
import { sum } from '../core/arrays.ts';
import type { Corpus, CorpusSummary, DropReason } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import type { TextSettings } from '../corpus/text-settings.ts';
import type { ModelData, TopicEdit, Training } from '../models/model-types.ts';
import { hasPriors, methodOf } from '../models/registry.ts';

const BACKENDS: Record<Training['backend'], string> = {
  webgpu: 'WebGPU',
  wasm: 'WebAssembly',
  reference: 'reference',
};

const NAMED_STOP_WORDS = 20;

const listed = (items: readonly string[]) => new Intl.ListFormat('en-GB').format(items);

function preparation(summary: CorpusSummary, text: TextSettings, namesStopWords: boolean): string {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const languages = Object.keys(text.stopLists).map((code) => names.of(code) ?? code);
  const stopLists = [
    languages.length > 0 && `the built-in ${listed(languages)} stop words`,
    text.stopWords.length > 0 &&
      `${counted(text.stopWords.length, 'stop word')} of our own${namesStopWords && text.stopWords.length <= NAMED_STOP_WORDS ? ` (${text.stopWords.join(', ')})` : ''}`,
  ];
  const steps: Record<DropReason, string> = {
    duplicate: counted(summary.duplicateDocuments, 'duplicate document'),
    boilerplate: 'boilerplate (copyright notices, placeholders and sentences that many texts repeat)',
    address: 'URLs and addresses',
    markup: 'HTML markup',
    number: 'numbers',
    emoji: 'emoji',
    length: 'very short or long words',
    'stop-word': stopLists.filter(Boolean).join(', '),
    rare: `words in fewer than ${counted(summary.minDocuments, 'document')}`,
    common: `words in more than ${counted(summary.maxDocuments, 'document')}`,
    'vocabulary-limit': `words beyond the commonest ${summary.words.toLocaleString('en')}`,
  };
  const removed = summary.removed.map(({ reason }) => steps[reason]);
  const done = [
    text.ownTokenizer
      ? 'split into words by our own tokeniser'
      : `split into words${text.languages.includes('zh') ? ' (Chinese by jieba)' : ''} and case-folded`,
    ...(text.stemmers.length > 0 ? ['stemmed'] : []),
  ];
  const phrases =
    summary.phrases.length > 0 ? `, with ${counted(summary.phrases.length, 'phrase')} joined` : '';
  return `The text was ${done.join(', then ')}${phrases}.${removed.length > 0 ? ` We removed ${listed(removed)}.` : ''}`;
}

function material(corpus: Corpus, namesStopWords: boolean): string[] {
  const { summary, text, passages, offsets } = corpus;
  const documents = documentCount(corpus);
  const read =
    summary && passages
      ? `${counted(summary.texts, 'text')}, cut into ${counted(documents, 'passage')} of about ${text?.passageWords} words`
      : counted(documents, 'document');
  const empty = offsets.filter((end, d) => d > 0 && end === offsets[d - 1]).length;
  const size = `${counted(sum(corpus.counts), 'token')} of ${counted(corpus.vocabulary.length, 'distinct word')}`;
  return [
    `We analysed ${read}.`,
    ...(summary && text ? [preparation(summary, text, namesStopWords)] : []),
    `The corpus held ${size}${empty > 0 ? `; ${counted(empty, passages ? 'passage' : 'document')} had none` : ''}.`,
  ];
}

/** A streamed input, of which the corpus is the sample that was kept for the figures. */
function streamedMaterial(
  { summary, text, vocabulary }: Corpus,
  { state, training }: ModelData,
  namesStopWords: boolean,
): string[] {
  const { streamDocuments: documents = training.documents, streamTokens: tokens = training.tokens } =
    state ?? {};
  const size = `${counted(documents, text?.passageWords ? 'passage' : 'document')} with ${counted(tokens, 'token')}`;
  const words = `We analysed ${size} of ${counted(vocabulary.length, 'distinct word')}, read as a stream.`;
  return summary && text
    ? [words, preparation(summary, text, namesStopWords), 'The vocabulary was chosen on a random sample.']
    : [words];
}

/** An online update keeps what the model had learned from other documents than its input's. */
function earlierMaterial({ state, training: { documents, tokens } }: ModelData): string[] {
  if (documents <= (state?.streamDocuments ?? documents)) return [];
  return [
    `These updated an earlier model, so that the topics rest on ${counted(documents, 'document')} with ${counted(Math.round(tokens), 'token')} in all.`,
  ];
}

/** `length` is that of the prior in the fit. A merge since then has kept its sum. */
function prior(name: string, values: Float32Array, setting: unknown, length = values.length): string {
  const even = values.every((value) => value === values[0]);
  const value = `${threeFigures(sum(values) / length)}${even ? '' : ' on average'}`;
  return `${name} was ${setting === 'auto' ? 'learned, and ended at ' : ''}${value}`;
}

function seeding(lists: readonly (readonly string[])[]): string {
  const seeded = lists.flatMap((words, k) => (words.length > 0 ? [`topic ${k} (${words.join(', ')})`] : []));
  return `Seed words anchored ${seeded.length > 0 ? listed(seeded) : 'some of the topics'}.`;
}

/** The steps from one number of topics to the next. Several of a kind in a row are told as one. */
function editing(edits: readonly TopicEdit[]): string {
  const steps = edits.flatMap(({ kind, before }, i) => {
    if (edits[i - 1]?.kind === kind) return [];
    const end = edits.findIndex((other, j) => j > i && other.kind !== kind);
    const { after } = edits.at(end < 0 ? -1 : end - 1)!;
    return {
      merge: `merged topics of our choice, which left ${after}`,
      cut: `merged ${before} topics into ${after} by Ward’s clustering of their co-occurrence`,
      split: `split ${counted(after - before, 'topic')} in two by refitting ${after - before > 1 ? 'their' : 'its'} tokens, which gave ${after}`,
    }[kind];
  });
  return steps.join(', then ');
}

function fitting(model: ModelData): string[] {
  const { training, alpha, eta } = model;
  const { edits = [] } = training;
  const [earlier, later] = [true, false].map((wanted) =>
    edits.filter(({ refitted = false }) => refitted === wanted),
  );
  const topics = later[0]?.before ?? model.topics;
  const { backend, seed, passes, converged, settings } = training;
  const { starts, warmStart, continued, resumed, seedWords } = settings;
  const method = methodOf(model);
  const [name, algorithm] = method.citation;
  const length = `${passes.toLocaleString('en')} ${warmStart ? 'further ' : ''}${passes === 1 ? 'pass' : 'passes'}`;
  const unconverged = method.runsEveryPass
    ? `ran for ${length}`
    : `stopped after ${length} without meeting a test of convergence`;
  const course = [
    continued && 'continued from an earlier model',
    starts
      ? `began by merging the topics of ${starts} random starts`
      : warmStart && `began with ${warmStart} warm-start passes`,
    resumed && 'was interrupted and resumed from a checkpoint',
    converged ? `converged after ${length}` : unconverged,
  ].filter((step) => typeof step === 'string');
  return [
    `We fitted ${name} with ${counted(topics, 'topic')} by ${algorithm}, using webtopics ${version} (${BACKENDS[backend]} backend, random seed ${seed}).`,
    seedWords && seeding(seedWords),
    hasPriors(method) &&
      `The document prior ${prior('alpha', alpha, settings.alpha, topics)}, and the word prior ${prior('eta', eta, settings.eta)}.`,
    `The fit ${listed(course)}.`,
    ...(method.describe?.(training) ?? []),
    earlier.length > 0 && `Before this fit we had ${editing(earlier)}.`,
    later.length > 0 && `After the fit we ${editing(later)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** How the texts were chosen from more; empty if they were not. */
export function describeSubset(where: readonly string[] = []): string {
  return where.length > 0 ? `We kept only the texts where ${where.join(' and ')}.` : '';
}

/**
 * A paragraph on how a model was fitted, made only of what it and its corpus record. `npmi` is its mean coherence,
 * and `sampled` says that the corpus is only a sample of a streamed input.
 */
export function describeMethods(
  model: ModelData,
  corpus: Corpus,
  npmi: number,
  sampled = false,
  namesStopWords = true,
): string {
  const over = sampled
    ? `a random sample of ${counted(documentCount(corpus), 'document')}`
    : 'these documents';
  const coherence = `Mean topic coherence, as the NPMI of each topic’s ten top words over ${over}, was ${npmi.toFixed(3)}.`;
  return [
    ...(sampled ? streamedMaterial(corpus, model, namesStopWords) : material(corpus, namesStopWords)),
    ...earlierMaterial(model),
    ...fitting(model),
    coherence,
  ].join(' ');
}
