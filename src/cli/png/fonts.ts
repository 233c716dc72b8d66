import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { create, type Font as Face } from 'fontkitten';
import getSystemFonts from 'get-system-fonts';
import * as hb from 'harfbuzzjs';

/** The files of Arial, Helvetica and Liberation Sans, which an SVG names too. */
const USUAL = /^(arial|helvetica|liberationsans-regular)\./i;

/** Chinese, Japanese and Korean share characters, but draw them differently. Each has its files and faces. */
const EAST_ASIAN: Readonly<Record<string, RegExp | undefined>> = {
  zh: /cjk-?(sc|regular|vf)|sanssc|pingfang|hiragino ?sans ?gb|msyh|wqy/i,
  ja: /cjk-?(jp|regular|vf)|sansjp|ヒラギノ角|yugoth|meiryo/i,
  ko: /cjk-?(kr|regular|vf)|sanskr|applesdgothic|malgun/i,
};

/** The system's font files, the likeliest first. LastResort has a box for every character. */
async function fontFiles(local: RegExp): Promise<string[]> {
  const files = await getSystemFonts({ extensions: ['ttf', 'otf', 'ttc'] });
  const kinds = [USUAL, local, /^DejaVuSans\./, /sans.*regular/i, /sans/i, /./];
  const rank = (file: string) => kinds.findIndex((kind) => kind.test(basename(file).normalize()));
  return files
    .filter((file) => !/LastResort/i.test(file))
    .toSorted((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

/** Colour emoji are pictures, with no outline to draw. */
function canDraw(face: Face, character: string): boolean {
  const points = Array.from(character.replaceAll(/\p{DI}/gu, ''), (part) => part.codePointAt(0)!);
  if (!points.every((point) => face.hasGlyphForCodePoint(point))) return false;
  return (
    !/[^\s\p{DI}]/u.test(character) ||
    points.some((point) => face.glyphForCodePoint(point).path.commands.length > 0)
  );
}

function isRegular(face: Face): boolean {
  return (
    !face.italicAngle && ('wght' in face.variationAxes || Math.abs(face['OS/2'].usWeightClass - 400) <= 100)
  );
}

function openFont(bytes: Uint8Array, index: number): hb.Font {
  const font = new hb.Font(new hb.Face(new hb.Blob(bytes), index));
  font.setVariations([new hb.Variation('wght', 400)]);
  return font;
}

/** A font of the system for each of these characters that has one. Files are read only until all are found. */
export async function findFonts(characters: Iterable<string>, language = ''): Promise<Map<string, hb.Font>> {
  const local = EAST_ASIAN[language.slice(0, 2)] ?? EAST_ASIAN.zh!;
  const fonts = new Map<string, hb.Font>();
  // A bold or italic face serves until a regular one is found.
  const wanted = new Set(characters);
  for (const file of await fontFiles(local)) {
    if (wanted.size === 0) break;
    try {
      const bytes = await readFile(file);
      const opened = create(bytes);
      const faces = opened.isCollection ? opened.fonts : [opened];
      const index = Math.max(
        0,
        faces.findIndex((face) => local.test(face.postscriptName) && isRegular(face)),
      );
      const regular = isRegular(faces[index]);
      let font: hb.Font | undefined;
      for (const character of wanted) {
        if ((fonts.has(character) && !regular) || !canDraw(faces[index], character)) continue;
        fonts.set(character, (font ??= openFont(bytes, index)));
        if (regular) wanted.delete(character);
      }
    } catch {
      // A file that cannot be read gives no characters. Those left without a font are reported.
    }
  }
  return fonts;
}
