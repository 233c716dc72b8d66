import type { PlotOptions } from '@observablehq/plot';
import type { Cell } from '../../formats/read/types.ts';

export interface LegendEntry {
  readonly label: string;
  readonly colour: string;
}

export interface FigureTable {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (Cell | undefined)[])[];
}

/**
 * A chart, defined once. A page draws it with `<FigureView>`, which offers its files, and the command writes the same
 * files with `writeFigures`. Colours are those of colours.ts: they follow a page's theme, and are light in a file.
 */
export interface Figure {
  /** What its files are called, before `fileStem` makes that safe. */
  readonly name: string;
  /** Heads the file. In a page it is the chart's accessible name. */
  readonly title: string;
  /** Under the chart in a file: what a reader needs who sees nothing else, such as what a band means. */
  readonly caption?: string;
  readonly legend?: readonly LegendEntry[];
  /** The language of the users' words in it, which chooses their font. */
  readonly language?: string;
  /** Of the plot alone, in pixels. */
  readonly height: number;
  /** Without Plot's own title, caption and legend, which are HTML. Tips are left out of files. */
  readonly plot: (width: number) => PlotOptions;
  /** The numbers that are drawn. */
  readonly table: () => FigureTable;
}

const MAX_STEM = 60;

/** A name that any file system takes. Letters of every script stay. */
export function fileStem(name: string): string {
  const safe = name.normalize().replaceAll(/[^\p{L}\p{M}\p{N}_]+/gu, '-');
  return Array.from(safe).slice(0, MAX_STEM).join('').replaceAll(/^-|-$/g, '') || 'figure';
}

/** Axis ticks for shares. */
export function percentTick(share: number): string {
  return `${Number((100 * share).toPrecision(3))}%`;
}
