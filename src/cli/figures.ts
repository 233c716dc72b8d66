import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { invalidOption } from '../core/checks.ts';
import { throwIfAborted } from '../core/errors.ts';
import { listed } from '../formats/read/context.ts';
import { distinct } from '../formats/read/names.ts';
import { type Figure, fileStem } from '../views/figures/figure.ts';
import { FIGURE_FORMATS, figureCsv } from '../views/figures/files.ts';
import { attempt, misuse } from './errors.ts';
import { statOf } from './input-files.ts';
import type { Job } from './job.ts';
import { checkDestination, writeWhole } from './output-files.ts';

/** Refuses, before any long work, a folder in which figures cannot be written. */
export function checkFigureFolder({ inputs }: Job, folder: string): void {
  if (folder === '' || folder === '-') throw invalidOption('--out', 'the name of a folder', folder);
  if (statOf(folder)?.isDirectory() === false)
    throw misuse(`--out must be a folder, but ${folder} is a file.`);
  if (inputs.nameOf(folder) !== undefined)
    throw misuse('--out must not be an input folder, where its tables would be read as input.');
  checkDestination(join(folder, 'figure.svg'), inputs);
}

/**
 * Writes each figure into a folder as NAME.svg, NAME.png and NAME.csv, and returns the paths. A PNG that would have
 * boxes for letters is not written, and a note says so.
 */
export async function writeFigures(
  { terminal, signal, inputs }: Job,
  folder: string,
  figures: readonly Figure[],
): Promise<string[]> {
  const stems = distinct(figures.map(({ name }) => fileStem(name)));
  for (const stem of stems)
    for (const format of FIGURE_FORMATS) checkDestination(join(folder, `${stem}.${format}`), inputs);
  const [{ drawFigure, svgText }, { rasteriser }, { parseHTML }] = await Promise.all([
    import('../views/figures/svg.ts'),
    import('./png/index.ts'),
    import('linkedom/worker'),
  ]);
  const { document } = parseHTML('<html></html>');
  const drawings = figures.map((figure) => drawFigure(figure, document));
  const rasterise = await rasteriser(drawings, figures.find(({ language }) => language)?.language);
  const paths: string[] = [];
  const unwritten: string[] = [];
  const missing = new Set<string>();
  for (const [f, figure] of figures.entries()) {
    // Lets Ctrl-C be heard.
    await new Promise(setImmediate);
    throwIfAborted(signal);
    const stem = stems[f];
    terminal.progress(`Drawing ${stem}`, f / figures.length);
    const raster = rasterise(drawings[f]);
    const files = { svg: svgText(drawings[f]), csv: figureCsv(figure), ...('png' in raster && raster) };
    for (const [format, content] of Object.entries(files)) {
      paths.push(join(folder, `${stem}.${format}`));
      await writeWhole(paths.at(-1)!, [content], signal);
    }
    if ('png' in raster) continue;
    // An earlier PNG would pass for a picture of the new table.
    const earlier = join(folder, `${stem}.png`);
    attempt('write', earlier, () => rmSync(earlier, { force: true }));
    unwritten.push(`${stem}.png`);
    for (const character of raster.missing) missing.add(character);
  }
  if (unwritten.length > 0) {
    terminal.note(
      `Did not write ${listed(unwritten, 3)}, since no font on this computer has ${listed([...missing])}. Install one that does, such as Noto Sans for that script, and run this again. The SVG files have all their text.`,
    );
  }
  return paths;
}
