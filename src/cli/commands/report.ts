import { REPORT_OPTIONS, type ReportOptions } from '../../formats/write/report-options.ts';
import { reportFile } from '../../views/report.ts';
import type { Job } from '../job.ts';
import { projectFile } from '../project-file.ts';
import { openFit, requireFolder } from '../stored-fit.ts';

/** Writes a folder's report again. Its options replace the earlier ones, so that what is not named is not shown. */
export async function report(job: Job, path: string, flags: { readonly json?: true }): Promise<void> {
  const { project, folder } = await openFit(job, requireFolder(path));
  project.setReportOptions(await job.options<ReportOptions>(REPORT_OPTIONS));
  const results = { ...project.results(), signal: job.signal };
  const file = reportFile(results, { stability: project.data.fit!.stability });
  const { columns } = await file.contents();
  const files = await folder!.revise([file, projectFile(project.data)]);
  if (flags.json) await job.terminal.printJson({ columns, files });
}
