import { lineY } from '@observablehq/plot';
import { counted } from '../../core/units.ts';
import { ACCENT } from './colours.ts';
import type { Figure } from './figure.ts';

/** `history` is the objective of each pass. */
export function convergenceFigure(history: readonly number[]): Figure {
  return {
    name: 'convergence',
    title: `The fit’s objective over ${counted(history.length, 'pass', 'passes')}`,
    height: 150,
    plot: () => ({
      marginLeft: 50,
      marginTop: 26,
      marginBottom: 34,
      x: { label: 'Pass', domain: [1, Math.max(history.length, 10)], tickFormat: 'd', ticks: 5 },
      y: { label: 'Fit to the texts, per token', grid: true, ticks: 4, tickFormat: '.4~f' },
      marks: [lineY(history, { x: (_, pass) => pass + 1, y: history, stroke: ACCENT, strokeWidth: 2 })],
    }),
    table: () => ({
      columns: ['pass', 'objective'],
      rows: history.map((objective, pass) => [pass + 1, objective]),
    }),
  };
}
