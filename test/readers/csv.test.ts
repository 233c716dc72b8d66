import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { fileFromStream, readInput } from '../../src/formats/read/index.ts';
import { csvOf, failure, filesOf, read, TEXTS, trickled } from './support.ts';

const HEADER = ['id', 'review', 'kind'];
const ROWS = TEXTS.map((text, i) => [`00${i}`, text, i % 2 ? 'hotel' : 'food']);
const CSV = csvOf([HEADER, ...ROWS]);

describe('a CSV file as people save it gives the same rows', () => {
  test.each(
    Object.entries({
      clean: CSV,
      semicolons: csvOf([HEADER, ...ROWS], ';'),
      tabs: csvOf([HEADER, ...ROWS], '\t'),
      pipes: csvOf([HEADER, ...ROWS], '|'),
      'a byte-order mark': `\uFEFF${CSV}`,
      'UTF-16': Buffer.from(`\uFEFF${CSV}`, 'utf16le'),
      'mixed line ends': CSV.split('\n')
        .map((line, i) => line + ['\r\n', '\r', '\n'][i % 3])
        .join(''),
      'a title': `Reviews of March\n${CSV}`,
      'a padded title': `Reviews of March,,\n,,\n${CSV}`,
      'an export stamp': `Exported,2024-03-01\nBy,the shop\n\n${CSV}`,
      'a separator line': `sep=;\n${csvOf([HEADER, ...ROWS], ';')}`,
      'blank rows': CSV.replaceAll('\n', '\n\n,,\n  \n'),
      'trailing separators': CSV.replaceAll('\n', ',\n'),
      'another letter case': CSV.replace('id,review', 'ID, Review '),
      'no last line end': CSV.trimEnd(),
      gzip: gzipSync(CSV),
    }),
  )('%s', async (_, content) => {
    for (const options of [{}, { textColumn: 'review' }]) {
      const input = await read([trickled('a.csv', content, 7)], options);
      expect(input.cells).toEqual(ROWS);
      expect(input.texts).toEqual(TEXTS);
      expect(input.ids).toEqual(ROWS.map(([id]) => id));
    }
  });
});

test('the other columns are metadata, as written, and a row without text stays', async () => {
  const input = await read({ 'a.csv': 'code,text,code,,__proto__\n007,warm bread,1.50,x,y\n008,,2e3,,\n' });
  expect(input.columns).toEqual(['code', 'text', 'code_2', 'column_4', '__proto__']);
  expect(Object.values(input.rows[0].metadata)).toEqual(['007', '1.50', 'x', 'y']);
  expect(input.texts).toEqual(['warm bread', '']);
  expect(input.ids).toEqual(['1', '2']);
});

test('whatever is skipped or padded is noted, once', async () => {
  const input = await readInput(filesOf({ 'a.csv': `Title\n${CSV}\n,,\n9,no kind\n` }));
  for (let pass = 0; pass < 2; pass++)
    for await (const row of input.documents) expect(row.cells).toHaveLength(3);
  expect(input.notes).toEqual([
    'a.csv: skipped 1 row above the header on line 2, from "Title". If the table starts elsewhere, set range.',
    'a.csv: skipped 2 blank rows, the first at line 9.',
    'a.csv: kept 1 row with fewer than 3 cells, the first at line 11.',
    'a.csv: the text is read from the column "review".',
  ]);
});

test.each(['text\n', '', 'March survey\n\ntext\n', '# From the shop\ntext\n'])(
  'one column is not cut at its commas, after %j',
  async (top) => {
    const texts = [
      'Well, the bread was warm today',
      'no comment',
      'Yes, our boat left late',
      'No, never again, thank you',
    ];
    expect((await read({ 'a.csv': top + texts.join('\n') })).texts).toEqual(texts);
  },
);

test('without a header no row is lost', async () => {
  const input = await read({ 'a.csv': csvOf(ROWS) });
  expect(input.texts).toEqual(TEXTS);
  expect(input.notes).toMatch(/line 1 is read as data/);
  expect((await read({ 'a.csv': CSV }, { header: false, textColumn: '2' })).texts).toEqual([
    'review',
    ...TEXTS,
  ]);
  const labelled = TEXTS.map((text, i) => [i % 3 ? 'comment' : 'post', text]);
  expect((await read({ 'a.csv': csvOf(labelled) }, { textColumn: '2' })).texts).toEqual(TEXTS);
});

test('a header of unfamiliar names is found, also under a row that groups them', async () => {
  const table = [
    ['Nummer', 'Was hat Ihnen bei uns gefallen?', 'Preis'],
    ...TEXTS.map((text, i) => [`${i}`, text, '9.5']),
  ];
  for (const top of ['', 'Umfrage,,Euro\n'])
    expect((await read({ 'a.csv': top + csvOf(table) })).texts).toEqual(TEXTS);
});

