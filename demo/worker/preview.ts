import { counted } from '../../src/core/units.ts';
import { largest, sum } from '../../src/core/arrays.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { createEncoder, describeSummary, type LocatedToken } from '../../src/text/index.ts';
import { excerpt, sliceText } from '../../src/views/display.ts';
import type { Source } from './sources.ts';

const ROWS = 5;
const COLUMNS = 12;
const CELL = 110;
const WORDS = 40;
const SAMPLES = 3;
const SAMPLE_LENGTH = 360;

/** What was read. */
export interface SourceView {
  readonly kind: 'texts' | 'counts';
  readonly texts: number;
  readonly notes: readonly string[];
  readonly columns: readonly string[];
  readonly textColumns: readonly string[];
  readonly idColumn?: string;
  /** The first rows of the first columns, under their names. */
  readonly table: readonly (readonly string[])[];
}

/** What the settings make of it. */
export interface Preview {
  readonly lines: readonly string[];
  readonly language?: string;
  readonly words: readonly (readonly [word: string, count: number])[];
  readonly samples: readonly { readonly text: string; readonly tokens: readonly LocatedToken[] }[];
}

export function viewSource(source: Source): SourceView {
  const notes = source.notes.slice(0, 30);
  if (source.kind === 'counts')
    return {
      kind: 'counts',
      texts: source.corpus.ids.length,
      notes,
      columns: [],
      textColumns: [],
      table: [],
    };
  const { documents, columns, textColumns, idColumn } = source;
  const shown = [...new Set([...textColumns, ...columns])]
    .slice(0, COLUMNS)
    .map((name) => columns.indexOf(name));
  const whole = textColumns.length === 0;
  const rows = documents
    .slice(0, ROWS)
    .map(({ cells, text }) =>
      [...shown.map((c) => String(cells[c] ?? '')), ...(whole ? [text] : [])].map((cell) =>
        excerpt(cell, CELL),
      ),
    );
  const table = [[...shown.map((c) => columns[c]), ...(whole ? ['text'] : [])], ...rows];
  return {
    kind: 'texts',
    texts: documents.length,
    notes,
    columns: columns.slice(0, 200),
    textColumns,
    idColumn,
    table,
  };
}

export async function previewCorpus(source: Source, corpus: Corpus): Promise<Preview> {
  const { vocabulary, summary } = corpus;
  const totals = new Float64Array(vocabulary.length);
  corpus.words.forEach((w, i) => (totals[w] += corpus.counts[i]));
  const rows = source.kind === 'texts' ? source.documents.filter(({ text }) => /\S/.test(text)) : [];
  const encoder = createEncoder(corpus);
  const samples: Preview['samples'][number][] = [];
  for (const { text } of rows.filter((_, i) => i % Math.ceil(rows.length / SAMPLES) === 0)) {
    const start = sliceText(text, 0, SAMPLE_LENGTH);
    // A word that is cut in two would be shown as rare.
    const shown = start.length < text.length ? `${start.replace(/\s\S{0,30}$/, '')}…` : start;
    samples.push({ text: shown, tokens: await encoder.locate(shown) });
  }
  return {
    lines: summary
      ? describeSummary(summary)
      : [
          `${counted(sum(totals), 'token')} of ${counted(vocabulary.length, 'distinct word')}. Counts are used as they are.`,
        ],
    language: corpus.text?.languages[0],
    words: largest(totals, WORDS).map((w) => [vocabulary[w], totals[w]]),
    samples,
  };
}
