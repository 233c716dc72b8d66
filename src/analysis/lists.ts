// Cells that hold several values, as JSON, Python and spreadsheets write them.

const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;
/** Longer items are prose. */
const LONGEST_ITEM = 80;
/** The values that are looked at to choose a separator. */
const SAMPLE = 5000;

const tidy = (items: readonly string[]) => [
  ...new Set(items.map((item) => item.trim().normalize()).filter(Boolean)),
];

const isBracketed = (value: string) => value.startsWith('[') && value.endsWith(']');

function readBracketed(value: string): string[] {
  try {
    const items = JSON.parse(value) as unknown[];
    return tidy(
      items.map((item) => (typeof item === 'string' ? item : (JSON.stringify(item ?? undefined) ?? ''))),
    );
  } catch {
    const quoted = Array.from(value.matchAll(QUOTED), (match) =>
      (match[1] ?? match[2]).replaceAll(/\\(.)/g, '$1'),
    );
    return tidy(quoted.length > 0 ? quoted : value.slice(1, -1).split(','));
  }
}

/**
 * In lists, the same items come in other company. A comma also occurs inside names, as in "Adams, John" and
 * "Paris, France", so there most items must also stand alone or change their place.
 */
function separates(separator: string, values: readonly string[]): boolean {
  const lists = values.map((value) => tidy(value.split(separator)));
  const items = lists.filter((list) => list.length > 1).flat();
  if (items.length === 0 || items.some((item) => item.length > LONGEST_ITEM)) return false;
  if (separator !== ',') return new Set(lists.flat()).size < lists.flat().length;
  if (values.some((value) => /^[-+$€£]?[\d.]+,[\d,.]+$/.test(value) && !/,.*,/.test(value))) return false;
  const [first, last] = [0, -1].map((end) => new Set(lists.map((list) => list.at(end))));
  return items.filter((item) => first.has(item) && last.has(item)).length > (2 / 3) * items.length;
}

/** The items of each of a column's distinct values; undefined if they are not lists. */
export function readLists(values: readonly string[]): string[][] | undefined {
  if (2 * values.filter(isBracketed).length > values.length)
    return values.map((value) => (isBracketed(value) ? readBracketed(value) : [value]));
  const sample = values.slice(0, SAMPLE);
  const separator = [';', '|', '；', '、', ','].find((each) => separates(each, sample));
  return separator ? values.map((value) => tidy(value.split(separator))) : undefined;
}
