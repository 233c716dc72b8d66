import { BYTE_ORDER_MARK, csvRow } from '../../formats/write/csv.ts';
import type { Figure, FigureTable } from './figure.ts';

export const FIGURE_FORMATS = ['svg', 'png', 'csv'] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];

const DOTS_PER_INCH = 300;
/** A PNG's pixels for each of the SVG's. */
export const PRINT_SCALE = DOTS_PER_INCH / 96;

export function tableCsv({ columns, rows }: FigureTable): string {
  return BYTE_ORDER_MARK + [columns, ...rows].map((row) => csvRow(row)).join('');
}

export const figureCsv = (figure: Figure) => tableCsv(figure.table());

/** PNG's pHYs chunk for 300 dots an inch: its length, name, 11,811 dots a metre each way, the unit and its CRC. */
const RESOLUTION = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 46, 35, 0, 0, 46, 35, 1, 120, 165, 63, 118];
/** The signature and the IHDR chunk. */
const HEADER_BYTES = 33;

/** Records the resolution in a PNG, in place of any other, so that a word processor gives it the SVG's size. */
export function withResolution(png: Uint8Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(png.buffer, png.byteOffset, png.byteLength);
  const marked = new Uint8Array(png.length + RESOLUTION.length);
  marked.set([...png.subarray(0, HEADER_BYTES), ...RESOLUTION]);
  let length = HEADER_BYTES + RESOLUTION.length;
  for (let at = HEADER_BYTES; at < png.length;) {
    const chunk = png.subarray(at, (at += 12 + view.getUint32(at)));
    if (String.fromCharCode(...chunk.subarray(4, 8)) === 'pHYs') continue;
    marked.set(chunk, length);
    length += chunk.length;
  }
  return marked.subarray(0, length);
}
