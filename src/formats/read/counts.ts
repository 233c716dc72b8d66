import { indices } from '../../core/arrays.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { corpusFromCounts } from '../../corpus/from-counts.ts';
import type { Source } from './bytes.ts';
import { badInput, type Context, counted, listed, quoted } from './context.ts';
import { readCoordinates } from './coordinates.ts';
import { Entries } from './entries.ts';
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

async function findWords(
  files: readonly Source[],
  given: readonly Source[],
  context: Context,
): Promise<string[] | undefined> {
  const { vocabulary } = context.options;
  if (vocabulary) return readVocabulary(await openSource(vocabulary), context);
  let first: { name: string; words: string[] } | undefined;
  for (const file of files) {
    const source = await vocabularyBeside(file, given, context);
    if (!source || source.name === first?.name) continue;
    const words = await readVocabulary(source, context);
    first ??= { name: source.name, words };
    if (first.words.join('\n') === words.join('\n')) continue;
    throw badInput(
      file.name,
      `its words, in ${source.name}, are not those of ${first.name}. Read these files separately.`,
    );
  }
  const none = `${files[0].name}: no vocabulary was found beside it, so words are shown by their numbers. Name one with --vocab.`;
  context.note(first ? `The words are read from ${first.name}.` : none);
  return first?.words;
}

function numbered(words: number, base: number): string[] {
  return indices(words).map((word) => String(word + base));
}

export async function readCounts(
  files: readonly Source[],
  vocabularies: readonly Source[],
  format: CountFormat,
  context: Context,
): Promise<CountInput> {
  const words = await findWords(files, vocabularies, context);
  const size = words?.length ?? Infinity;
  let entries = new Entries();
  if (format === 'ldac') for await (const all of ldacBatches(files, size, Infinity, context)) entries = all;
  else for (const file of files) await readCoordinates(file, size, entries, context);
  const name = listed(files.map((file) => file.name));
  if (entries.documents === 0)
    throw badInput(name, 'there are no documents. Check that this is the right file.');
  if (format !== 'ldac' && words && entries.words < size) {
    const left = listed(words.splice(entries.words).map(quoted), 3);
    context.note(
      `${name}: it has ${counted(entries.words, 'word')}, so the vocabulary's last (${left}) went unused.`,
    );
  }
  const vocabulary = words ?? numbered(entries.words, format === 'ldac' ? 0 : 1);
  return {
    kind: 'counts',
    format,
    corpus: corpusFromCounts({ ...entries.rows(), vocabulary }),
    notes: context.notes,
  };
}

export async function batchCounts(
  files: readonly Source[],
  vocabularies: readonly Source[],
  batchSize: number,
  context: Context,
): Promise<CountBatches> {
  const words = await findWords(files, vocabularies, context);
  let size = 0;
  if (!words)
    for await (const batch of ldacBatches(files, Infinity, batchSize, context))
      size = Math.max(size, batch.words);
  const vocabulary = words ?? numbered(size, 0);
  async function* batches(): AsyncGenerator<Corpus> {
    let position = 0;
    for await (const batch of ldacBatches(files, vocabulary.length, batchSize, context)) {
      const ids = indices(batch.documents).map(() => String(++position));
      yield corpusFromCounts({ ...batch.rows(), vocabulary, ids });
    }
  }
  return { vocabulary, batches: { [Symbol.asyncIterator]: batches }, notes: context.notes };
}
