import { labelAgreement } from '../../analysis/index.ts';
import { largest, sum } from '../../core/arrays.ts';
import { agreementFigure } from '../../views/figures/agreement.ts';
import { describeAgreement } from '../../views/findings.ts';
import { type FindingFlags, openFinding } from '../findings.ts';
import type { Job } from '../job.ts';
import { formatTable } from '../terminal.ts';

const LABELS = 3;

export async function agreement(job: Job, path: string, flags: FindingFlags & { by: string }): Promise<void> {
  const { terminal, signal } = job;
  const { model, corpus, names, language, save } = await openFinding(job, path, flags);
  const result = await labelAgreement(model, corpus, flags.by, { signal });
  terminal.note(...result.notes);
  await save([agreementFigure(result, names, language)]);
  if (flags.json) return terminal.printJson({ names: model.names, ...result });
  const rows = result.table.map((row, k) => {
    const main = largest(row, LABELS).filter((l) => row[l] > 0);
    const labels = main.map((l) => `${result.labels[l]} ${row[l]}`).join(', ');
    return [String(k), String(sum(row)), `${names[k]} | ${labels || 'none'}`];
  });
  const table = formatTable([['Topic', 'Texts', 'Name | commonest labels, with their texts'], ...rows]);
  await terminal.print(`${describeAgreement(result)}\n\n${table}`);
}
