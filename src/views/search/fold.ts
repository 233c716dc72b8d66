// A search compares texts without their letter case, accents and typography.

/** A part of a text, in UTF-16 units. */
export type Span = readonly [start: number, end: number];

const NOT_ASCII = /\P{ASCII}/u;
const APOSTROPHES = /[‘’‚‛ʼʻ′´]/g;
/** Accents, the optional vowel points of Hebrew and Arabic, Arabic's stretching stroke, and invisible characters. */
const IGNORED =
  /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640|\p{Default_Ignorable_Code_Point}/gu;
/** The letters and signs that Unicode does not decompose into plainer ones. */
const PLAINER: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  ي: 'ی',
  ى: 'ی',
  ك: 'ک',
  '“': '"',
  '”': '"',
  '„': '"',
  '‐': '-',
  '–': '-',
  '—': '-',
  '−': '-',
};
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAINER).join('')}]`, 'g');

/** Each character folds to the same length whatever its neighbours, which `unfold` relies on. */
export function foldText(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(APOSTROPHES, "'")
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(NOT_PLAIN, (character) => PLAINER[character]);
}

/** Where these parts of the folded text lie in the text itself. They must be in order, and not overlap. */
export function unfold(text: string, spans: readonly Span[]): Span[] {
  let position = 0;
  let folded = 0;
  /** Moves past every character that ends by `target`, and so past any accents that follow. */
  function advance(target: number): number {
    while (position < text.length) {
      const code = text.codePointAt(position)!;
      const length = code < 128 ? 1 : foldText(String.fromCodePoint(code)).length;
      if (folded + length > target) break;
      folded += length;
      position += code > 0xffff ? 2 : 1;
    }
    return position;
  }
  return spans.map(([start, end]) => [advance(start), advance(end)]);
}
