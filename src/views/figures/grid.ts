// What the figures that are grids of shaded cells share.
import type { PlotOptions, ScaleOptions } from '@observablehq/plot';
import { labelMargin } from './labels.ts';

/** A row's height, in pixels. */
export const ROW = 20;
const WIDEST_COLUMN = 70;
const LONGEST_LABEL = 220;
/** The room that one upright label needs. */
const LABEL_STEP = 14;

/** An axis of upright labels under `columns`, which are positions in `labels`. `spare` is the part of `room` that they leave. */
export function axisBelow(columns: readonly number[], labels: readonly string[], room: number) {
  const { margin, tickFormat } = labelMargin(
    columns.map((c) => labels[c]),
    LONGEST_LABEL,
  );
  const step = Math.ceil((LABEL_STEP * columns.length) / Math.max(room, 1));
  const axis: ScaleOptions = {
    type: 'band',
    domain: columns,
    ticks: columns.filter((_, place) => place % step === 0),
    tickFormat: (c: number) => tickFormat(labels[c]),
    tickRotate: -90,
    tickSize: 0,
    label: null,
    padding: 0.06,
  };
  return { axis, margin, spare: Math.max(room - WIDEST_COLUMN * columns.length, 0) };
}

/** The plot's options for rows, whose labels `left` has measured, above the columns of `below`. */
export function gridOptions<Row>(
  rows: readonly Row[],
  left: { margin: number; tickFormat: (row: Row) => string },
  below: ReturnType<typeof axisBelow>,
): PlotOptions {
  return {
    marginLeft: left.margin,
    marginRight: below.spare,
    marginTop: 0,
    marginBottom: below.margin,
    x: below.axis,
    y: { type: 'band', domain: rows, label: null, tickSize: 0, tickFormat: left.tickFormat, padding: 0.06 },
    color: { type: 'identity' },
  };
}
