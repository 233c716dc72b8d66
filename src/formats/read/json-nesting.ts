// Finds the list that holds the documents, however deep it lies.
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { badInput, choices, type Context, quoted } from './context.ts';
import { type Fields, rowsOfRecord } from './json-shapes.ts';
import { fold } from './names.ts';
import { eachField, isRecord, isTextName, lastPart, namedTextColumns } from './table.ts';
import { proseIn, weightOfName } from './text-column.ts';

/** The records by which a list is judged. */
export const JUDGED_RECORDS = 300;
/** What services call their list of results. */
const RESULTS = /^(?:data|items|results?|records|rows|hits|value|docs|documents|children)$/i;
/** Lists of strings that make up one text. */
const PIECES = /^(?:text|content|body|paragraphs|sentences|lines|tokens)$/i;
const OUTERMOST = '.';

/** Records at one depth, with the most prose that any field of theirs has. */
interface Level {
  /** The dotted name of each list on the way to them. */
  readonly steps: readonly string[];
  readonly field: string;
  readonly prose: number;
  /** Whether they have the column that the user named. */
  readonly isNamed: boolean;
}

export const isListOfRecords = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.some(isRecord);

export const isResultsName = (path: string): boolean => RESULTS.test(lastPart(path));

const pathOf = ({ steps }: Pick<Level, 'steps'>) => steps.join('.');
const givenPath = ({ options }: Context) =>
  options.jsonPath?.trim() === OUTERMOST ? '' : options.jsonPath?.replaceAll(/\[\*?\]|^\s*\$?\.|\s+$/g, '');

/** The items' own level, and then that of every list of records within them. */
function levelsOf(items: readonly unknown[], context: Context, steps: readonly string[] = []): Level[] {
  const texts = new Map<string, string[]>();
  const lists = new Map<string, unknown[]>();
  const add = <T>(map: Map<string, T[]>, name: string, values: readonly T[]) =>
    map
      .set(name, map.get(name) ?? [])
      .get(name)!
      .push(...values.slice(0, JUDGED_RECORDS));
  for (const item of items) {
    eachField(isRecord(item) ? item : { text: item }, (name, value) => {
      if (isListOfRecords(value)) add(lists, name, value);
      else
        add(
          texts,
          name,
          [value].flat().filter((text) => typeof text === 'string'),
        );
    });
  }
  const wanted = [...namedTextColumns(context.options), ...(context.options.usualColumns ?? [])].map(fold);
  const isWanted = (name: string) =>
    wanted.some((each) => [name, lastPart(name)].map(fold).includes(each) || each.endsWith(`.${fold(name)}`));
  const own = { steps, field: '', prose: 0, isNamed: [...texts.keys()].some(isWanted) };
  // Prose is measured only where there is a choice.
  if (steps.length > 0 || lists.size > 0) {
    for (const [field, values] of texts) {
      // Single words, such as ids, count for nothing.
      const prose = proseIn(values.filter((text) => /\s|[^\p{ASCII}]/u.test(text))) * weightOfName(field);
      if (prose > own.prose) Object.assign(own, { field, prose });
    }
  }
  return [own, ...[...lists].flatMap(([name, list]) => levelsOf(list, context, [...steps, name]))];
}

const byProse = (a: Level, b: Level) => Number(b.isNamed) - Number(a.isNamed) || b.prose - a.prose;

function unknownPath(place: string, paths: readonly string[], context: Context): WebtopicsError {
  return new WebtopicsError(
    'invalid-option',
    say`${place}: there is no list ${quoted(context.options.jsonPath!)}. Set ${option('jsonPath')} to one of ${choices([...paths.filter(Boolean), OUTERMOST])}.`,
  );
}

/** Refuses to choose between two lists side by side that have about as much text. */
function checkRival(place: string, best: Level, levels: readonly Level[], prefix = ''): void {
  const isResults = ({ steps }: Level) => steps.some(isResultsName);
  const rival = levels.find(
    (level) =>
      level.steps.length > 0 &&
      !best.steps.every((step, i) => i >= level.steps.length || step === level.steps[i]) &&
      level.isNamed === best.isNamed &&
      level.prose > best.prose / 2 &&
      (isResults(level) || !isResults(best)),
  );
  if (!rival) return;
  const paths = [best, rival].map((level) => prefix + pathOf(level));
  throw badInput(
    place,
    say`there is text in two lists, ${choices(paths)}. Choose one with ${option('jsonPath')}.`,
  );
}

/** The lists and tables among a record's fields and those of its inner records. */
function listsIn(record: Fields, place: string, context: Context, prefix = ''): [string, unknown[]][] {
  return Object.entries(record).flatMap(([key, value]): [string, unknown[]][] => {
    if (Array.isArray(value)) return [[prefix + key, value]];
    if (!isRecord(value)) return [];
    const rows = rowsOfRecord(value, false, place, context);
    return rows ? [[prefix + key, rows]] : listsIn(value, place, context, `${prefix}${key}.`);
  });
}

