export { listExports } from './exports.ts';
export type { Chunks, ExportFile, ExportGroup, Results, Source, SourceRow } from './results.ts';
