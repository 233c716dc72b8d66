export { listExports } from './exports.ts';
export type {
  Chunks,
  ExportFile,
  ExportGroup,
  Results,
  Source,
  SourceRow,
  StreamedResults,
} from './results.ts';
