import { Pacer } from '../../core/pacer.ts';
import { documentCount } from '../../corpus/counts.ts';
import type { Engine, EngineRequest } from '../engine.ts';
import { denseKernels } from './dense.ts';
import { mixtureKernels } from './mixture.ts';
import { samplerKernels } from './sampler.ts';
import { sentenceKernels } from './sentences.ts';
import { sweep } from './sweep.ts';
import { temperedKernels } from './tempered.ts';
import { entries, type ReferenceMatrix, type ReferenceTable } from './tables.ts';

/** Plain f64 kernels that run as they are called: slow, and the measure of the other backends. */
export function createReferenceEngine({ topics, signal }: Pick<EngineRequest, 'topics' | 'signal'>): Engine {
  const pacer = new Pacer(signal);
  return {
    backend: 'reference',
    device: 'f64 JavaScript',
    topics,
    matrix: async (counts, words): Promise<ReferenceMatrix> => ({
      counts,
      words,
      documents: documentCount(counts),
      nonZeros: counts.words.length,
    }),
    table: (axis, rows, columns = topics): ReferenceTable => ({
      axis,
      rows,
      columns,
      values: new Float64Array(rows * columns),
    }),
    write: (table, values, firstRow = 0) => entries(table).set(values, firstRow * table.columns),
    read: async (table) => Float32Array.from(entries(table)),
    finish: () => pacer.pause(),
    // The garbage collector frees this backend's memory.
    release() {},
    dispose() {},
    sweep,
    ...denseKernels,
    ...temperedKernels,
    ...samplerKernels,
    ...sentenceKernels,
    ...mixtureKernels,
  };
}
