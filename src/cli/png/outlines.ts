// resvg's own text layout draws boxes, or nothing, for a label that needs two fonts and has ligatures, as Arabic
// and Hindi do. So HarfBuzz shapes the text, and resvg gets only outlines.
import bidiFactory from 'bidi-js';
import * as hb from 'harfbuzzjs';
import { graphemes } from '../../views/figures/labels.ts';
import { type Attributes, element, type SvgNode, textOf } from '../../views/figures/xml.ts';

export interface Typesetting {
  readonly fonts: ReadonlyMap<string, hb.Font>;
  readonly language?: string;
}

/** Text of one font and one direction. */
interface Run {
  readonly font: hb.Font;
  readonly start: number;
  readonly level: number;
  text: string;
}

const bidi = bidiFactory();

/** A line's runs, from left to right. */
function runsOf(line: string, { fonts }: Typesetting): Run[] {
  const embedding = bidi.getEmbeddingLevels(line, 'ltr');
  const runs: Run[] = [];
  let start = 0;
  for (const text of graphemes(line)) {
    const run = { font: fonts.get(text)!, start, level: embedding.levels[start], text };
    const last = runs.at(-1);
    if (last?.font === run.font && last.level === run.level) last.text += text;
    else runs.push(run);
    start += text.length;
  }
  const order = bidi.getReorderedIndices(line, embedding);
  return runs.toSorted((a, b) => order.indexOf(a.start) - order.indexOf(b.start));
}

/** A line as the data of one path that starts at the origin, and its width. */
function shapeLine(line: string, size: number, setting: Typesetting) {
  let path = '';
  let width = 0;
  for (const { font, level, text } of runsOf(line, setting)) {
    const buffer = new hb.Buffer();
    buffer.addText(text);
    buffer.setDirection(level % 2 === 1 ? hb.Direction.RTL : hb.Direction.LTR);
    if (setting.language) buffer.setLanguage(setting.language);
    buffer.guessSegmentProperties();
    hb.shape(font, buffer);
    const scale = size / font.face.upem;
    for (const { codepoint, xAdvance = 0, xOffset = 0, yOffset = 0 } of buffer.getGlyphInfosAndPositions()) {
      const place = (value: number, i: number) =>
        (i % 2 === 0 ? width + scale * (xOffset + value) : -scale * (yOffset + value)).toFixed(3);
      for (const { type, values } of font.glyphToJson(codepoint)) path += type + values.map(place).join(' ');
      width += scale * xAdvance;
    }
  }
  return { path, width };
}

const ANCHORS: Readonly<Record<string, number | undefined>> = { middle: 0.5, end: 1 };
/** The outline that makes letters bold, in ems. */
const BOLD_STROKE = 0.035;

/** A `<text>` as paths. Plot writes each of several lines as a `<tspan>`. */
function outlineText(text: SvgNode, style: Attributes, setting: Typesetting): SvgNode {
  const size = parseFloat(String(style['font-size']));
  const length = (value: string | number = 0) =>
    parseFloat(String(value)) * (String(value).endsWith('em') ? size : 1);
  const isBold = style['font-weight'] === 'bold' || Number(style['font-weight']) >= 600;
  const spans = text.children
    .filter((child) => typeof child !== 'string')
    .filter(({ name }) => name === 'tspan');
  let y = 0;
  const lines = (spans.length > 0 ? spans : [text]).flatMap((line) => {
    const own = line.attributes;
    y = (own.y === undefined ? y : length(own.y)) + length(own.dy);
    const { path, width } = shapeLine(textOf(line), size, setting);
    const x = length(own.x) + length(own.dx) - width * (ANCHORS[style['text-anchor'] ?? ''] ?? 0);
    const placed = { d: path, transform: `translate(${x},${y})` };
    const bold = { stroke: style.fill, 'stroke-width': BOLD_STROKE * size, 'stroke-linejoin': 'round' };
    return [element('path', placed), ...(isBold ? [element('path', { ...placed, ...bold })] : [])];
  });
  return element('g', text.attributes, lines);
}

/** The same drawing without text. Every character of it must have a font. */
export function outlined(node: SvgNode, setting: Typesetting, inherited: Attributes = {}): SvgNode {
  const style = { ...inherited, ...node.attributes };
  if (node.name === 'text') return outlineText(node, style, setting);
  const children = node.children.map((child) =>
    typeof child === 'string' ? child : outlined(child, setting, style),
  );
  return { ...node, children };
}

/** The characters that a drawing shows. */
export function charactersOf(node: SvgNode | string): string[] {
  if (typeof node === 'string') return [];
  const own = node.name === 'text' || node.name === 'tspan' ? graphemes(textOf(node)) : [];
  return [...own, ...node.children.flatMap(charactersOf)];
}
