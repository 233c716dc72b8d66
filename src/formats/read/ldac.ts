import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { badInput, type Context, Tally } from './context.ts';
import { COLON, Entries, NumberScanner } from './entries.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';
import { linesOf } from './text.ts';

/** The documents of LDA-C files over `words` words, `batchSize` at a time. */
export async function* ldacBatches(
  sources: readonly Source[],
  words: number,
  batchSize: number,
  context: Context,
): AsyncGenerator<Entries> {
  let batch = new Entries();
  for (const source of sources) {
    const scanner = new NumberScanner(source.name, 'LDA-C, such as "2 0:3 17:1"');
    const blank = new Tally();
    for await (const { lines, first } of linesOf(source, context)) {
      for (let i = 0; i < lines.length; i++) {
        scanner.start(lines[i], first + i);
        if (!scanner.more()) {
          blank.add(first + i);
          continue;
        }
        addDocument(scanner, words, batch);
        if (!batch.isFull(batchSize)) continue;
        yield batch;
        batch = new Entries();
      }
    }
    blank.report(
      context,
      source.name,
      (count) => `skipped ${counted(count, 'blank line')} (an empty document is "0")`,
    );
  }
  if (batch.documents > 0) yield batch;
}

function addDocument(scanner: NumberScanner, words: number, batch: Entries): void {
  const stated = scanner.number();
  let found = 0;
  for (; scanner.more(); found++)
    batch.add(batch.documents, scanner.index('words', 0, words, COLON), scanner.count());
  if (found !== stated) {
    throw badInput(
      scanner.place,
      `it announces ${counted(stated, 'word')} but holds ${found}. Fix this line, and check that the file is whole.`,
    );
  }
  if (++batch.documents > INPUT_LIMITS.documents) checkLimit('documents', batch.documents, scanner.place);
}
