import type { Source } from './bytes.ts';
import { at, badInput, type Context, counted, quoted } from './context.ts';
import { type Entries, NumberScanner } from './entries.ts';
import { checkLimit } from './limits.ts';
import { linesOf } from './text.ts';

const BANNER = /^%%MatrixMarket\s+matrix\s+coordinate\s+(real|double|integer|pattern)\s+general\s*$/i;

/**
 * Adds the documents of a UCI or Matrix Market file to `entries`. Both are three sizes (rows, columns, entries)
 * and then `row column count`, from 1. `words` is the vocabulary's size, or Infinity without one.
 */
export async function readCoordinates(
  source: Source,
  words: number,
  entries: Entries,
  context: Context,
): Promise<void> {
  const { name } = source;
  const scanner = new NumberScanner(name, 'three sizes, and then lines of "document word count"');
  const sizes: number[] = [];
  const before = entries.size;
  let pattern = false;
  let documents = 0;
  let transposed = false;

  const readSizes = () => {
    while (sizes.length < 3 && scanner.more()) {
      const size = scanner.number();
      if (!Number.isInteger(size) || size < 0)
        throw badInput(scanner.place, `${size} is no size. Mend the header.`);
      sizes.push(size);
    }
    if (sizes.length < 3) return;
    transposed = sizes[0] === words && sizes[1] !== words;
    if (transposed)
      context.note(
        `${name}: its ${counted(words, 'row')} match the vocabulary, so its columns are the documents.`,
      );
    const [rows, columns] = transposed ? [sizes[1], sizes[0]] : sizes;
    checkLimit('documents', entries.documents + rows, scanner.place);
    checkLimit('words', columns, scanner.place);
    if (columns > words) {
      throw badInput(
        scanner.place,
        `it has ${counted(columns, 'word')}, but the vocabulary has ${words}. Name the right one with --vocab.`,
      );
    }
    documents = rows;
    entries.words = Math.max(entries.words, columns);
  };
  const readEntry = () => {
    const early = transposed ? scanner.index('words', 1, sizes[0]) : 0;
    const document = scanner.index('documents', 1, documents);
    const word = transposed ? early : scanner.index('words', 1, sizes[1]);
    entries.add(entries.documents + document, word, pattern ? 1 : scanner.count());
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
      else readEntry();
      if (scanner.more()) throw scanner.unexpected();
    }
  }
  if (sizes.length < 3) throw badInput(name, 'it ends before its three sizes. Check that the file is whole.');
  const found = entries.size - before;
  if (found !== sizes[2]) {
    throw badInput(
      name,
      `its header announces ${counted(sizes[2], 'count')}, but it holds ${found}. Check that the file is whole.`,
    );
  }
  entries.documents += documents;
}
