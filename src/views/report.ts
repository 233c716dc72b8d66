import type { Stability } from '../analysis/index.ts';
import type { ReportOptions } from '../formats/write/report-options.ts';
import type { ExportFile, Results } from '../formats/write/results.ts';
import type { ReportContents, ReportPlan } from './report/contents.ts';

/** What `reportFile` gives. */
export interface ReportFile extends ExportFile {
  /** What the page holds of the texts and their columns. */
  contents(): Promise<ReportContents>;
}

export const isReport = (file: object): file is ReportFile => 'contents' in file;

/**
 * report.html: the workbench's views of a fit in one offline file. `stability` adds each topic's verdict. By default it
 * holds excerpts, ids, and charts by the columns that do not look personal.
 *
 * @example
 * const report = reportFile({ model, corpus, source: { documents } }, { excerpts: false });
 * console.log((await report.contents()).columns);
 * let html = '';
 * for await (const chunk of report.chunks()) html += chunk;
 */
export function reportFile(
  given: Results,
  { stability, ...options }: ReportOptions & { readonly stability?: Stability } = {},
): ReportFile {
  const results = { ...given, report: { ...given?.report, ...options } };
  let planned: Promise<ReportPlan> | undefined;
  const plan = async () => (planned ??= (await import('./report/contents.ts')).planReport(results));
  return {
    name: 'report.html',
    description: 'A page to read and share',
    mediaType: 'text/html',
    group: 'standard',
    contents: async () => (await import('./report/contents.ts')).describeContents(await plan()),
    async *chunks() {
      const { reportHtml } = await import('./report/html.ts');
      yield await reportHtml(results, await plan(), stability);
    },
  };
}
