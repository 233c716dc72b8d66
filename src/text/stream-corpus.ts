import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions } from '../core/options.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import type { Corpus, CorpusSummary, Documents, InputDocument } from '../corpus/corpus.ts';
import { buildCorpus } from './build.ts';
import { createEncoder } from './encode.ts';
import { TEXT_OPTIONS, type TextOptions } from './options.ts';
import { checkDocument, checkDocuments } from './read.ts';

/** Each call reads the source again, and yields it in pieces that share one vocabulary and text settings. */
export interface TextStream {
  (): AsyncIterable<Corpus>;
  /** Of the sample that chose the vocabulary. */
  readonly summary: CorpusSummary;
}

const SAMPLE_TEXTS = 100_000;
const SAMPLE_UNITS = 50e6;
const PIECE_TEXTS = 1000;
const PIECE_UNITS = 20e6;
/** The units of an English word with its space. */
const WORD_UNITS = 6;

/** An even sample in input order: every text draws a number, and those under a threshold stay, which falls as needed. */
async function sampleTexts(documents: Documents, signal?: AbortSignal): Promise<string[]> {
  checkDocuments(documents);
  const random = createRandom(0, 'text sample');
  const pacer = new Pacer(signal);
  let sample: { text: string; draw: number }[] = [];
  let threshold = 1;
  let units = 0;
  let count = 0;
  for await (const document of documents) {
    const { text } = checkDocument(document, ++count);
    const draw = random();
    if (draw < threshold) {
      // A copy, since a reader's text may be a slice that keeps a far longer one alive.
      const copy = structuredClone(text.slice(0, SAMPLE_UNITS / 4));
      sample.push({ text: copy, draw });
      units += copy.length;
    }
    while (sample.length > SAMPLE_TEXTS || units > SAMPLE_UNITS) {
      threshold *= 0.8;
      sample = sample.filter((entry) => entry.draw < threshold);
      units = sample.reduce((total, entry) => total + entry.text.length, 0);
    }
    if (pacer.due) await pacer.pause();
  }
  return sample.map(({ text }) => text);
}

async function* batches(documents: Documents, maxUnits: number): AsyncGenerator<InputDocument[]> {
  let batch: InputDocument[] = [];
  let units = 0;
  let count = 0;
  for await (const input of documents) {
    const document = checkDocument(input, ++count);
    batch.push({ ...document, id: document.id ?? String(count) });
    units += document.text.length;
    if (batch.length < PIECE_TEXTS && units < maxUnits) continue;
    yield batch;
    [batch, units] = [[], 0];
  }
  if (batch.length > 0) yield batch;
  if (count > 0) return;
  throw new WebtopicsError(
    'invalid-input',
    'The source was empty when opened again. Each call must start it afresh.',
  );
}

/**
 * A corpus too large to hold. Its vocabulary is chosen from a sample, to which the pruning options apply.
 *
 * @example
 * const pieces = await streamCorpus(() => texts);
 * const online = await fitLda(pieces, { topics: 5, method: 'online' });
 */
export async function streamCorpus(open: () => Documents, options: TextOptions = {}): Promise<TextStream> {
  const { dropDuplicates, signal } = checkOptions('streamCorpus', TEXT_OPTIONS, options);
  if (typeof open !== 'function') {
    throw new WebtopicsError(
      'invalid-input',
      'streamCorpus takes a function that opens the documents: () => texts.',
    );
  }
  if (dropDuplicates) {
    const message = say`A stream forgets its earlier documents, so it cannot find duplicates. Turn off ${option('dropDuplicates')}.`;
    throw new WebtopicsError('invalid-option', message);
  }
  throwIfAborted(signal);
  const { vocabulary, text, summary } = await buildCorpus(await sampleTexts(open(), signal), options);
  const encode = createEncoder({ vocabulary, text });
  const maxUnits = Math.min(PIECE_UNITS, PIECE_TEXTS * WORD_UNITS * (text?.passageWords ?? Infinity));

  async function* pieces(): AsyncGenerator<Corpus> {
    let first = 0;
    for await (const batch of batches(open(), maxUnits)) {
      const { corpus } = await encode(batch, { passages: true, signal });
      corpus.passages?.sources.forEach((source, d, sources) => (sources[d] = first + source));
      first += batch.length;
      yield corpus;
    }
  }
  return Object.assign(pieces, { summary: summary! });
}
