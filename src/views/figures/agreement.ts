import { cell, text } from '@observablehq/plot';
import { indices, largest, sum } from '../../core/arrays.ts';
import { ACCENT, paler, SURFACE, TEXT } from './colours.ts';
import type { Figure, FigureTable } from './figure.ts';
import { axisBelow, gridOptions, ROW } from './grid.ts';
import { labelMargin } from './labels.ts';
import type { LabelAgreement } from '../../analysis/index.ts';

const MAX_LABELS = 25;
const MAX_TOPICS = 40;
/** A topic with less of its texts under the labels that are drawn is left out. */
const LEAST_SHOWN = 0.1;
/** A cell this wide has room for its count. */
const NUMBERED_WIDTH = 30;

/** The whole cross-table, with a row for each topic. */
export function crossTable({ labels, table }: LabelAgreement, names: readonly string[]): FigureTable {
  const own = ['topic', 'name'].map((name) => (labels.includes(name) ? `webtopics_${name}` : name));
  return { columns: [...own, ...labels], rows: table.map((row, k) => [k, names[k], ...row]) };
}

/** The cross-table's largest labels and topics, with each topic beside the others of its commonest label. */
export function agreementFigure(
  agreement: LabelAgreement,
  names: readonly string[],
  language?: string,
): Figure {
  const { column, labels, table, nmi } = agreement;
  const sizes = indices(labels.length).map((l) => sum(table.map((row) => row[l])));
  const columns = largest(sizes, MAX_LABELS).toSorted((a, b) => a - b);
  const inColumns = table.map((row) => columns.map((l) => row[l]));
  const rows = largest(inColumns.map(sum), MAX_TOPICS)
    .filter((k) => sum(inColumns[k]) > LEAST_SHOWN * sum(table[k]))
    .toSorted((a, b) => largest(inColumns[a], 1)[0] - largest(inColumns[b], 1)[0]);
  const cells = rows.flatMap((k) =>
    columns.map((l) => ({ k, l, texts: table[k][l], share: table[k][l] / sum(table[k]) })),
  );
  type Cell = (typeof cells)[number];
  const topicLabels = names.map((name, k) => `${k}  ${name}`);
  const isPartial = sum(cells.map(({ texts }) => texts)) < agreement.texts;
  const fill = (share: number) => paler(ACCENT, 0.04 + 0.96 * share);
  return {
    name: `agreement-with-${column}`,
    title: `Texts by their main topic and ${column} (NMI ${nmi.toFixed(2)})`,
    caption: `A darker cell holds more of its topic’s texts.${isPartial ? ` These are the largest ${columns.length} labels and their ${rows.length} main topics.` : ''}`,
    language,
    height: ROW * rows.length + axisBelow(columns, labels, 0).margin,
    plot(width) {
      const left = labelMargin(
        rows.map((k) => topicLabels[k]),
        width * 0.36,
      );
      const room = width - left.margin;
      const below = axisBelow(columns, labels, room);
      const numbered = room / columns.length < NUMBERED_WIDTH ? [] : cells.filter(({ texts }) => texts > 0);
      const at = { x: 'l', y: 'k' };
      const title = ({ k, l, texts }: Cell) => `${topicLabels[k]}\n${labels[l]}: ${texts}`;
      return {
        ...gridOptions(rows, { ...left, tickFormat: (k) => left.tickFormat(topicLabels[k]) }, below),
        marks: [
          cell(cells, { ...at, fill: ({ share }: Cell) => fill(share), title }),
          text(numbered, { ...at, text: 'texts', fill: ({ share }: Cell) => (share < 0.7 ? TEXT : SURFACE) }),
        ],
      };
    },
    table: () => crossTable(agreement, names),
  };
}
