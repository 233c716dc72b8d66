import { documentCount, type SparseCounts } from '../../corpus/counts.ts';
import type { Matrix, Parts } from '../engine.ts';
import type { Machine } from './machine.ts';

/**
 * A span's sums by word are added in f32 one after another, and a long one would round small shares away. Ending a
 * span costs a pass over the word table, so it is put off until that is a small part of the work.
 */
const SPAN = { leastDocuments: 2048, mostDocuments: 32_768, nonZerosPerWord: 64 };
/** Non-zeros times vectors in a block of documents: about half a millisecond. */
const BLOCK_WORK = 200_000;
/** A word's row misses the cache when it is rare, which costs about this many non-zeros. */
const WORD_COST = 2;
const LANE_BYTES = 3 * 2 ** 20;
const MIN_RUN = 14;

export interface WasmMatrix extends Matrix {
  /** Addresses, as assembly/arguments.ts names them. */
  readonly arrays: {
    blockStarts: number;
    offsets: number;
    wordIds: number;
    counts: number;
    progress: number;
    partWords?: number;
  };
  /** The first block of each span, and then the number of blocks. Both depend on the data alone. */
  readonly spans: readonly number[];
  /** Where each lane's words end. */
  readonly laneEnds: readonly number[];
}

function cutBlocks(
  { offsets }: SparseCounts,
  words: number,
  vectors: number,
): { starts: number[]; spans: number[] } {
  const [starts, spans] = [[0], [0]];
  const documents = offsets.length - 1;
  for (let d = 1; d <= documents; d++) {
    const first = starts[starts.length - 1];
    const spanStart = starts[spans[spans.length - 1]];
    const isCheap = offsets[d] - offsets[spanStart] >= SPAN.nonZerosPerWord * words;
    const endsSpan = d === documents || d - spanStart >= (isCheap ? SPAN.leastDocuments : SPAN.mostDocuments);
    if (endsSpan || (offsets[d] - offsets[first] + d - first) * (vectors + 4) >= BLOCK_WORK) starts.push(d);
    if (endsSpan) spans.push(starts.length - 1);
  }
  return { starts, spans };
}

/** A lane for each thread, and more while that keeps a lane's rows in cache and a document's runs long. */
function countLanes({ threads, stride, maxLanes }: Machine, words: number, perDocument: number): number {
  const wanted = Math.min((2 * words * stride) / LANE_BYTES, perDocument / MIN_RUN);
  return Math.min(threads * Math.max(Math.round(wanted / threads), 1), maxLanes);
}

/** Cuts the vocabulary into lanes of equal work, judged on a sample of the non-zeros. */
function cutLanes({ words }: SparseCounts, vocabularySize: number, lanes: number): number[] {
  if (lanes === 1) return [vocabularySize];
  const every = Math.ceil(words.length / 100_000);
  const work = new Float64Array(vocabularySize).fill(WORD_COST);
  for (let i = 0; i < words.length; i += every) work[words[i]] += every;
  const share = (words.length + WORD_COST * vocabularySize) / lanes;
  const ends: number[] = [];
  for (let w = 0, done = 0; w < vocabularySize && ends.length < lanes - 1; w++) {
    if ((done += work[w]) >= share * (ends.length + 1)) ends.push(w + 1);
  }
  return [...ends, vocabularySize];
}

interface Shape {
  /** In blocks, the words' table has more rows than there are words, and a non-zero meets several of them. */
  readonly wordRows?: number;
  readonly rowsMet?: number;
  /** These become the blocks of documents, and need only one lane. */
  readonly parts?: Parts;
}

export async function uploadMatrix(
  machine: Machine,
  source: SparseCounts,
  words: number,
  { wordRows = words, rowsMet = 1, parts }: Shape,
): Promise<WasmMatrix> {
  const { heap, pacer } = machine;
  const [documents, nonZeros] = [documentCount(source), source.words.length];
  const { starts, spans } = parts
    ? { starts: parts.documents, spans: [0, parts.documents.length - 1] }
    : cutBlocks(source, wordRows, (rowsMet * machine.stride) / 16);
  const arrays = {
    blockStarts: heap.store(starts),
    offsets: heap.store(source.offsets),
    wordIds: heap.allocate(4 * nonZeros),
    counts: heap.allocate(4 * nonZeros),
    progress: heap.allocate(16 * documents),
    ...(parts && { partWords: heap.store(parts.words) }),
  };
  await pacer.each(nonZeros, 1 << 18, (start, end) => {
    heap.integers(arrays.wordIds, nonZeros).set(source.words.subarray(start, end), start);
    heap.floats(arrays.counts, nonZeros).set(source.counts.subarray(start, end), start);
  });
  const lanes = parts ? 1 : countLanes(machine, wordRows, nonZeros / Math.max(documents, 1));
  return { documents, words: wordRows, nonZeros, arrays, spans, laneEnds: cutLanes(source, words, lanes) };
}
