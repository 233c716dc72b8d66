// Chooses the column with running prose.
import { largest, sum } from '../../core/arrays.ts';
import { option, say } from '../../core/messages.ts';
import { badInput, choices, type Context, listed, quoted } from './context.ts';
import { fold } from './names.ts';
import {
  countWords,
  findColumn,
  isEmpty,
  isTextName,
  lastPart,
  namedTextColumns,
  type Table,
} from './table.ts';
import type { Cell } from './types.ts';

/** Columns of people, places and sources, which are wordy without being prose. */
const LIST_NAME =
  /^(?:(?:cited |first |book |group )?(?:authors?|editors?|references?|citations?|bibliography)\b.*|(?:.* )?(?:affiliations?|address(?:es)?|keywords|key words|mesh terms|user.?agent)|funding.*|keywords plus|subjects|genres|categories)$/;
/** What a post's author says of themselves, which comes with every post. */
const PROFILE_NAME = /(?:^|[\W_])(?:user|author|profile|owner|channel)[\W_]?(?:description|bio)$/;
/** Web of Science's title and abstract, as its text and its Excel exports name them. */
const TITLE_AND_ABSTRACT = [
  ['TI', 'AB'],
  ['Article Title', 'Abstract'],
];
/** Of more values, some stand for the rest. */
const MEASURED_VALUES = 100;
const NAMES_ALONE = /^(?:\p{Lu}[\p{L}'’.-]*[ ,]*){2,4}$/u;

/** The share of a text's words that start with a capital or a digit, as those of names and references do. */
function shareOfNames(text: string): number {
  const starts = text.match(/(?<=^|[\s(])[\p{L}\d]/gu) ?? [];
  return starts.filter((start) => /[\p{Lu}\d]/u.test(start)).length / Math.max(1, starts.length);
}

/** A cell's words, of which those of a name, or of a list such as authors or references, count for little. */
function countProse(cell: Cell | undefined): number {
  const words = countWords(cell);
  if (words <= 1) return words;
  const start = (cell as string).slice(0, 600);
  const separators = start.match(/[,;|；、]/g)?.length ?? 0;
  if (separators >= 3 && separators > 0.28 * (words > 50 ? countWords(start) : words))
    return words / (shareOfNames(start) > 0.4 ? 30 : 2);
  return words <= 4 && start.length < 40 && NAMES_ALONE.test(start) ? words / 4 : words;
}

/** How much running text a column holds. A value counts once, since a stock answer or a label is no prose. */
export function proseIn(cells: readonly (Cell | undefined)[]): number {
  const values = [...new Set(cells)];
  const step = Math.ceil(values.length / MEASURED_VALUES);
  return step * sum(values.filter((_, v) => v % step === 0).map(countProse));
}

/** What a column's name makes its prose count for. Its cells tell an address that was given from one in a street. */
export function weightOfName(name: string, cells: readonly (Cell | undefined)[] = []): number {
  const own = lastPart(name);
  if (PROFILE_NAME.test(fold(name))) return 0.1;
  if (LIST_NAME.test(fold(own))) {
    const starts = cells
      .filter((cell) => !isEmpty(cell))
      .slice(0, 20)
      .map((cell) => String(cell).slice(0, 600));
    return starts.length > 0 && shareOfNames(starts.join(' ')) < 0.3 ? 0.5 : 0.02;
  }
  return isTextName(name, {}) || isTextName(own, {}) ? 3 : 1;
}

/** The named columns; else one called "text"; else the one with the most prose, where a usual name counts threefold. */
export function chooseTextColumns(table: Table, sample: Cell[][], context: Context): number[] {
  const { name: place, columns, labels = [], advice = '', prefix = '' } = table;
  const named = namedTextColumns(context.options);
  if (named.length > 0) return [...new Set(named.map((name) => findColumn(table, name, 'textColumn')))];
  if (columns.length === 1) return [0];
  const shown = (c: number) => quoted(columns[c]) + (labels[c] ? ` (${quoted(labels[c])})` : '');
  const usual = (context.options.usualColumns ?? []).map((name) => columns.map(fold).indexOf(fold(name)));
  if (usual.length > 0 && !usual.includes(-1)) {
    context.note(`${place}: the text is read from ${listed(usual.map(shown))}, as for the model.`);
    return usual;
  }
  const pair = TITLE_AND_ABSTRACT.find((names) => names.every((name) => columns.includes(name)));
  if (pair) {
    context.note(`${place}: the text is read from the title and the abstract, ${choices(pair)}.`);
    return pair.map((name) => columns.indexOf(name));
  }
  const prose = columns.map((_, c) => proseIn(sample.map((cells) => cells[c])));
  const weights = columns.map((name, c) =>
    weightOfName(
      name,
      sample.map((cells) => cells[c]),
    ),
  );
  const hasText = (c: number) => sample.some((cells) => countWords(cells[c]) > (weights[c] > 1 ? 0 : 1));
  const scores = columns.map((name, c) => {
    const isStock =
      weights[c] <= 1 &&
      prose[c] < 5 &&
      sample.length > 4 &&
      sample.every((cells) => cells[c] === sample[0][c]);
    if (prose[c] === 0 || !name.startsWith(prefix) || isStock || !hasText(c)) return 0;
    return fold(name) === 'text' ? Infinity : prose[c] * weights[c];
  });
  const [best] = largest(scores, 1);
  if (scores[best] === 0) {
    throw badInput(
      place,
      say`no column holds running text in the first rows. Set ${option('textColumn')} to one of ${choices(columns)}.${advice}`,
    );
  }
  const rivals = largest(prose, prose.length).filter(
    (c) => c !== best && scores[c] > 0 && prose[c] * Math.min(1, weights[c]) > prose[best] / 3,
  );
  const others =
    rivals.length > 0
      ? say` There is also text in ${listed(rivals.map(shown))}. To choose, set ${option('textColumn')}.`
      : '';
  context.note(say`${place}: the text is read from the column ${shown(best)}.${others}`);
  return [best];
}
