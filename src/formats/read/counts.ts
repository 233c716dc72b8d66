import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { indices } from '../../core/arrays.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { corpusFromCounts } from '../../corpus/from-counts.ts';
import type { Source } from './bytes.ts';
import { badInput, type Context, listed, quoted } from './context.ts';
import { coordinateBatches, OutOfOrder } from './coordinates.ts';
import type { Entries } from './entries.ts';
import { ldacBatches } from './ldac.ts';
import { openSource } from './sources.ts';
import type { CountBatches, CountInput } from './types.ts';
import { readVocabulary, vocabularyNames } from './vocabulary.ts';

export type CountFormat = 'ldac' | 'uci' | 'mm';

export function isCountFormat(format: string): format is CountFormat {
  return format === 'ldac' || format === 'uci' || format === 'mm';
}

/** The vocabulary beside a file: among the given ones by its name, else their only one, else on disk. */
async function vocabularyBeside(
  file: Source,
  given: readonly Source[],
  context: Context,
): Promise<Source | undefined> {
  const names = vocabularyNames(file.name);
  const named = names.map((name) => given.find((source) => source.name === name)).find(Boolean);
  if (named || given.length === 1) return named ?? given[0];
  for (const name of names) {
    const opened = await context.options.open?.(name);
    if (opened) return openSource(opened);
  }
  return undefined;
}

async function findWords({ files, vocabularies, context }: CountFiles): Promise<string[] | undefined> {
  const { vocabulary } = context.options;
  if (vocabulary) return readVocabulary(await openSource(vocabulary), context);
  let first: { name: string; words: string[] } | undefined;
  for (const file of files) {
    const source = await vocabularyBeside(file, vocabularies, context);
    if (!source || source.name === first?.name) continue;
    const words = await readVocabulary(source, context);
    first ??= { name: source.name, words };
    if (first.words.join('\n') === words.join('\n')) continue;
    throw badInput(
      file.name,
      `its words, in ${source.name}, are not those of ${first.name}. Read these files separately.`,
    );
  }
  const none = say`${files[0].name}: no vocabulary was found beside it, so words are shown by their numbers. To name one, give ${option('vocabulary')}.`;
  context.note(first ? `The words are read from ${first.name}.` : none);
  return first?.words;
}

/** The files of counts, and the given files that may hold their words. */
export interface CountFiles {
  readonly kind: 'counts';
  readonly format: CountFormat;
  readonly files: readonly Source[];
  readonly vocabularies: readonly Source[];
  readonly context: Context;
}

const nameOf = ({ files }: CountFiles) => listed(files.map((file) => file.name));

async function* entriesOf(input: CountFiles, words: number, batchSize: number): AsyncGenerator<Entries> {
  const read = input.format === 'ldac' ? ldacBatches : coordinateBatches;
  let any = false;
  for await (const batch of read(input.files, words, batchSize, input.context)) {
    any = true;
    yield batch;
  }
  if (!any) throw badInput(nameOf(input), 'there are no documents. Check that this is the right file.');
}

/** The vocabulary of files that have `size` words. */
function vocabularyFor(input: CountFiles, words: string[] | undefined, size: number): string[] {
  const isLdac = input.format === 'ldac';
  if (!words) return indices(size).map((word) => String(word + (isLdac ? 0 : 1)));
  if (isLdac || size >= words.length) return words;
  const left = listed(words.slice(size).map(quoted), 3);
  input.context.note(
    `${nameOf(input)}: it has ${counted(size, 'word')}, so the vocabulary's last (${left}) went unused.`,
  );
  return words.slice(0, size);
}

export async function readCounts(input: CountFiles): Promise<CountInput> {
  const { format, context } = input;
  const words = await findWords(input);
  let entries!: Entries;
  for await (entries of entriesOf(input, words?.length ?? Infinity, Infinity));
  const vocabulary = vocabularyFor(input, words, entries.words);
  const corpus = corpusFromCounts({ ...entries.rows(), vocabulary });
  return { kind: 'counts', format, corpus, ...context.log };
}

export async function batchCounts(input: CountFiles, batchSize: number): Promise<CountBatches> {
  const { log } = input.context;
  const words = await findWords(input);
  const known = words?.length ?? Infinity;
  let size = 0;
  try {
    // A first pass finds the number of words, and whether entries come in the order of their documents.
    if (!words || input.format !== 'ldac')
      for await (const batch of entriesOf(input, known, batchSize)) size = Math.max(size, batch.words);
  } catch (error) {
    if (!(error instanceof OutOfOrder)) throw error;
    input.context.note(`${nameOf(input)}: it is held whole, since it is not sorted by document.`);
    const { corpus } = await readCounts(input);
    async function* whole(): AsyncGenerator<Corpus> {
      yield corpus;
    }
    return { vocabulary: corpus.vocabulary, batches: { [Symbol.asyncIterator]: whole }, ...log };
  }
  const vocabulary = vocabularyFor(input, words, size);
  async function* batches(): AsyncGenerator<Corpus> {
    let position = 0;
    for await (const batch of entriesOf(input, known, batchSize)) {
      const ids = indices(batch.documents).map(() => String(++position));
      yield { ...corpusFromCounts({ ...batch.rows(), vocabulary, ids }), vocabulary };
    }
  }
  return { vocabulary, batches: { [Symbol.asyncIterator]: batches }, ...log };
}
