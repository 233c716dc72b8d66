import { indices } from '../../core/arrays.ts';
import { type Cell, INPUT_ROW } from '../read/types.ts';
import { rounded } from './chunks.ts';
import { besideColumns, BYTE_ORDER_MARK, CellChanges, csvLine, csvRow, type OwnCell } from './csv.ts';
import type { Pieces, Results, Source } from './results.ts';
import { type InputText, inputTexts, type Outcome, outcomes, topTopic } from './rows.ts';

type Cells = OwnCell[];

/** Some columns of a table: their names, and their cells in the row for an item. */
interface Columns<Item> {
  readonly names: string[];
  cells(item: Item): Cells;
}

/** The column in which the readers noted where each row of a subset stood, or -1. */
const positionColumn = ({ columns = [], where = [] }: Source) =>
  where.length > 0 ? columns.indexOf(INPUT_ROW) : -1;

/** A row's number from 1 in the whole input, given its number among the rows that were read. */
function rowNumber({ source }: Results, row: InputText, count: number): number {
  if (!source?.where?.length) return count;
  // Without a column of ids, a row's id is that number.
  return Number(source.idColumn === undefined ? row.id : row.cells?.[positionColumn(source)]) || count;
}

/** The user's own columns, led by `id` unless one of them is the id. */
export function ownColumns({ corpus, source }: Results, withText: boolean): Columns<InputText> {
  let names: string[];
  let cells: (row: InputText) => Cells;
  if (source?.columns) {
    const { columns, textColumns = [] } = source;
    const shown = indices(columns.length).filter(
      (c) => c !== positionColumn(source) && (withText || !textColumns.includes(columns[c])),
    );
    names = shown.map((c) => columns[c]);
    cells = (row) => shown.map((c) => row.cells?.[c]);
    if (source.idColumn !== undefined && names.includes(source.idColumn)) return { names, cells };
  } else {
    const keys = new Set<string>();
    for (const metadata of corpus.metadata ?? []) for (const key of Object.keys(metadata)) keys.add(key);
    const shown = [...keys];
    const text = source && withText;
    names = [...shown, ...besideColumns(shown, text ? ['text'] : [])];
    cells = ({ metadata = {}, text: value }) => [
      ...shown.map((key) => (Object.hasOwn(metadata, key) ? metadata[key] : null)),
      ...(text ? [value] : []),
    ];
  }
  return { names: [...besideColumns(names, ['id']), ...names], cells: (row) => [row.id, ...cells(row)] };
}

function outcomeColumns({ corpus, inference, source }: Results): Columns<Outcome> {
  const columns: Record<string, (outcome: Outcome) => Cell> = {
    status: (outcome) => outcome.status,
    // The header is written before a streamed input's files have been tried.
    ...(source?.columns?.includes('file') && { note: (outcome) => outcome.note ?? null }),
    ...(corpus.duplicates && { duplicate_of: (outcome) => outcome.duplicateOf }),
    tokens: (outcome) => rounded(outcome.tokens),
    ...(inference && { unknown_tokens: (outcome) => rounded(outcome.unknownTokens) }),
    top_topic: (outcome) => outcome.topTopic,
  };
  const readers = Object.values(columns);
  return { names: Object.keys(columns), cells: (outcome) => readers.map((read) => read(outcome)) };
}

/** Where a passage or a sentence lies in its input text, and its words. */
function spanColumns({ source }: Results, spans?: Uint32Array): Columns<[InputText, number]> {
  if (!spans) return { names: [], cells: () => [] };
  return {
    names: ['start', 'end', ...(source ? ['text'] : [])],
    cells([{ text }, i]) {
      const [start, end] = [spans[2 * i], spans[2 * i + 1]];
      return source ? [start, end, text?.slice(start, end)] : [start, end];
    },
  };
}

/** A table's columns: the user's, then ours, then the shares. */
export interface Heading {
  readonly names: readonly string[];
  readonly ownCount: number;
  /** Our columns before the shares, by the names that they have unless the user's do. */
  readonly ours: readonly string[];
}

/** A row's cells, and then its runs of shares. */
interface Line {
  readonly cells: Cells;
  readonly shares: readonly ArrayLike<number>[];
}

/** A table's columns, and the lines that each input text has in it. */
interface Layout {
  readonly heading: Heading;
  lines(row: InputText, number: number): Iterable<Line>;
}

function headingOf({ model }: Results, own: string[], ours: string[], last: string[] = []): Heading {
  const topics = indices(model.topics).map((k) => `topic_${k}`);
  const names = [...own, ...besideColumns(own, ['row', ...ours, topics, last])];
  return { names, ours: ['row', ...ours], ownCount: own.length };
}

