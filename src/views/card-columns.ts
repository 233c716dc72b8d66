import type { ColumnSummary } from '../analysis/index.ts';
import type { CardColumns, DocumentCard } from './data.ts';

/** Names of a column of titles, the likeliest first. */
const TITLE_NAMES = [
  /^(?:title|headline|titre|titel|t[ií]tulo|titolo|tytuł|başlık|заголовок|название|标题|標題|题目|題目|タイトル|題名|제목|عنوان|العنوان)$/iu,
  /^(?:(?:article|document|doc|page|post|paper|story|book|review|news|web)[ _.-]?(?:title|headline)|ti)$/i,
  /^(?:subject|heading|betreff|objet|asunto|件名)$/iu,
];
/** Without a title, this many columns of groups tell the cards apart. */
const GROUPS = 2;

export function cardColumns(columns: readonly ColumnSummary[]): CardColumns {
  const names = columns.filter(({ values }) => values > 0).map(({ name }) => name);
  const namesOf = (wanted: ColumnSummary['kind']) =>
    columns.filter(({ kind }) => kind === wanted).map(({ name }) => name);
  const title = TITLE_NAMES.flatMap((pattern) => names.filter((name) => pattern.test(name.trim()))).at(0);
  return {
    title,
    date: namesOf('date').at(0),
    groups: title === undefined ? namesOf('group').slice(0, GROUPS) : [],
  };
}

/** A card's value in a column, if it holds one. */
export function cellOf({ metadata }: DocumentCard, column?: string): string | undefined {
  return metadata.find(([name]) => name === column)?.[1];
}
