import type { Stability } from '../analysis/index.ts';
import type { ExportFile, Results } from '../formats/write/results.ts';

/** report.html: the workbench's views of a fit in one offline file. `stability` adds each topic's verdict. */
export function reportFile(
  results: Results,
  { stability }: { readonly stability?: Stability } = {},
): ExportFile {
  return {
    name: 'report.html',
    description: 'A page to read and share, with excerpts of your texts',
    mediaType: 'text/html',
    group: 'standard',
    async *chunks() {
      const { reportHtml } = await import('./report/html.ts');
      yield await reportHtml(results, stability);
    },
  };
}
