import { describe, expect, test } from 'vitest';
import { bytesOf, fixture } from './fixtures.ts';
import { failure, read, trickled, xlsxOf } from './support.ts';

describe('JSON', () => {
  const records = [
    { n: 1, body: 'warm bread' },
    { n: 2, body: 'late boat' },
  ];
  test.each(
    Object.entries({
      'a list': records,
      'a list of strings': ['warm bread', 'late boat'],
      'a wrapped list': { description: 'Two', page: { items: records } },
      columns: { n: [1, 2], body: ['warm bread', 'late boat'] },
      "pandas' columns": { n: { 0: 1, 1: 2 }, body: { 0: 'warm bread', 1: 'late boat' } },
      'records by id': { a: records[0], b: records[1] },
    }),
  )('%s', async (_, value) => {
    expect((await read({ 'a.json': JSON.stringify(value, null, 2) })).texts).toEqual([
      'warm bread',
      'late boat',
    ]);
  });

  test('a file for each record', async () => {
    const input = await read({
      'a.json': '{"text":"warm bread","tags":["x","y"]}',
      'b.json': '{"text":"late boat"}',
    });
    expect(input.cells).toEqual([
      ['warm bread', '["x","y"]', 'a.json'],
      ['late boat', null, 'b.json'],
    ]);
  });

  test('late and nested columns, long ids, NaN and paragraphs', async () => {
    const lines =
      '{"id":1234567890123456789,"text":"NaN 12345678901234567890"}\n\n{"id":"007","text":["a b","c"],"by":{"age":NaN}}';
    const input = await read({ 'a.jsonl': lines });
    expect(input.columns).toEqual(['id', 'text', 'by.age']);
    expect(input.ids).toEqual(['1234567890123456789', '007']);
    expect(input.texts).toEqual(['NaN 12345678901234567890', 'a b\nc']);
  });

  test.each([
    ['{"text":"a"}\n{"text":"b",}\n', /line 2: the value that starts here is not JSON/],
    ['{"text":"a"}\n{"text":"b\n', /line 2: a JSON string is not closed/],
    ['[{"text":"a"},\n{"text":"b"}', /line 2: .* never closed/],
    ['["a"]\n["b"]', /line 2: .* follows the end of the list/],
    ['"a"\n17\n', /line 2: "17" is no document/],
  ])('%j is refused', async (content, message) => {
    expect(await failure(read({ 'a.jsonl': content }))).toMatch(message);
  });
});

describe('xlsx', () => {
  test("openpyxl's workbook keeps its ids, dates and types", async () => {
    const input = await read([fixture('openpyxl.xlsx')]);
    expect(input.cells).toEqual([
      ['007', '2024-02-29', 'The bread was warm & fresh', 4.5, true],
      ['008', '2024-03-01T09:30:00', '酒店很好\nsecond line', null, false],
    ]);
    expect(input.notes).toMatch(/Only the worksheet "Reviews".*"Notes"/);
  });

  test('a worksheet can be named', async () => {
    const files = [fixture('openpyxl.xlsx')];
    expect((await read(files, { sheet: 'notes', header: false })).texts).toEqual(['About this book']);
    expect(await failure(read(files, { sheet: 'x' }))).toMatch(/sheet to one of "Notes", "Reviews"/);
  });

  test('rich text, readings, formulas, errors and a margin', async () => {
    const strings =
      '<sst><si><t>text</t></si><si><r><t>東京 </t></r><r><t>is_x000D_\nbig</t></r><rPh><t>トウ</t></rPh></si></sst>';
    const rows = `<row r="3"><c r="B3" t="s"><v>0</v></c></row>
      <row r="4"><c r="B4" t="s"><v>1</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>
      <row r="5"><c r="B5" t="inlineStr"><v>1.0</v><is><t>1.</t></is></c></row>`;
    const input = await read([
      trickled('standard input', xlsxOf(rows, { 'xl/sharedStrings.xml': strings }), 100),
    ]);
    expect(input.cells).toEqual([
      ['東京 is\nbig', '#DIV/0!'],
      ['1.', null],
    ]);
  });
});

test.each(['snappy', 'zstd'])("pyarrow's Parquet with %s is read across its row groups", async (codec) => {
  const name = `pyarrow-${codec}.parquet`;
  for (const file of [fixture(name), trickled('standard input', bytesOf(name), 100)]) {
    expect((await read([file])).cells).toEqual([
      ['1234567890123456789', '007', 'The bread was warm', '2024-02-29', '["a","b"]'],
      [2, '008', '酒店很好', '2024-02-29', '[]'],
      [3, null, 'The boat was late', '2024-02-29', null],
    ]);
  }
});

test('a line is a document under its number', async () => {
  const input = await read({ 'a.txt': 'warm, "fresh" bread\n\n\tlate boat\n' });
  expect(input.cells).toEqual([
    [1, 'warm, "fresh" bread'],
    [3, '\tlate boat'],
  ]);
  expect(input.ids).toEqual(['1', '3']);
  expect(input.notes).toMatch(/format: 'files'.\n.*skipped 1 blank line/);
});

test('MALLET lines are cut by tabs or by spaces', async () => {
  const input = await read({ 'a.txt': 'd1 food warm  bread\nday 2\t\t"late boat\n' }, { format: 'mallet' });
  expect(input.cells).toEqual([
    ['d1', 'food', 'warm  bread'],
    ['day 2', '', '"late boat'],
  ]);
  expect((await read([fixture('gensim.mallet')])).texts).toEqual([
    'boat fish river river',
    '',
    'bread bread bread flour oven',
    'boat fish café 酒店',
    '',
  ]);
  expect(await failure(read({ 'a.txt': 'd1 x y\nalone' }, { format: 'mallet' }))).toMatch(/a.txt, line 2/);
});
