import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, quoted } from './context.ts';
import { Entries, NumberScanner } from './entries.ts';
import { checkLimit } from './limits.ts';
import { linesOf } from './text.ts';

const BANNER = /^%%MatrixMarket\s+matrix\s+coordinate\s+(real|double|integer|pattern)\s+general\s*$/i;

/** A file's entries go back to a document whose batch has ended. */
export class OutOfOrder extends Error {}

/**
 * The documents of UCI or Matrix Market files, `batchSize` at a time. Both are three sizes (rows, columns, entries)
 * and then `row column count`, from 1. `words` is the vocabulary's size, or Infinity without one.
 */
export async function* coordinateBatches(
  sources: readonly Source[],
  words: number,
  batchSize: number,
  context: Context,
): AsyncGenerator<Entries> {
  let batch = new Entries();
  for (const source of sources) batch = yield* readCoordinates(source, words, batch, batchSize, context);
  if (batch.documents > 0) yield batch;
}

/** Adds one file to `batch`, and returns the last batch, which is not yet full. */
async function* readCoordinates(
  source: Source,
  words: number,
  batch: Entries,
  batchSize: number,
  context: Context,
): AsyncGenerator<Entries, Entries> {
  const { name } = source;
  const scanner = new NumberScanner(name, 'three sizes, and then lines of "document word count"');
  const sizes: number[] = [];
  let [pattern, transposed] = [false, false];
  let [documents, columns, found] = [0, 0, 0];
  /** The file's document that the batch's first would be. */
  let origin = -batch.documents;

  /** Takes the documents before `end` into the batch, and yields each batch that this fills. */
  function* reach(end: number): Generator<Entries> {
    while (origin + batch.documents < end) {
      batch.documents = Math.min(end - origin, batchSize);
      if (!batch.isFull(batchSize)) return;
      yield batch;
      origin += batch.documents;
      batch = new Entries();
      batch.words = columns;
    }
  }
  const readSizes = () => {
    while (sizes.length < 3 && scanner.more()) {
      const size = scanner.number();
      if (!Number.isInteger(size) || size < 0)
        throw badInput(scanner.place, `${size} is not a valid size. Fix the header.`);
      sizes.push(size);
    }
    if (sizes.length < 3) return;
    transposed = sizes[0] === words && sizes[1] !== words;
    if (transposed)
      context.note(
        `${name}: its ${counted(words, 'row')} match the vocabulary, so its columns are the documents.`,
      );
    [documents, columns] = transposed ? [sizes[1], sizes[0]] : sizes;
    checkLimit('documents', batch.documents + documents, scanner.place);
    checkLimit('words', columns, scanner.place);
    if (columns > words) {
      throw badInput(
        scanner.place,
        say`it has ${counted(columns, 'word')}, but the vocabulary has ${words}. Check that they belong together. To use another vocabulary, give ${option('vocabulary')}.`,
      );
    }
    batch.words = Math.max(batch.words, columns);
  };

  for await (const { lines, first } of linesOf(source, context)) {
    for (let i = 0; i < lines.length; i++) {
      const text = lines[i];
      if (text[0] === '%') {
        if (!/^%%MatrixMarket/i.test(text)) continue;
        const field = BANNER.exec(text)?.[1];
        const problem = `${quoted(text.slice(15))} is not a table of counts. Save it as a sparse "coordinate real general" matrix.`;
        if (!field) throw badInput(at(name, first + i), problem);
        pattern = field.toLowerCase() === 'pattern';
        continue;
      }
      scanner.start(text, first + i);
      if (!scanner.more()) continue;
      if (sizes.length < 3) readSizes();
      else {
        const early = transposed ? scanner.index('words', 1, columns) : 0;
        const document = scanner.index('documents', 1, documents);
        const word = transposed ? early : scanner.index('words', 1, columns);
        if (document < origin) throw new OutOfOrder();
        if (document > origin + batch.documents) for (const full of reach(document)) yield full;
        batch.add(document - origin, word, pattern ? 1 : scanner.count());
        found++;
      }
      if (scanner.more()) throw scanner.unexpected();
    }
  }
  if (sizes.length < 3) throw badInput(name, 'it ends before its three sizes. Check that the file is whole.');
  if (found !== sizes[2]) {
    throw badInput(
      name,
      `its header announces ${counted(sizes[2], 'count')}, but it holds ${found}. Check that the file is whole.`,
    );
  }
  yield* reach(documents);
  return batch;
}
