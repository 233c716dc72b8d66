import { type ExportFile, listExports, type Results } from '../../src/formats/index.ts';
import { reportFile } from '../../src/views/report.ts';
import type { Fit, Project } from '../project/project.ts';
import { blobOf, zip } from '../project/zip.ts';

export function resultsOf({ source }: Project, { model, corpus, names }: Fit): Results {
  return {
    model: names.some(Boolean) ? { ...model, names } : model,
    corpus,
    source: source.kind === 'texts' ? source : undefined,
  };
}

/** The files that the command writes, the report first. */
export function exportsOf(project: Project, fit: Fit): ExportFile[] {
  const results = resultsOf(project, fit);
  return [reportFile(results, { stability: fit.stability }), ...listExports(results)];
}

export function exportOne(file: ExportFile): Promise<Blob> {
  return blobOf(file.chunks(), file.mediaType);
}

export async function exportAll(files: readonly ExportFile[]): Promise<Blob> {
  const members = new Map<string, Blob>();
  for (const file of files) members.set(file.name, await exportOne(file));
  return zip(members);
}
