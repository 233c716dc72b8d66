import { join } from 'node:path';
import type { LoadOptions } from '../../formats/model-file/index.ts';
import { adoptInput, LOAD_OPTIONS } from '../apply.ts';
import { statOf } from '../input-files.ts';
import type { Job } from '../job.ts';
import { checkDestination } from '../output-files.ts';
import { PROJECT_NAME } from '../output-names.ts';
import { projectFile } from '../project-file.ts';
import { openModelFolder, requireFolder } from '../stored-fit.ts';

export async function attach(
  job: Job,
  path: string,
  paths: string[],
  flags: { readonly json?: true },
): Promise<void> {
  const loading = await job.options<LoadOptions>(LOAD_OPTIONS);
  const folder = await openModelFolder(job, requireFolder(path), loading);
  await job.find(paths);
  const target = join(folder.path, PROJECT_NAME);
  checkDestination(target, job.inputs);
  const project = await adoptInput(job, folder.model, loading);
  const files = await folder.revise(
    [projectFile(project.data)],
    statOf(target)?.isFile() ? [PROJECT_NAME] : [],
  );
  if (flags.json) await job.terminal.printJson({ files });
}
