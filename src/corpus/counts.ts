/** Word counts in compressed sparse rows. Within a document, word ids rise strictly and counts are positive. */
export interface SparseCounts {
  /** D + 1: document d owns the non-zeros from offsets[d] up to offsets[d + 1]. */
  readonly offsets: Uint32Array;
  /** The word id of each non-zero. */
  readonly words: Uint32Array;
  /** The count, or any positive weight, of each non-zero. */
  readonly counts: Float32Array;
}

export function documentCount(counts: SparseCounts): number {
  return counts.offsets.length - 1;
}

/** Documents start..end, sharing memory with the source. */
export function sliceDocuments(source: SparseCounts, start: number, end: number): SparseCounts {
  const [first, last] = [source.offsets[start], source.offsets[end]];
  return {
    offsets: source.offsets.slice(start, end + 1).map((offset) => offset - first),
    words: source.words.subarray(first, last),
    counts: source.counts.subarray(first, last),
  };
}
