import { WebtopicsError } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus, CountsInput } from './corpus.ts';
import { eachDocument } from './counts.ts';

/** Weights outside this range would underflow or overflow the kernels' f32 arithmetic. */
export const MIN_COUNT = 1e-12;
export const MAX_COUNT = 1e9;

export function invalidCorpus(message: string): WebtopicsError {
  return new WebtopicsError('invalid-corpus', message);
}

/** Checks all but the non-zeros themselves. */
export function checkShape(rows: CountsInput): void {
  for (const name of ['offsets', 'words', 'counts', 'vocabulary'] as const) {
    if (typeof rows?.[name]?.length === 'number') continue;
    throw invalidCorpus(`The corpus has no "${name}" array. Make one with buildCorpus, and await it.`);
  }
  const { offsets, words, counts, vocabulary } = rows;
  if (words.length !== counts.length) {
    throw invalidCorpus(`There are ${words.length} word ids but ${counts.length} counts. Give one of each.`);
  }
  if (offsets[0] !== 0 || offsets[offsets.length - 1] !== words.length) {
    throw invalidCorpus(`offsets must run from 0 to ${words.length}, the number of counts.`);
  }
  for (let d = 1; d < offsets.length; d++) {
    if (Number.isInteger(offsets[d]) && offsets[d] >= offsets[d - 1]) continue;
    throw invalidCorpus(`offsets must be whole numbers that never fall, but offsets[${d}] is ${offsets[d]}.`);
  }
  const seen = new Set<string>();
  vocabulary.forEach((word, w) => {
    if (typeof word !== 'string') throw invalidCorpus(`vocabulary[${w}] must be a string.`);
    if (seen.has(word)) throw invalidCorpus(`The vocabulary holds "${word}" twice. Merge or rename one.`);
    seen.add(word);
  });
}

/** Checks document d's ids and counts, and says whether they already are as SparseCounts promises. */
export function checkDocument({ offsets, words, counts, vocabulary }: CountsInput, d: number): boolean {
  const size = vocabulary.length;
  let tidy = true;
  for (let i = offsets[d], end = offsets[d + 1], last = -1; i < end; last = words[i++]) {
    const w = words[i];
    const count = counts[i];
    if (!(Number.isInteger(w) && w >= 0 && w < size)) {
      throw invalidCorpus(`Document ${d} has word id ${w}, but the vocabulary's ids are 0 to ${size - 1}.`);
    }
    if (!(typeof count === 'number' && count >= 0 && count <= MAX_COUNT)) {
      throw invalidCorpus(`Document ${d} has the count ${count}. Counts must be from 0 to ${MAX_COUNT}.`);
    }
    if (w <= last || count < MIN_COUNT / 2) tidy = false;
  }
  return tidy;
}

/** Checks a corpus that may have been made by hand, or changed since it was made. */
export async function checkCorpus(corpus: Corpus, pacer: Pacer): Promise<void> {
  checkShape(corpus);
  const remedy = 'Pass the counts through corpusFromCounts.';
  if (![corpus.offsets, corpus.words, corpus.counts].every((array) => ArrayBuffer.isView(array))) {
    throw invalidCorpus(`The corpus holds plain arrays. ${remedy}`);
  }
  await eachDocument(corpus, pacer, (d) => {
    if (!checkDocument(corpus, d))
      throw invalidCorpus(`Document ${d} has unsorted words or a zero. ${remedy}`);
  });
}

export function emptyCorpus(): WebtopicsError {
  return new WebtopicsError(
    'empty-corpus',
    'The corpus has no tokens. Give at least one document with words.',
  );
}

/** Checks that a corpus's token order, if it has one, is of the tokens that it counts. */
export async function checkSequence(corpus: Corpus, pacer: Pacer): Promise<void> {
  const { offsets, words, counts, sequence, vocabulary } = corpus;
  if (!sequence) return;
  const { tokens, sentenceOffsets, documentOffsets } = sequence;
  const balance = new Float64Array(vocabulary.length);
  await eachDocument(corpus, pacer, (d) => {
    const [start, end] = [sentenceOffsets[documentOffsets[d]], sentenceOffsets[documentOffsets[d + 1]]];
    let unmatched = end - start;
    for (let t = start; t < end; t++) balance[tokens[t]]++;
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      unmatched -= balance[words[i]] === counts[i] ? counts[i] : NaN;
      balance[words[i]] = 0;
    }
    if (unmatched === 0) return;
    throw invalidCorpus(
      `Document ${d}'s counts are not those of its sentences. After changing counts, use corpusFromCounts.`,
    );
  });
}
