// What only a workbook has: merged cells, number formats, bold type and several sheets.
import { describe, expect, test } from 'vitest';
import { failure, read, workbookOf, xlsxOf } from './support.ts';
import { ANSWERS, HEADER, ROWS, WARDS } from './survey.ts';

describe('a workbook', () => {
  test('fills its merged cells, but takes no title or heading for a row', async () => {
    const rows = [
      ['Stories of the year'],
      ['desk', 'story', '', 'page'],
      ...ANSWERS.slice(0, 6).map((text, i) => [i % 3 ? '' : WARDS[i / 3], text, '', `${i}`]),
    ];
    const merged = ['A1:D1', 'A3:A5', 'A6:A8', ...[2, 3, 4, 5, 6, 7, 8].map((r) => `B${r}:C${r}`)];
    const input = await read({ 'a.xlsx': workbookOf({ One: { rows, merged } }) });
    expect(input.columns).toEqual(['desk', 'story', 'page']);
    expect(input.cells).toEqual(
      ANSWERS.slice(0, 6).map((text, i) => [WARDS[Math.floor(i / 3)], text, `${i}`]),
    );
    const headed = {
      rows: [HEADER, ...ROWS.slice(0, 6), ['Second wave'], ...ROWS.slice(6)],
      merged: ['A8:D8'],
    };
    expect((await read({ 'a.xlsx': workbookOf({ One: headed }) })).cells).toEqual(ROWS);
  });

  test('cannot fill cells without end', async () => {
    const rows = [Array.from({ length: 1000 }, () => 'x'), ...Array.from({ length: 999 }, () => ['x'])];
    const book = workbookOf({ One: { rows, merged: Array.from({ length: 101 }, () => 'A1:XFD1048576') } });
    expect(await failure(read({ 'a.xlsx': book }))).toMatch(/^too-large/);
  });

  test.each([
    ['#,##0.00 DM', 44259, 44259],
    ['_-* #,##0\\ _D_M_-', 44259, 44259],
    ['0.0 &quot;days&quot;;[Red]-0.0', 44259, 44259],
    ['[$-409]d\\-mmm\\-yy;@', 44259, '2021-03-04'],
    ['yyyy-mm-dd hh:mm:ss.000', 44259.5, '2021-03-04T12:00:00'],
    ['yyyy-mm-dd', 59, '1900-02-28'],
    ['yyyy-mm-dd', 123456789, 123456789],
    ['mm:ss.0', 0.5, '12:00:00'],
  ])('reads the format %s', async (code, value, expected) => {
    const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${code}"/></numFmts>
      <cellXfs><xf numFmtId="164"/></cellXfs><dxfs><numFmt numFmtId="164" formatCode="0"/></dxfs></styleSheet>`;
    const book = xlsxOf(`<row><c><v>${value}</v></c></row>`, { 'xl/styles.xml': styles });
    expect((await read({ 'a.xlsx': book }, { header: false })).cells).toEqual([[expected]]);
  });

  test('gives several sheets as one', async () => {
    const files = {
      'a.xlsx': workbookOf({
        Cover: { rows: [['About'], ['A survey of the wards']] },
        'May, June': { rows: [['Title'], HEADER, ...ROWS.slice(0, 4)] },
        July: { rows: [HEADER, ...ROWS.slice(4)] },
      }),
    };
    const both = ROWS.map((cells, i) => [...cells, i < 4 ? 'May, June' : 'July']);
    for (const sheet of ['*', ['may, june', 'July']])
      expect((await read(files, { sheet })).cells).toEqual(both);
    expect((await read(files, { sheet: '*' })).notes).toMatch(/other columns: "Cover"/);
    expect(await failure(read(files, { sheet: 'July, Cover' }))).toMatch(/sheet "Cover": it has no column/);
    expect(await failure(read(files, { textColumn: 'About' }))).toMatch(/Only the worksheet "July".*"Cover"/);
  });
});

test('an answer in bold is no header', async () => {
  const texts = ['Idea', 'More buses', 'More light', ...ANSWERS];
  const styles =
    '<styleSheet><fonts><font/><font><b/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>';
  const bookOf = (bold) =>
    xlsxOf(
      texts
        .map(
          (text, r) =>
            `<row><c s="${Number(bold.includes(r))}" t="inlineStr"><is><t>${text}</t></is></c></row>`,
        )
        .join(''),
      { 'xl/styles.xml': styles },
    );
  expect((await read({ 'a.xlsx': bookOf([0, 2]) })).texts).toEqual(texts.slice(1));
  expect((await read({ 'a.xlsx': bookOf([0, 1]) })).texts).toEqual(texts.slice(2));
});
