import { modelSummary } from '../../formats/write/json.ts';
import type { Job } from '../job.ts';
import { saveNames } from '../save-names.ts';
import { openFit, requireFolder } from '../stored-fit.ts';
import { topicTable } from '../terminal.ts';
import { parseNames, readNames } from '../topic-names.ts';

const WORDS = 10;

export async function name(
  job: Job,
  path: string,
  given: string[],
  flags: { readonly from?: string; readonly json?: true },
): Promise<void> {
  const { terminal } = job;
  const { project, results, folder } = await openFit(job, requireFolder(path));
  const changes = new Map([
    ...(flags.from === undefined ? [] : await readNames(job, flags.from, results.model)),
    ...parseNames(given, results.model),
  ]);
  const names = project.data.fit!.names.map((earlier, k) => changes.get(k) ?? earlier);
  const files = changes.size > 0 ? await saveNames(job, folder!, project, names) : [];
  const { model } = project.results();
  if (flags.json) return terminal.printJson({ ...modelSummary(model, WORDS), files });
  await terminal.print(topicTable(model, WORDS));
  if (changes.size === 0)
    terminal.note(`Nothing was changed. Name a topic as in: webtopics name ${path} 0=Trade`);
}
