import { indices } from '../../core/arrays.ts';
import type { Cell } from '../read/types.ts';
import { rounded } from './chunks.ts';
import { besideColumns, BYTE_ORDER_MARK, csvRow, type OwnCell } from './csv.ts';
import type { Pieces, Results } from './results.ts';
import { type InputText, inputTexts, type Outcome, outcomes, topTopic } from './rows.ts';

type Cells = OwnCell[];

/** Some columns of a table: their names, and their cells in the row for an item. */
interface Columns<Item> {
  readonly names: string[];
  cells(item: Item): Cells;
}

/** The user's own columns, led by `id` unless one of them is the id. */
export function ownColumns({ corpus, source }: Results, withText: boolean): Columns<InputText> {
  let names: string[];
  let cells: (row: InputText) => Cells;
  if (source?.columns) {
    const { columns, textColumns = [] } = source;
    const shown = indices(columns.length).filter((c) => withText || !textColumns.includes(columns[c]));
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

function header({ model }: Results, own: string[], ours: string[], last: string[] = []): string {
  const topics = indices(model.topics).map((k) => `topic_${k}`);
  return BYTE_ORDER_MARK + csvRow([...own, ...besideColumns(own, [...ours, topics, last])]);
}

/** A table's first line, and the lines that each input text has in it. */
interface Layout {
  readonly header: string;
  lines(row: InputText): Iterable<string>;
}

/** One row for each input text. A text that was cut has the mean of its passages, weighted by their tokens. */
function byDocument(results: Results): Layout {
  const [own, ours, outcomeOf] = [ownColumns(results, true), outcomeColumns(results), outcomes(results)];
  const cut = results.corpus.passages;
  return {
    header: header(results, own.names, [...(cut ? ['passages'] : []), ...ours.names]),
    lines(row) {
      const outcome = outcomeOf(row.start, row.end, row);
      const cells = [...own.cells(row), ...(cut ? [row.end - row.start] : []), ...ours.cells(outcome)];
      return [csvRow(cells, outcome.shares)];
    },
  };
}

function byPassage(results: Results): Layout {
  const [own, ours, outcomeOf] = [ownColumns(results, false), outcomeColumns(results), outcomes(results)];
  const span = spanColumns(results, results.corpus.passages?.spans);
  return {
    header: header(results, own.names, ['passage', ...span.names, ...ours.names]),
    *lines(row) {
      const cells = own.cells(row);
      for (let d = row.start; d < row.end; d++) {
        const outcome = outcomeOf(d, d + 1, row);
        const place = [d - row.start + 1, ...span.cells([row, d])];
        yield csvRow([...cells, ...place, ...ours.cells(outcome)], outcome.shares);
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
    header: header(results, own.names, ['sentence', ...span.names, 'tokens', 'top_topic'], attentionNames),
    *lines(row) {
      const [cells, first] = [own.cells(row), documentOffsets[row.start]];
      const isAnswer = outcomeOf(row.start, row.end).topTopic !== null;
      for (let s = first; s < documentOffsets[row.end]; s++) {
        const shares = sentenceTopic!.subarray(s * topics, (s + 1) * topics);
        const tokens = sentenceOffsets[s + 1] - sentenceOffsets[s];
        yield csvRow(
          [
            ...cells,
            s - first + 1,
            ...span.cells([row, s]),
            tokens,
            isAnswer && tokens > 0 ? topTopic(shares) : null,
          ],
          shares,
          attention!.subarray(s * slots, (s + 1) * slots),
        );
      }
    },
  };
}

const LAYOUTS = { documents: byDocument, passages: byPassage, sentences: bySentence };
export type RowUnit = keyof typeof LAYOUTS;

/** documents.csv, passages.csv or sentences.csv. */
export async function* rowsCsv(unit: RowUnit, pieces: Pieces): AsyncGenerator<string> {
  let started = false;
  for await (const piece of pieces) {
    const layout = LAYOUTS[unit](piece);
    if (!started) yield layout.header;
    started = true;
    for await (const row of inputTexts(piece)) for (const line of layout.lines(row)) yield line;
  }
}
