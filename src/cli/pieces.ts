import { counted } from '../core/units.ts';
import { createRandom } from '../core/random.ts';
import type { Aligned } from '../corpus/align.ts';
import type { Metadata } from '../corpus/corpus.ts';
import { documentCount, sliceDocuments, type SparseCounts } from '../corpus/counts.ts';
import type { CountBatches, InputRow, TextInput } from '../formats/read/index.ts';
import type { Source } from '../formats/write/index.ts';
import {
  alignToModel,
  createEncoder,
  type Encodable,
  type Encoder,
  type EncoderOptions,
} from '../text/index.ts';
import { joinCounts } from './count-store.ts';
import { type Job, PIECE_DOCUMENTS, rowBytes } from './job.ts';

/** Each piece pays for its own table of spellings and its own engine, so small ones are slow. */
const PIECE_BYTES = 30e6;

/** Some of the input's documents over a vocabulary, with their rows if they are texts. */
export interface Piece extends Aligned {
  readonly source?: Source & { readonly documents: readonly InputRow[] };
}

/** An input that is read again for each use, a piece at a time. */
export class InputPieces {
  readonly #job: Job;
  readonly #input: TextInput | CountBatches;
  readonly #words: Encodable;
  readonly #encoder: Encoder;
  readonly #passages: boolean;

  /** `passages` cuts texts as those of `words` were cut. */
  constructor(
    job: Job,
    input: TextInput | CountBatches,
    words: Encodable,
    { tokenizer, passages }: EncoderOptions & { readonly passages: boolean },
  ) {
    [this.#job, this.#input, this.#words, this.#passages] = [job, input, words, passages];
    this.#encoder = createEncoder(words, { tokenizer });
  }

  /** Every document in order. The progress line says that so many were `done`. */
  async *read(done: string): AsyncGenerator<Piece> {
    let seen = 0;
    for await (const piece of this.#pieces()) {
      yield piece;
      seen += documentCount(piece.corpus);
      this.#job.terminal.progress(`${done} ${counted(seen, piece.corpus.passages ? 'passage' : 'document')}`);
    }
  }

  /** The first document and a random `share` of the others, in order. */
  async sample(share: number): Promise<Piece> {
    const [input, random] = [this.#input, createRandom(0, 'report sample')];
    const isDrawn = (sofar: readonly unknown[]) => sofar.length === 0 || random() < share;
    // Each is copied, since a slice would keep the whole piece that it came from in memory.
    if ('documents' in input) {
      const rows: InputRow[] = [];
      for await (const row of input.documents) if (isDrawn(rows)) rows.push(structuredClone(row));
      return this.#encode(input, rows);
    }
    const [rows, ids]: [SparseCounts[], string[]] = [[], []];
    const metadata: Metadata[] = [];
    for await (const batch of input.batches) {
      batch.ids.forEach((id, d) => {
        if (!isDrawn(ids)) return;
        rows.push(joinCounts([sliceDocuments(batch, d, d + 1)]));
        ids.push(id);
        if (batch.metadata) metadata.push(batch.metadata[d]);
      });
    }
    return alignToModel(
      { ...joinCounts(rows), vocabulary: input.vocabulary, ids, ...(metadata.length > 0 && { metadata }) },
      this.#words,
    );
  }

  async *#pieces(): AsyncGenerator<Piece> {
    const input = this.#input;
    if (!('documents' in input)) {
      for await (const batch of input.batches) yield alignToModel(batch, this.#words);
      return;
    }
    let [rows, bytes]: [InputRow[], number] = [[], 0];
    for await (const row of input.documents) {
      bytes += rowBytes(row);
      if (rows.push(row) < PIECE_DOCUMENTS && bytes < PIECE_BYTES) continue;
      yield await this.#encode(input, rows);
      [rows, bytes] = [[], 0];
    }
    if (rows.length > 0) yield await this.#encode(input, rows);
  }

  async #encode(input: TextInput, rows: InputRow[]): Promise<Piece> {
    const aligned = await this.#encoder(rows, { passages: this.#passages, signal: this.#job.signal });
    return { ...aligned, source: { ...input, documents: rows } };
  }
}
