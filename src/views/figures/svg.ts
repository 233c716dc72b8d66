import { plot } from '@observablehq/plot';
import { sum } from '../../core/arrays.ts';
import { MUTED, SURFACE, TEXT } from './colours.ts';
import type { Figure, LegendEntry } from './figure.ts';
import { fitLabel, FONT_SIZE, textWidth, wrapText } from './labels.ts';
import { type Attributes, element, type SvgNode, toXml } from './xml.ts';

/** Seven inches, the width of a journal's page, at which the labels are 9 points. */
const WIDTH = 672;
const PADDING = 12;
const ROOM = WIDTH - 2 * PADDING;
const SWATCH = 11;
const LEGEND_ROW = 18;

/** What is inside an element of Plot's, without what only a page can use. */
function contentOf(parent: Element): (SvgNode | string)[] {
  return Array.from(parent.childNodes).flatMap<SvgNode | string>((node) => {
    if (node.nodeType === node.TEXT_NODE) return node.textContent!;
    const child = node as Element;
    if (child.localName === 'style' || child.getAttribute('aria-label') === 'tip') return [];
    const names = child.getAttributeNames().filter((name) => !/^(aria-|class$|style$)/.test(name));
    const attributes = Object.fromEntries(names.toSorted().map((name) => [name, child.getAttribute(name)!]));
    return element(child.localName, attributes, contentOf(child));
  });
}

/** The parts of a figure, which go one under another. */
interface Block {
  readonly height: number;
  readonly style?: Attributes;
  readonly content: SvgNode['children'];
}

function paragraph(text: string, size: number, style: Attributes): Block {
  const step = Math.round(1.35 * size);
  const lines = wrapText(text, style['font-weight'] ? 0.93 * ROOM : ROOM, size);
  return {
    height: lines.length * step,
    style: { 'font-size': size, ...style },
    content: lines.map((line, i) => element('text', { y: size + i * step }, [line])),
  };
}

/** One row if the entries fit into it, and otherwise columns of one width. */
function legendBlock(entries: readonly LegendEntry[]): Block {
  const labels = entries.map(({ label }) => fitLabel(label, ROOM - 2 * SWATCH));
  const widths = labels.map((label) => Math.ceil(textWidth(label)) + SWATCH + 15);
  const columns = Math.max(1, Math.floor(ROOM / Math.max(...widths)));
  const rows = sum(widths) <= ROOM ? 1 : Math.ceil(entries.length / columns);
  const content = entries.flatMap(({ colour }, i) => {
    const x = rows === 1 ? sum(widths.slice(0, i)) : Math.floor(i / rows) * Math.floor(ROOM / columns);
    const y = (i % rows) * LEGEND_ROW;
    return [
      element('rect', { x, y: y + 3, width: SWATCH, height: SWATCH, fill: colour }),
      element('text', { x: x + SWATCH + 5, y: y + 13 }, [labels[i]]),
    ];
  });
  return { height: rows * LEGEND_ROW, content };
}

function plotBlock(figure: Figure, document: Document): Block {
  const chart = plot({ width: ROOM, height: figure.height, ...figure.plot(ROOM), document });
  if (chart.localName !== 'svg') throw new Error("A figure's title and legend must not be Plot's own.");
  const height = Number(chart.getAttribute('height'));
  return { height, style: { 'text-anchor': 'middle' }, content: contentOf(chart) };
}

export interface Drawing {
  readonly root: SvgNode;
  /** In CSS pixels, of which an inch has 96. */
  readonly width: number;
  readonly height: number;
}

/** A figure as one SVG that needs no style sheet. `document` is the page's, or a stand-in for it. */
export function drawFigure(figure: Figure, document: Document): Drawing {
  const { title, legend, caption, language } = figure;
  const blocks = [
    paragraph(title, 15, { 'font-weight': 'bold' }),
    ...(legend?.length ? [legendBlock(legend)] : []),
    plotBlock(figure, document),
    ...(caption ? [paragraph(caption, 11, { fill: MUTED })] : []),
  ];
  let height = PADDING;
  const placed = blocks.map((block) => {
    const transform = `translate(${PADDING},${height})`;
    height += Math.ceil(block.height) + 8;
    return element('g', { transform, ...block.style }, block.content);
  });
  const size = { width: WIDTH, height };
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    ...size,
    viewBox: `0 0 ${WIDTH} ${height}`,
    'xml:lang': language,
    'font-family': 'Arial, Helvetica, Liberation Sans, sans-serif',
    'font-size': FONT_SIZE,
    fill: TEXT,
  };
  const parts = [element('title', {}, [title]), element('rect', { ...size, fill: SURFACE }), ...placed];
  return { root: element('svg', attributes, parts), ...size };
}

export function svgText({ root }: Drawing): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${toXml(root)}\n`;
}
