import { WebtopicsError } from '../../core/errors.ts';
import { say } from '../../core/messages.ts';
import { megabytes } from '../../core/units.ts';
import { type EngineRequest, TERMS } from '../engine.ts';
import { BLOCK_BYTES } from './matrix.ts';
import { SMALLER_JOB } from './failures.ts';
import { bindingBytes } from './queue.ts';
import { SEGMENT } from './segments.ts';
import { rowsPerPiece, vectorsOf } from './tables.ts';

// WebGPU does not tell a device's memory. Under these bounds, only a failed allocation shows that a job is too large.
const MAX_BYTES = 192e9;
const MAX_PIECES = 128;
const MIN_DOWNLOAD_BYTES = 2 ** 22;
const MAX_DOWNLOAD_BYTES = 2 ** 26;

/** The device memory that a job needs. */
export function estimateBytes(request: EngineRequest): number {
  const { topics, documents, words, nonZeros, documentTables, wordTables, tokens = 0 } = request;
  const rowBytes = 16 * vectorsOf(topics);
  const tables =
    (documents * documentTables + words * wordTables) * rowBytes + (documents + words) * 4 * TERMS;
  const indexes = 2 * (8 + 32 / SEGMENT) * nonZeros + 16 * (documents + words);
  return tables + indexes + 8 * tokens + Math.min(BLOCK_BYTES, (2 * nonZeros * rowBytes) / SEGMENT);
}

/** Room to bring back a fit's two tables in one round trip, unless they are large. */
export function downloadBytes(device: GPUDevice, { topics, documents, words }: EngineRequest): number {
  const wanted = Math.max(1.25 * (documents + words) * 16 * vectorsOf(topics), MIN_DOWNLOAD_BYTES);
  return Math.min(wanted, MAX_DOWNLOAD_BYTES, device.limits.maxBufferSize);
}

/** RATM's kernels follow a document through tables that are in one piece. */
export function checkChainLength(device: GPUDevice, topics: number, rows: number): void {
  const most = rowsPerPiece(device, topics);
  if (rows <= most) return;
  const message = `RATM on this GPU takes ${most} sentences and documents at ${topics} topics, but there are ${rows}.`;
  throw new WebtopicsError('too-large', say`${message} ${SMALLER_JOB}`);
}

/** Refuses a job that cannot fit, before any work. */
export function checkCapacity(device: GPUDevice, request: EngineRequest): void {
  const { topics, documents, words, chained } = request;
  if (chained) checkChainLength(device, topics, documents);
  const [bytes, mostRows] = [estimateBytes(request), MAX_PIECES * rowsPerPiece(device, topics)];
  if (bytes <= MAX_BYTES && Math.max(documents, words) <= mostRows) return;
  const limit =
    bytes > MAX_BYTES
      ? `the limit is ${megabytes(MAX_BYTES)}`
      : `its bindings of ${megabytes(bindingBytes(device))} allow ${mostRows} documents or words`;
  throw new WebtopicsError(
    'too-large',
    say`${documents} documents, ${words} words and ${topics} topics need about ${megabytes(bytes)} on the GPU, and ${limit}. ${SMALLER_JOB}`,
  );
}
