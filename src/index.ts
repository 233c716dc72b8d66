export { type ErrorCode, WebtopicsError } from './core/errors.ts';
export type * from './corpus/corpus.ts';
export type { SparseCounts } from './corpus/counts.ts';
export { corpusFromCounts, type CountsInput } from './corpus/from-counts.ts';
export type { Backend } from './engine/engine.ts';
export * from './models/index.ts';
export * from './text/index.ts';
