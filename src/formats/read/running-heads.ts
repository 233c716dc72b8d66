// A header or footer that runs through a PDF's pages would outweigh the words of its body.

export interface PageLine {
  text: string;
  /** How far down the page it stands, from 0 to 1. */
  readonly depth: number;
}

/** Running lines are among this many at the top or the bottom of a page, and within this share of its height. */
const OUTER_LINES = 3;
const MARGIN = 0.2;
/** A chapter's title runs through only some of the pages. */
const MIN_PAGES = 3;
/** Scans are not all cut alike. */
const SAME_DEPTH = 0.01;

function outerLines(page: readonly PageLine[]): PageLine[] {
  const lines = page.filter(({ text }) => /\S/.test(text));
  const depths = [...new Set(lines.map(({ depth }) => depth))].toSorted((a, b) => a - b);
  const top = Math.min(MARGIN, depths[OUTER_LINES - 1] ?? 1);
  const bottom = Math.max(1 - MARGIN, depths.at(-OUTER_LINES) ?? 0);
  return lines.filter(({ depth }) => depth <= top || depth >= bottom);
}

/** Empties all but the first of the lines that stand at one place on several pages, alike but for their numbers. */
export function dropRunningLines(pages: readonly (readonly PageLine[])[]): void {
  const alike = new Map<string, { line: PageLine; page: number }[][]>();
  pages.forEach((lines, page) => {
    for (const line of outerLines(lines)) {
      const wording = line.text.replaceAll(/[\p{N}\s]+/gu, '');
      const places = alike.get(wording) ?? [];
      alike.set(wording, places);
      const place = places.find(([first]) => Math.abs(first.line.depth - line.depth) < SAME_DEPTH);
      if (!place) places.push([{ line, page }]);
      else if (place.at(-1)!.page < page) place.push({ line, page });
    }
  });
  for (const place of [...alike.values()].flat())
    if (place.length >= Math.min(MIN_PAGES, pages.length))
      for (const { line } of place.slice(1)) line.text = '';
}