/** One row for each input text. A text that was cut has the mean of its passages, weighted by their tokens. */
function byDocument(results: Results): Layout {
  const [own, ours, outcomeOf] = [ownColumns(results, true), outcomeColumns(results), outcomes(results)];
  const cut = results.corpus.passages;
  return {
    heading: headingOf(results, own.names, [...(cut ? ['passages'] : []), ...ours.names]),
    lines(row, number) {
      const outcome = outcomeOf(row.start, row.end, row);
      const cells = [
        ...own.cells(row),
        number,
        ...(cut ? [row.end - row.start] : []),
        ...ours.cells(outcome),
      ];
      return [{ cells, shares: [outcome.shares] }];
    },
  };
}

function byPassage(results: Results): Layout {
  const [own, ours, outcomeOf] = [ownColumns(results, false), outcomeColumns(results), outcomes(results)];
  const span = spanColumns(results, results.corpus.passages?.spans);
  return {
    heading: headingOf(results, own.names, ['passage', ...span.names, ...ours.names]),
    *lines(row, number) {
      const cells = own.cells(row);
      for (let d = row.start; d < row.end; d++) {
        const outcome = outcomeOf(d, d + 1, row);
        const place = [number, d - row.start + 1, ...span.cells([row, d])];
        yield { cells: [...cells, ...place, ...ours.cells(outcome)], shares: [outcome.shares] };
      }
    },
  };
}

/** RATM: one row for each sentence, with its topics and the attention it pays to earlier ones and the document. */
function bySentence(results: Results): Layout {
  const { topics, meanAttention } = results.model;
  const { sentenceTopic, attention } = results.inference ?? results.model;
  const { sentenceOffsets, documentOffsets, sentenceSpans } = results.corpus.sequence!;
  const slots = meanAttention!.length;
  const [own, span] = [ownColumns(results, false), spanColumns(results, sentenceSpans)];
  const outcomeOf = outcomes(results);
  const attentionNames = [
    ...indices(slots - 1).map((lag) => `attention_lag_${lag + 1}`),
    'attention_document',
  ];
  return {
    heading: headingOf(
      results,
      own.names,
      ['sentence', ...span.names, 'tokens', 'top_topic'],
      attentionNames,
    ),
    *lines(row, number) {
      const [cells, first] = [own.cells(row), documentOffsets[row.start]];
      const isAnswer = outcomeOf(row.start, row.end).topTopic !== null;
      for (let s = first; s < documentOffsets[row.end]; s++) {
        const shares = sentenceTopic!.subarray(s * topics, (s + 1) * topics);
        const tokens = sentenceOffsets[s + 1] - sentenceOffsets[s];
        const top = isAnswer && tokens > 0 ? topTopic(shares) : null;
        yield {
          cells: [...cells, number, s - first + 1, ...span.cells([row, s]), tokens, top],
          shares: [shares, attention!.subarray(s * slots, (s + 1) * slots)],
        };
      }
    },
  };
}

const LAYOUTS = { documents: byDocument, passages: byPassage, sentences: bySentence };
export type RowUnit = keyof typeof LAYOUTS;

/** A table of documents, passages or sentences: first its heading, and then its lines. */
export async function* tableOf(unit: RowUnit, pieces: Pieces): AsyncGenerator<Heading | Line> {
  let count = 0;
  let isStarted = false;
  for await (const piece of pieces) {
    const layout = LAYOUTS[unit](piece);
    if (!isStarted) yield layout.heading;
    isStarted = true;
    for await (const row of inputTexts(piece))
      for (const line of layout.lines(row, rowNumber(piece, row, ++count))) yield line;
  }
}

/** documents.csv, passages.csv or sentences.csv. `tell` gets a note if any of its cells is not as it was. */
export async function* rowsCsv(
  unit: RowUnit,
  pieces: Pieces,
  tell: (note: string) => void,
): AsyncGenerator<string> {
  const changes = new CellChanges();
  let heading: Heading | undefined;
  for await (const item of tableOf(unit, pieces)) {
    if ('cells' in item) yield csvLine(item.cells, item.shares, changes);
    else yield BYTE_ORDER_MARK + csvRow((heading = item).names);
  }
  if (!heading || changes.columns.size === 0) return;
  const { names, ownCount } = heading;
  tell(
    `${changes.describe(names)} Join by the column "${names[ownCount]}", or export Parquet, which has every value as it was.`,
  );
}
