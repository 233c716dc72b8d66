// The tensors of files that pages download. They are compressed within the file, since few servers compress its type.
import { deflateSync, inflateSync } from 'fflate';
import { sum } from '../../core/arrays.ts';
import type { SparseCounts } from '../../corpus/counts.ts';
import type { OpenFile, Tensor } from './container.ts';

export function pack(name: string, bytes: Uint8Array): Tensor {
  return { name, bytes: deflateSync(bytes) };
}

export function unpack(file: OpenFile, name: string): Uint8Array {
  return inflateSync(file.tensor(name, 'U8'));
}

/** Whole numbers below 2^32, as unsigned LEB128: seven bits a byte, the lowest first. */
export function packNumbers(name: string, numbers: Uint32Array | Float32Array): Tensor {
  let size = numbers.length;
  for (const number of numbers) for (let rest = number >>> 7; rest > 0; rest >>>= 7) size++;
  const bytes = new Uint8Array(size);
  let at = 0;
  for (let rest of numbers) {
    for (; rest > 0x7f; rest >>>= 7) bytes[at++] = rest | 0x80;
    bytes[at++] = rest;
  }
  return pack(name, bytes);
}

export function unpackNumbers(file: OpenFile, name: string, count: number): Uint32Array {
  const bytes = unpack(file, name);
  const wrongCount = () => new Error(`${name} must hold ${count} numbers.`);
  if (bytes.length < count) throw wrongCount();
  const numbers = new Uint32Array(count);
  let at = 0;
  for (let i = 0; i < count; i++) {
    let shift = 0;
    for (; bytes[at] > 0x7f; shift += 7) numbers[i] |= (bytes[at++] & 0x7f) << shift;
    numbers[i] |= bytes[at++] << shift;
  }
  if (at !== bytes.length) throw wrongCount();
  return numbers;
}

/** Sparse rows of whole counts: each row's length, the gaps between its columns, and the counts. */
export function packRows(name: string, { offsets, words: columns, counts }: SparseCounts): Tensor[] {
  const lengths = offsets.subarray(1).map((end, row) => end - offsets[row]);
  const gaps = columns.slice();
  for (let row = 0; row < lengths.length; row++)
    for (let i = offsets[row] + 1; i < offsets[row + 1]; i++) gaps[i] -= columns[i - 1] + 1;
  return [
    packNumbers(`${name}.lengths`, lengths),
    packNumbers(`${name}.gaps`, gaps),
    packNumbers(`${name}.values`, counts),
  ];
}

export function unpackRows(file: OpenFile, name: string, rows: number, width: number): SparseCounts {
  const lengths = unpackNumbers(file, `${name}.lengths`, rows);
  const size = sum(lengths);
  const columns = unpackNumbers(file, `${name}.gaps`, size);
  const counts = new Float32Array(unpackNumbers(file, `${name}.values`, size));
  const offsets = new Uint32Array(rows + 1);
  for (let row = 0, i = 0; row < rows; row++) {
    offsets[row + 1] = offsets[row] + lengths[row];
    for (let column = -1; i < offsets[row + 1]; i++) {
      columns[i] = column += columns[i] + 1;
      if (column >= width || counts[i] === 0) throw new Error(`${name} has an entry out of range.`);
    }
  }
  return { offsets, words: columns, counts };
}
