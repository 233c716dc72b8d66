// What the commands `effects`, `words`, `correlations` and `agreement` share: a stored fit, and files in --out.
import { join } from 'node:path';
import { indices } from '../core/arrays.ts';
import { listed } from '../formats/read/context.ts';
import { type Figure, type FigureTable, fileStem } from '../views/figures/figure.ts';
import { tableCsv } from '../views/figures/files.ts';
import { checkFigureFolder, writeFigures } from './figures.ts';
import { statOf } from './input-files.ts';
import type { Job } from './job.ts';
import { writeWhole } from './output-files.ts';
import { describeSample, openFit } from './stored-fit.ts';

export interface FindingFlags {
  readonly out?: string;
  readonly json?: true;
}

/** For a column of sources that the command chose by itself. */
export function noteOnSource(column?: string): string[] {
  return column
    ? [
        `"${column}" seems to name the speakers or sources. Give another with --cluster, or none with --no-cluster.`,
      ]
    : [];
}

export async function openFinding(job: Job, path: string, { out }: FindingFlags) {
  if (out !== undefined) checkFigureFolder(job, out);
  const stored = await openFit(job, path);
  const { model, corpus } = stored.results;
  job.terminal.note(...describeSample(stored));
  const firstWords = (k: number) => model.topWords(k, { count: 3 }).map(({ word }) => word);

  /** Writes figures, and tables and texts by their names, if there is an --out. */
  async function save(
    figures: readonly Figure[],
    tables: Record<string, FigureTable> = {},
    texts: Record<string, string> = {},
  ): Promise<void> {
    if (out === undefined) return;
    const written: string[] = [];
    for (const [name, table] of Object.entries(tables)) {
      written.push(join(out, `${fileStem(name)}.csv`));
      await writeWhole(written.at(-1)!, [tableCsv(table)], job.signal);
    }
    for (const [name, text] of Object.entries(texts)) {
      written.push(join(out, `${fileStem(name)}.txt`));
      await writeWhole(written.at(-1)!, [text], job.signal);
    }
    written.push(...(await writeFigures(job, out, figures)));
    const more = written.length > 4 ? ` and ${written.length - 4} more files` : '';
    job.terminal.note(`Wrote ${written.slice(0, 4).join(', ')}${more}.`);
  }

  /** For figures that this run has nothing to draw in. An earlier run's would pass for its own. */
  function warnOfEarlier(figures: readonly string[]): void {
    const paths = out === undefined ? [] : figures.map((name) => join(out, `${fileStem(name)}.svg`));
    const earlier = paths.filter((each) => statOf(each));
    if (earlier.length > 0)
      job.terminal.note(
        `Left from an earlier run, and not borne out by this one: ${listed(earlier, 3)}, with any PNG and CSV of that name.`,
      );
  }
  const names = indices(model.topics).map((k) => model.names?.[k] || firstWords(k).join(', '));
  return { stored, model, corpus, names, language: corpus.text?.languages[0], save, warnOfEarlier };
}
