import { join } from 'node:path';
import { type Figure, fileStem } from '../views/figures/figure.ts';
import { figureCsv } from '../views/figures/files.ts';
import type { Session } from './job.ts';
import { writeWhole } from './output-files.ts';

/** Writes each figure into a folder as NAME.svg, NAME.png and NAME.csv. Returns the paths. */
export async function writeFigures(
  { terminal, signal }: Session,
  folder: string,
  figures: readonly Figure[],
): Promise<string[]> {
  const [{ drawFigure }, { parseHTML }] = await Promise.all([
    import('../views/figures/svg.ts'),
    import('linkedom/worker'),
  ]);
  const { document } = parseHTML('<html></html>');
  const paths: string[] = [];
  for (const figure of figures) {
    const stem = fileStem(figure.name);
    terminal.progress(`Drawing ${stem}`);
    const files = { svg: drawFigure(figure, document).svg, csv: figureCsv(figure) };
    for (const [format, content] of Object.entries(files)) {
      paths.push(join(folder, `${stem}.${format}`));
      await writeWhole(paths.at(-1)!, [content], signal);
    }
  }
  return paths;
}
