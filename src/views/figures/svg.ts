import { plot } from '@observablehq/plot';
import { MUTED, plainColour, SURFACE, TEXT } from './colours.ts';
import type { Figure, LegendEntry } from './figure.ts';
import { fitLabel, FONT_SIZE, textWidth, wrapText } from './labels.ts';

/** Seven inches, the width of a journal's page, at which the labels are 9 points. */
export const FILE_WIDTH = 672;
export const FONT_FAMILY = 'Arial, Helvetica, Liberation Sans, sans-serif';
const PADDING = 12;
const ROOM = FILE_WIDTH - 2 * PADDING;
const SWATCH = 11;
const LEGEND_ROW = 18;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML has no way to write control characters or half a surrogate pair. */
function escapeXml(text: string): string {
  return text.replaceAll(/[&<>"]/g, (mark) => ENTITIES[mark]).replaceAll(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
}

type Attributes = Readonly<Record<string, string | number | undefined>>;

function tag(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return '';
    const isColour = /^(fill|stroke|stop-color)$/.test(key);
    return ` ${key}="${escapeXml(isColour ? plainColour(String(value)) : String(value))}"`;
  });
  return `<${name}${written.join('')}>${content}</${name}>`;
}

/** A node of Plot's as XML, without what only a page can use. */
function toXml(node: Node): string {
  if (node.nodeType === node.TEXT_NODE) return escapeXml(node.textContent!);
  const element = node as Element;
  if (element.localName === 'style' || element.getAttribute('aria-label') === 'tip') return '';
  const names = element.getAttributeNames().filter((name) => !/^(aria-|class$|style$)/.test(name));
  const attributes = Object.fromEntries(names.toSorted().map((name) => [name, element.getAttribute(name)!]));
  return tag(element.localName, attributes, Array.from(element.childNodes, toXml).join(''));
}

interface Block {
  readonly height: number;
  readonly xml: string;
}

function paragraph(text: string, size: number, style: Attributes): Block {
  const step = Math.round(1.35 * size);
  const lines = wrapText(text, style['font-weight'] ? 0.93 * ROOM : ROOM, size);
  const written = lines.map((line, i) => tag('text', { y: size + i * step }, escapeXml(line)));
  return { height: lines.length * step, xml: tag('g', { 'font-size': size, ...style }, written.join('')) };
}

/** Entries run along a row, and on to the next. */
function legendBlock(entries: readonly LegendEntry[]): Block {
  let x = 0;
  let y = 0;
  const written = entries.map(({ label, colour }) => {
    const text = fitLabel(label, ROOM - 2 * SWATCH);
    const width = SWATCH + 5 + textWidth(text);
    if (x > 0 && x + width > ROOM) [x, y] = [0, y + LEGEND_ROW];
    const left = x;
    x = Math.ceil(x + width + 16);
    return (
      tag('rect', { x: left, y: y + 3, width: SWATCH, height: SWATCH, fill: colour }) +
      tag('text', { x: left + SWATCH + 5, y: y + 13 }, escapeXml(text))
    );
  });
  return { height: y + LEGEND_ROW, xml: written.join('') };
}

function plotBlock(figure: Figure, document: Document): Block {
  const chart = plot({ width: ROOM, height: figure.height, ...figure.plot(ROOM), document });
  if (chart.localName !== 'svg') throw new Error("A figure's title and legend must not be Plot's own.");
  return {
    height: Number(chart.getAttribute('height')),
    xml: tag('g', { 'text-anchor': 'middle' }, Array.from(chart.childNodes, toXml).join('')),
  };
}

export interface Drawing {
  readonly svg: string;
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
    return tag('g', { transform }, block.xml);
  });
  const size = { width: FILE_WIDTH, height };
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    ...size,
    viewBox: `0 0 ${FILE_WIDTH} ${height}`,
    'xml:lang': language,
    'font-family': FONT_FAMILY,
    'font-size': FONT_SIZE,
    fill: TEXT,
  };
  const parts = [tag('title', {}, escapeXml(title)), tag('rect', { ...size, fill: SURFACE }), ...placed];
  const svg = tag('svg', root, `\n${parts.join('\n')}\n`);
  return { svg: `<?xml version="1.0" encoding="UTF-8"?>\n${svg}\n`, ...size };
}
