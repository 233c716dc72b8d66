import type { Pacer } from '../../core/pacer.ts';
import { documentCount, eachDocument, type SparseCounts } from '../../corpus/counts.ts';
import type { Assignments } from '../engine.ts';
import { bindingBytes, type Queue } from './queue.ts';
import { locateWords } from './stripes.ts';
import { type Allocated, cutRows } from './tables.ts';

/** The most tokens that a team samples in one dispatch. A longer document goes on in the next. */
const RUN = 2048;
/** The most tokens of a block, so that sorting its runs is a short pause. */
const BLOCK_TOKENS = 2 ** 24;
const BLOCK_RUNS = 2 ** 16;

/** Consecutive tokens of one document. The first four fields are the shader's `Run`. */
interface Run {
  readonly start: number;
  readonly count: number;
  readonly document: number;
  readonly place: number;
  /** How many runs of the same document come before it in the block. */
  readonly round: number;
}

/** Tokens of one piece of the documents and one piece of the words. */
export interface TokenBlock {
  readonly piece: number;
  readonly wordPiece: number;
  /** The runs, the tokens' words, and their topics + 1. */
  readonly buffers: readonly [GPUBuffer, GPUBuffer, GPUBuffer];
  /** Runs x 4, round after round, and within a round longest first. */
  readonly runs: Uint32Array;
  /** Rounds + 1: where each round's runs start. No document is twice in a round. */
  readonly rounds: readonly number[];
}

export interface GpuAssignments extends Assignments, Allocated {
  /** A document's tokens come in order, block after block. */
  readonly blocks: readonly TokenBlock[];
}

/** Fills blocks with tokens, document by document. */
class BlockWriter {
  readonly blocks: TokenBlock[] = [];
  readonly #queue: Queue;
  readonly #words: Uint32Array;
  readonly #mostRuns: number;
  #runs: Run[] = [];
  #size = 0;
  #firstWord = 0;
  #pieces = { piece: 0, wordPiece: 0 };

  constructor(queue: Queue, tokens: number) {
    const bytes = bindingBytes(queue.owner.device);
    this.#queue = queue;
    this.#words = new Uint32Array(Math.min(tokens, BLOCK_TOKENS, bytes / 4));
    this.#mostRuns = Math.min(BLOCK_RUNS, bytes / 16);
  }

  begin(piece: number, wordPiece: number, firstWord: number): void {
    this.flush();
    this.#firstWord = firstWord;
    this.#pieces = { piece, wordPiece };
  }

  /** Adds a document's non-zeros start..end, whose first token is the corpus's `place`-th. Returns the next place. */
  add(document: number, place: number, { words, counts }: SparseCounts, start: number, end: number): number {
    const tokens = this.#words;
    for (let i = start, used = 0, round = 0; i < end; round++) {
      if (this.#size === tokens.length || this.#runs.length === this.#mostRuns) {
        this.flush();
        round = 0;
      }
      const [first, limit] = [this.#size, Math.min(this.#size + RUN, tokens.length)];
      let at = first;
      while (at < limit && i < end) {
        tokens[at++] = words[i] - this.#firstWord;
        if (++used < counts[i]) continue;
        used = 0;
        i++;
      }
      this.#runs.push({ start: first, count: at - first, document, place, round });
      this.#size = at;
      place += at - first;
    }
    return place;
  }

  flush(): void {
    if (this.#size === 0) return;
    const [runs, rounds] = [new Uint32Array(4 * this.#runs.length), [0]];
    this.#runs.sort((a, b) => a.round - b.round || b.count - a.count);
    this.#runs.forEach(({ start, count, document, place, round }, i) => {
      runs.set([start, count, document, place], 4 * i);
      rounds[round + 1] = i + 1;
    });
    const queue = this.#queue;
    const marks = queue.owner.allocate('token topics', 4 * this.#size);
    const buffers = [
      queue.store('runs', runs),
      queue.store('token words', this.#words.subarray(0, this.#size)),
      marks,
    ] as const;
    this.blocks.push({ ...this.#pieces, buffers, runs, rounds });
    [this.#runs, this.#size] = [[], 0];
  }
}

export async function createAssignments(
  queue: Queue,
  topics: number,
  { counts: source, words }: { counts: SparseCounts; words: number },
  pacer: Pacer,
): Promise<GpuAssignments> {
  const [{ device }, documents] = [queue.owner, documentCount(source)];
  /** The place of each document's next token. */
  const places = new Uint32Array(documents);
  let tokens = 0;
  await eachDocument(source, pacer, (d) => {
    places[d] = tokens;
    for (let i = source.offsets[d]; i < source.offsets[d + 1]; i++) tokens += source.counts[i];
  });

  const writer = new BlockWriter(queue, tokens);
  for (const [wordPiece, range] of cutRows(device, topics, words).entries()) {
    const { starts, offsets } = await locateWords(source, range, pacer);
    for (const [piece, { firstRow, rows }] of cutRows(device, topics, documents).entries()) {
      writer.begin(piece, wordPiece, range.firstRow);
      await pacer.each(rows, 64, (start, end) => {
        for (let d = firstRow + start; d < firstRow + end; d++) {
          const last = starts[d] + offsets[d + 1] - offsets[d];
          places[d] = writer.add(d - firstRow, places[d], source, starts[d], last);
        }
      });
    }
  }
  writer.flush();
  const { blocks } = writer;
  return { tokens, blocks, buffers: blocks.flatMap(({ buffers }) => buffers) };
}

export async function readAssignments(
  queue: Queue,
  { tokens, blocks }: GpuAssignments,
): Promise<Uint16Array> {
  const topics = new Uint16Array(tokens);
  for (const { buffers, runs } of blocks) {
    queue.read(buffers[2], buffers[2].size / 4, 4, (floats, first) => {
      const marks = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
      for (let at = 0; at < runs.length; at += 4) {
        const [start, place] = [runs[at], runs[at + 3]];
        const end = Math.min(start + runs[at + 1], first + marks.length);
        for (let t = Math.max(start, first); t < end; t++) topics[place + t - start] = marks[t - first] - 1;
      }
    });
  }
  await queue.results();
  return topics;
}