test('columns are named in any case or composition, and several are joined', async () => {
  const files = { 'a.csv': 'key,Titre,Résumé\nk1,Bread,It was warm\nk2,,It was late\n'.normalize('NFD') };
  const input = await read(files, { textColumn: ['titre', 'résumé'], idColumn: 'KEY' });
  expect(input.texts).toEqual(['Bread\n\nIt was warm', 'It was late']);
  expect(input.ids).toEqual(['k1', 'k2']);
});

test('stray quotes in a file without quoting swallow no rows', async () => {
  const texts = ['"great film', 'he is 6 foot 2"', '"Hello" she said', '"the end'];
  expect(
    (await read({ 'a.tsv': `n\ttext\n${texts.map((text, i) => `${i}\t${text}`).join('\n')}` })).texts,
  ).toEqual(texts);
});

test('several tables are read as one, by the names of their columns', async () => {
  const input = await read({
    'a.csv': 'text,n\nwarm bread,1\n',
    'b.jsonl': '{"m":2,"Text":"late boat"}',
    'README.md': 'About',
  });
  expect(input.columns).toEqual(['text', 'n', 'm', 'file']);
  expect(input.cells).toEqual([
    ['warm bread', '1', null, 'a.csv'],
    ['late boat', null, 2, 'b.jsonl'],
  ]);
  expect(input.notes).toMatch(/Skipped README.md/);
});

test('an encoding is named, never guessed', async () => {
  const files = { 'a.csv': Buffer.from('text\nfine\ncaf\xE9 \x93ok\x94\n', 'latin1') };
  expect(await failure(read(files))).toMatch(/^invalid-input: a.csv, line 3: .*set encoding/);
  expect((await read(files, { encoding: 'windows-1252' })).texts).toEqual(['fine', 'café “ok”']);
  expect((await read({ 'a.txt': Uint8Array.of(0xbe, 0xc6, 0xb5, 0xea) }, { encoding: 'gbk' })).texts).toEqual(
    ['酒店'],
  );
  expect(await failure(read({ 'a.txt': Buffer.from('no mark in this file', 'utf16le') }))).toMatch(
    /set encoding/,
  );
});

test.each([
  [{ 'a.csv': `${CSV}7,late, and cold,food\n` }, {}, /a.csv, line 8: this row has 4 cells/],
  [{ 'a.csv': `${CSV}7,"late,food\n8,warm,food\n` }, {}, /a.csv, line 8: a quote .* never closed/],
  [{ 'a.csv': `${CSV}7,"late,food\n8,"warm",food\n` }, {}, /a.csv, line 8: .* on line 9/],
  [{ 'a.csv': CSV }, { textColumn: 'body' }, /^invalid-option: .*"body".*"id", "review", "kind"/],
  [{ 'a.csv': 'id,review,kind\n1,,food\n2,,hotel' }, {}, /no column holds running text.*textColumn/],
  [{ 'a.csv': 'id,text\n' }, {}, /no rows/],
  [{ 'a.csv': '' }, {}, /no rows/],
  [{ 'a.csv': CSV, 'b.csv': 'id,note\n1,ok' }, {}, /b.csv: it has no column "review"/],
  [{ 'a.csv': CSV }, { encoding: 'klingon' }, /^invalid-option: encoding/],
  [{ 'a.csv': CSV }, { textcolumn: 'x' }, /no option "textcolumn"/],
  [{ 'a.csv.gz': gzipSync(CSV).subarray(0, 100) }, {}, /a.csv.gz: it cannot be read as gzip/],
])('bad input is refused with its place and a remedy: %#', async (files, options, message) => {
  expect(await failure(read(files, options))).toMatch(message);
});

test.each([
  ['csv', CSV],
  ['tsv', csvOf([HEADER, ...ROWS], '\t')],
  ['json', TEXTS.map((text) => JSON.stringify({ text })).join('\n')],
  ['json', JSON.stringify(TEXTS, null, 1)],
  ['mallet', TEXTS.map((text, i) => `d${i}\tx\t${text}`).join('\n')],
  ['lines', TEXTS.join('\n\n')],
])('standard input is told to be %s, gzipped or not', async (format, content) => {
  for (const bytes of [Buffer.from(content), gzipSync(content)]) {
    const input = await read([await fileFromStream('standard input', new Blob([bytes]).stream())]);
    expect([input.format, input.texts]).toEqual([format, TEXTS]);
  }
});

test('a large file is streamed, and an abort stops it', async () => {
  const file = trickled('a.csv', CSV + csvOf(ROWS).repeat(50_000), 1 << 16);
  const controller = new AbortController();
  const input = await readInput(file, { signal: controller.signal });
  expect(file.served).toBeLessThan(1e6);
  const pass = async () => {
    for await (const _ of input.documents) controller.abort();
  };
  expect(await failure(pass())).toMatch(/^aborted/);
});
