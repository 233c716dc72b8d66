/* The command has no fonts to measure, so text is laid out by an estimate that errs on the wide side. */

/** The size of a chart's text, in pixels. */
export const FONT_SIZE = 12;

/** Widths in ems, for the first pattern that a character matches. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/[ fijlrtI.,:;!'’|()[\]/-]/, 0.32],
  [/[mwMW%@…—жшщюы\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60\u{10000}-\u{10ffff}]/u, 1],
  [/\p{Lu}/u, 0.74],
  [/[ -\u024f]/, 0.57],
];
const OTHER_WIDTH = 0.66;

export function textWidth(text: string, size = FONT_SIZE): number {
  let ems = 0;
  for (const character of text) ems += WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? OTHER_WIDTH;
  return ems * size;
}

const oneLine = (text: string) => text.replaceAll(/\s+/g, ' ').trim();

function segments(text: string, granularity: 'grapheme' | 'word'): string[] {
  return Array.from(new Intl.Segmenter('en', { granularity }).segment(text), ({ segment }) => segment);
}

/** What a reader takes for single characters. */
export const graphemes = (text: string) => segments(text, 'grapheme');

/** A label on one line, cut with an ellipsis if it is wider than `room` pixels. */
export function fitLabel(label: string, room: number, size = FONT_SIZE): string {
  const whole = oneLine(label);
  if (textWidth(whole, size) <= room) return whole;
  let kept = '';
  for (const character of graphemes(whole.slice(0, 1000))) {
    if (textWidth(`${kept}${character}…`, size) > room) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** The margin that an axis needs for these labels, up to `most` pixels, and a `tickFormat` that fits them into it. */
export function labelMargin(labels: readonly string[], most: number) {
  const gap = 14;
  const room = Math.min(Math.ceil(Math.max(0, ...labels.map((label) => textWidth(label)))), most - gap);
  return { margin: room + gap, tickFormat: (label: string) => fitLabel(label, room) };
}

/** Breaks text into lines between words, in languages without spaces too. */
export function wrapText(text: string, room: number, size = FONT_SIZE): string[] {
  const words: string[] = [];
  for (const segment of segments(oneLine(text), 'word')) {
    const joins = /^[\s\p{Pe}\p{Pf}\p{Po}]/u.test(segment) || /[\p{Ps}\p{Pi}]$/u.test(words.at(-1) ?? '');
    words.push((joins ? (words.pop() ?? '') : '') + segment);
  }
  const lines: string[] = [];
  for (const word of words) {
    const fits = lines.length > 0 && textWidth((lines.at(-1) + word).trimEnd(), size) <= room;
    lines.push((fits ? lines.pop() : '') + word);
  }
  return lines.map((line) => fitLabel(line, room, size));
}
