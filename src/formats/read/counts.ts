import { indices } from '../../core/arrays.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import type { Corpus, Metadata } from '../../corpus/corpus.ts';
import { corpusFromCounts } from '../../corpus/from-counts.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, listed, quoted } from './context.ts';
import { coordinateBatches, type Entries, ldacBatches, UnsortedEntries } from './count-parsers.ts';
import { checkLimit } from './limits.ts';
import { baseName, distinct, extensionOf, folderOf, withoutExtension, withoutGzip } from './names.ts';
import { openSource } from './sources.ts';
import { isBlank, linesOf } from './text.ts';
import type { CountBatches, CountInput } from './types.ts';

/** Where gensim, the UCI archive and lda-c keep the words of a file of counts, likeliest first. */
function vocabularyNames(path: string): string[] {
  const [file, stem] = [baseName(withoutGzip(path)), baseName(withoutExtension(path))];
  const uci = file.includes('docword') ? [file.replace('docword', 'vocab')] : [];
  const beside = ['.vocab', '.vocab.txt', '_vocab.txt', '-vocab.txt', '.tokens', '.terms'].map(
    (ending) => stem + ending,
  );
  const names = [
    `${file}.vocab`,
    ...uci,
    ...beside,
    `vocab.${stem}.txt`,
    'vocab.txt',
    'vocabulary.txt',
    'vocab.dat',
    'vocab',
  ];
  return names.flatMap((name) => [name, `${name}.gz`]).map((name) => folderOf(path) + name);
}

export function isVocabularyName(path: string): boolean {
  return (
    /(^|[._-])vocab(ulary)?($|[._-])/i.test(baseName(path)) || /^(tokens|terms)$/.test(extensionOf(path))
  );
}

/** Every line, trimmed, up to the last that holds anything. */
export async function trimmedLines(source: Source, context: Context): Promise<string[]> {
  const all: string[] = [];
  for await (const { lines } of linesOf(source, context)) {
    for (const line of lines) all.push(line.trim());
    checkLimit('words', all.length, source.name);
  }
  return all.slice(0, all.findLastIndex(Boolean) + 1);
}

/** gensim's `Dictionary.save_as_text`: the number of documents, then `id word frequency` in any order. */
function fromDictionary(name: string, lines: readonly string[]): string[] | undefined {
  if (lines.length < 2 || !lines.every((line, i) => (i === 0 ? /^\d+$/ : /^\d+\t[^\t]+\t\d+$/).test(line)))
    return undefined;
  const words: string[] = [];
  for (const [id, word] of lines.slice(1).map((line) => line.split('\t'))) {
    checkLimit('words', Number(id), name);
    words[Number(id)] = word;
  }
  return Array.from(words, (word) => word ?? '---');
}

async function readVocabulary(source: Source, context: Context): Promise<string[]> {
  const lines = await trimmedLines(source, context);
  const blank = lines.length === 0 ? 0 : lines.findIndex(isBlank);
  if (blank >= 0)
    throw badInput(
      at(source.name, blank + 1),
      'there is no word here. A vocabulary has one word on each line.',
    );
  const words = fromDictionary(source.name, lines) ?? lines;
  const repeats = words.length - new Set(words).size;
  if (repeats === 0) return words;
  context.note(`${source.name}: numbered ${counted(repeats, 'repeated word')}, to tell them apart.`);
  return distinct(words);
}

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
  /** A row for each document, in their order. */
  readonly sheet?: { readonly name: string; readonly rows: Metadata[] };
  readonly context: Context;
}

const nameOf = ({ files }: CountFiles) => listed(files.map((file) => file.name));

async function* entriesOf(input: CountFiles, words: number, batchSize: number): AsyncGenerator<Entries> {
  const read = input.format === 'ldac' ? ldacBatches : coordinateBatches;
  let documents: number | undefined;
  for await (const batch of read(input.files, words, batchSize, input.context)) {
    documents = (documents ?? 0) + batch.documents;
    if (documents <= (input.sheet?.rows.length ?? Infinity)) yield batch;
  }
  if (documents === undefined)
    throw badInput(nameOf(input), 'there are no documents. Check that this is the right file.');
  const { sheet } = input;
  if (sheet && sheet.rows.length !== documents)
    throw badInput(
      sheet.name,
      `it has ${counted(sheet.rows.length, 'row')} under its header, but the counts have ${counted(documents, 'document')}. It needs a header, and a row for each document in their order.`,
    );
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
  const corpus = corpusFromCounts({ ...entries.rows(), vocabulary, metadata: input.sheet?.rows });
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
    if (!(error instanceof UnsortedEntries)) throw error;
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
      const metadata = input.sheet?.rows.slice(position, position + batch.documents);
      const ids = indices(batch.documents).map(() => String(++position));
      yield { ...corpusFromCounts({ ...batch.rows(), vocabulary, ids, metadata }), vocabulary };
    }
  }
  return { vocabulary, batches: { [Symbol.asyncIterator]: batches }, ...log };
}