/** The rows inside a file that is a single record, and their path; nothing if that record is itself a document. */
export function unwrap(
  record: Fields,
  place: string,
  context: Context,
): { path: string; rows: unknown[] } | undefined {
  const given = givenPath(context);
  if (given === '') return undefined;
  const whole =
    given !== undefined && given.split('.')[0] in record
      ? undefined
      : rowsOfRecord(record, true, place, context);
  if (whole) return { path: '', rows: whole };
  const lists = listsIn(record, place, context);
  const take = ([path, rows]: [string, unknown[]]) => {
    if (rows.length > 0)
      context.note(
        `${place}: read the ${counted(rows.length, 'item')} of ${quoted(path)}, and nothing around them.`,
      );
    return { path, rows };
  };
  if (given !== undefined) {
    const list = lists.find(([path]) => `${given}.`.startsWith(`${path}.`));
    if (list) return take(list);
    // A page without results may lack the list.
    if (lists.length === 0) return undefined;
    throw unknownPath(
      place,
      lists.map(([path]) => path),
      context,
    );
  }
  const text = Object.entries(record).find(
    ([key, value]) => typeof value === 'string' && isTextName(key, context.options),
  )?.[1] as string | undefined;
  const candidates = lists.filter(
    ([path, rows]) =>
      rows.length > 0 && (isListOfRecords(rows) || (text === undefined && !PIECES.test(path))),
  );
  if (candidates.length === 0) {
    const empty = lists.find(([path, rows]) => rows.length === 0 && isResultsName(path));
    return empty && text === undefined ? take(empty) : undefined;
  }
  const levels = candidates.flatMap(([path, rows]) =>
    levelsOf(rows.slice(0, JUDGED_RECORDS), context, [path]).map((level) => {
      // A service's results come before what it sends along with them, such as their authors.
      const weight = (isResultsName(path) ? 5 : 1) * Math.max(1, rows.length / JUDGED_RECORDS);
      return { ...level, prose: level.prose * weight };
    }),
  );
  const [best] = levels.toSorted(byProse);
  const lengthOf = (value: unknown) => JSON.stringify(value).length;
  const list =
    best.prose > 0 || best.isNamed
      ? candidates.find(([path]) => path === best.steps[0])!
      : candidates.toSorted((a, b) => b[1].length - a[1].length)[0];
  // A description beside a list of records is shorter than they are; a post beside its tags is longer.
  if (text !== undefined && text.length >= lengthOf(list[1]) / 2) return undefined;
  const around = Object.entries(record).filter(([, value]) => typeof value === 'string');
  const ownProse = Math.max(
    0,
    ...around.map(([key, value]) => proseIn([value as string]) * weightOfName(key)),
  );
  const isResults = isListOfRecords(list[1]) && text === undefined && best.prose > ownProse;
  if (!isResults && lengthOf(list[1]) < lengthOf(record) / 2) return undefined;
  if (best.prose > 0) checkRival(place, best, levels);
  return take(list);
}

/** The lists to go down from these records, which lie at `path`, to reach the documents. */
export function chooseSteps(
  sample: readonly unknown[],
  path: string,
  place: string,
  context: Context,
): readonly string[] {
  const prefix = path && `${path}.`;
  const levels = levelsOf(sample, context);
  const [own] = levels;
  const given = givenPath(context);
  if (given !== undefined) {
    const level = levels.find((each) => (each === own ? path : prefix + pathOf(each)) === given);
    if (level || (levels.length === 1 && sample.length <= 1)) return (level ?? own).steps;
    throw unknownPath(place, [path, ...levels.slice(1).map((each) => prefix + pathOf(each))], context);
  }
  let best = own;
  // A text keeps its row, even if its replies have more words.
  const isText = ({ field, prose }: Level) => prose > 0 && weightOfName(field) > 1;
  const isAbove = (upper: Level, lower: Level) => upper.steps.every((step, i) => step === lower.steps[i]);
  if (!own.isNamed) {
    const open = levels.filter(
      (level) =>
        level.isNamed ||
        !levels.some(
          (upper) =>
            upper !== level &&
            isAbove(upper, level) &&
            isText(upper) &&
            !(lastPart(upper.field) === 'description' && isText(level)),
        ),
    );
    const [most] = open.toSorted(byProse);
    if (most.isNamed || most.prose > 5 * own.prose) best = most;
    if (best !== own) checkRival(place, best, open, prefix);
  }
  const deeper = levels.find(
    (level) => level !== best && isAbove(best, level) && level.prose > best.prose / 2,
  );
  if (deeper) {
    context.note(
      say`${place}: there is also text in the list ${quoted(prefix + pathOf(deeper))}. To make each of its items a document, use ${option('jsonPath', prefix + pathOf(deeper))}.`,
    );
  }
  return best.steps;
}
