import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, Tally } from './context.ts';
import type { Table } from './table.ts';
import { isBlank, linesOf } from './text.ts';
import type { Cell } from './types.ts';

function tableOfLines(
  source: Source,
  context: Context,
  columns: string[],
  rowOf: (text: string, line: number) => Cell[],
): Table {
  async function* rows() {
    const blank = new Tally();
    for await (const { lines, first } of linesOf(source, context)) {
      const batch: Cell[][] = [];
      lines.forEach((text, i) => (isBlank(text) ? blank.add(first + i) : batch.push(rowOf(text, first + i))));
      yield batch;
    }
    blank.report(context, source.name, (count) => `skipped ${counted(count, 'blank line')}`);
  }
  return { name: source.name, columns, rows };
}

/** One document a line, beside the number of its line. */
export function openLines(source: Source, context: Context): Table {
  return tableOfLines(source, context, ['line', 'text'], (text, line) => [line, text]);
}

/** `name label text`, by tabs where a line has two, else by white space and commas as MALLET does. */
export function openMallet(source: Source, context: Context): Table {
  return tableOfLines(source, context, ['id', 'label', 'text'], (text, line) => {
    const match = /^([^\t]*)\t([^\t]*)\t/.exec(text) ?? /^\s*(\S+)[\s,]+([^\s,]\S*)[\s,]*/.exec(text);
    if (match) return [match[1], match[2], text.slice(match[0].length)];
    throw badInput(
      at(source.name, line),
      say`a MALLET line is a name, a label and the text. For text alone, use ${option('format', 'lines')}.`,
    );
  });
}
