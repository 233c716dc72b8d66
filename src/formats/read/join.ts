// Joins a table of metadata to the texts by the values of columns. join-files.ts joins one by the names of files.
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { badInput, choices, type Context, listed, quoted } from './context.ts';
import { fold } from './names.ts';
import { allRows, findColumn, isEmpty, keyOf, type Table, withColumns } from './table.ts';
import type { Cell } from './types.ts';
import { exclusionBy } from './where.ts';

/** A column's position among the texts' and in the sheet. */
type Pair = readonly [own: number, theirs: number];

const EXAMPLES = 5;

/** The columns of `joinOn`, or else those that both tables have. `texts` are the positions of the text columns. */
function keyColumns(table: Table, texts: readonly number[], sheet: Table, context: Context): Pair[] {
  const items = [context.options.joinOn ?? []].flat().flatMap((list) => list.split(/[,，、]/));
  const named = items
    .filter((item) => !isEmpty(item))
    .map((item): Pair => {
      const [own, theirs = own] = item.split('=');
      return [findColumn(table, own, 'joinOn'), findColumn(sheet, theirs, 'joinOn')];
    });
  if (named.length > 0) return named;
  const shared = table.columns
    .map((name, c): Pair => [c, sheet.columns.map(fold).indexOf(fold(name))])
    .filter(([own, theirs]) => theirs >= 0 && !texts.includes(own));
  if (shared.length > 0) return shared;
  throw new WebtopicsError(
    'invalid-option',
    say`${sheet.name}: it has no column in common with the texts. It has ${choices(sheet.columns) || 'none'}, and they have ${choices(table.columns)}. Pair them in ${option('joinOn')}, as in ${table.columns[0]}=${sheet.columns[0]}.`,
  );
}

/** Every text stays, once. One without a row gets empty cells, and one that two different rows fit is refused, unless `where` leaves it out. */
export async function joinByColumns(
  table: Table,
  texts: readonly number[],
  sheet: Table,
  context: Context,
): Promise<Table> {
  if (sheet.columns.length === 0)
    throw badInput(sheet.name, 'it is empty. Check that this is the right file.');
  const pairs = keyColumns(table, texts, sheet, context);
  const [own, theirs] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const added = [...sheet.columns.keys()].filter((c) => !theirs.includes(c));
  const keyAt = (cells: readonly Cell[], positions: number[]) =>
    positions.some((c) => isEmpty(cells[c]))
      ? undefined
      : JSON.stringify(positions.map((c) => keyOf(cells[c])));
  const shown = (cells: readonly Cell[], positions: number[]) =>
    quoted(positions.map((c) => cells[c] ?? '').join(' / '));
  const by = own.map((c) => quoted(table.columns[c])).join(' and ');

  const all = await allRows(sheet);
  const rows = new Map<string | undefined, Cell[]>();
  const conflicts = new Set<string | undefined>();
  function index(key: string | undefined, cells: Cell[]): void {
    const earlier = rows.get(key);
    if (earlier && added.some((c) => earlier[c] !== cells[c])) conflicts.add(key);
    if (key !== undefined) rows.set(key, cells);
  }
  for (const cells of all) index(keyAt(cells, theirs), cells);
  /** Keys such as aB3 and Ab3, or 1.1 and 1.10, are told apart as they are written. */
  function closestKey(cells: readonly Cell[], positions: number[]): string | undefined {
    const key = keyAt(cells, positions);
    return conflicts.has(key) ? `=${JSON.stringify(positions.map((c) => String(cells[c]).trim()))}` : key;
  }
  for (const cells of all) if (conflicts.has(keyAt(cells, theirs))) index(closestKey(cells, theirs), cells);

  const isExcluded = await exclusionBy(table, context);

  function startPass() {
    const used = new Set<string | undefined>();
    const examples = new Set<string>();
    let joined = 0;
    let missed = 0;
    function cellsFor(cells: readonly Cell[]): Cell[] | undefined {
      const key = closestKey(cells, own);
      const row = rows.get(key);
      const isConflict = conflicts.has(key) || (!row && conflicts.has(keyAt(cells, own)));
      if (isConflict && !isExcluded(cells))
        throw badInput(
          sheet.name,
          say`several rows have ${shown(cells, own)} for ${by}, and they differ. Keep one, or add a column that tells them apart to ${option('joinOn')}.`,
        );
      if (!row) {
        missed++;
        if (examples.size < EXAMPLES) examples.add(shown(cells, own));
        return undefined;
      }
      joined++;
      used.add(key);
      return added.map((c) => row[c]);
    }
    function finish(): void {
      const unused = all.filter((cells) => !used.has(closestKey(cells, theirs)));
      const spare = listed(unused.slice(0, EXAMPLES).map((cells) => shown(cells, theirs)));
      if (joined === 0)
        throw badInput(
          sheet.name,
          say`no row matches a text by ${by}. The texts have ${listed([...examples])}, and it has ${spare || 'no rows'}. Choose the columns with ${option('joinOn')}.`,
        );
      context.note(
        `${sheet.name}: joined to ${joined.toLocaleString('en')} of ${counted(joined + missed, 'text')} by ${by}.`,
      );
      if (missed > 0)
        context.note(
          `${sheet.name}: there is no row for ${counted(missed, 'text')}, such as ${listed([...examples])}. Its columns are empty for them.`,
        );
      if (unused.length > 0)
        context.note(
          `${sheet.name}: there is no text for ${counted(unused.length, 'row')}, such as ${spare}.`,
        );
    }
    return { cellsFor, finish };
  }
  const result = withColumns(
    table,
    added.map((c) => sheet.columns[c]),
    startPass,
  );
  for (const [i, name] of result.columns.slice(table.columns.length).entries())
    if (name !== sheet.columns[added[i]])
      context.note(
        `${sheet.name}: its column ${quoted(sheet.columns[added[i]])} is called ${quoted(name)}, since the texts have one too.`,
      );
  return result;
}
