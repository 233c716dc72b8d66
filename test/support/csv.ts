import { parse } from 'csv-parse/sync';

/** Rows as objects, by a parser that shares no code with ours. */
export function csvRecords(text) {
  return parse(text, { bom: true, columns: true });
}

export function csvRows(text) {
  return parse(text, { bom: true });
}
