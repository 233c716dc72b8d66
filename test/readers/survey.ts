// A small survey, which the tests of tables lay out in many ways.
import { csvOf, read, workbookOf } from './support.ts';

export const ANSWERS = Array.from(
  { length: 12 },
  (_, i) => `The bus number ${i} was late again and nobody told us why.`,
);
export const WARDS = ['North', 'South', 'East'];
export const HEADER = ['Ward', 'What went wrong?', 'Age', 'Joined'];
export const ROWS = ANSWERS.map((text, i) => [WARDS[i % 3], text, `${20 + i}`, `2020-01-${10 + i}`]);
export const asCsv = (rows, options?) => read({ 'a.csv': csvOf(rows) }, options);
export const asXlsx = (rows, options?) => read({ 'a.xlsx': workbookOf({ One: { rows } }) }, options);
