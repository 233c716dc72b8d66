import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fileFrom } from '../../src/formats/read/index.ts';
import { createProject, openProject } from '../../src/project/open.ts';
import { blobOf } from '../../src/project/zip.ts';
import { csvRecords } from '../support/csv.ts';
import { bytesOf } from './fixtures.ts';
import { docxOf, failure, pdfOf, read, zipOf } from './support.ts';

const FOLDER = {
  'a.txt': 'Plain\r\ntext',
  'b.md': '--- \ntitle: x\n---\n# Head\n\nSome **bo**ld [link](https://example.org/target).',
  'c.HTML':
    '<title>Head</title><style>p{}</style><nav>Home</nav><p>caf&eacute; <b>bo</b>ld<br>next<script>var x</script><li>item',
  'd.pdf': bytesOf('hyphen.pdf'),
  'e.docx': docxOf(
    '<w:p><w:r><w:t>Wo</w:t></w:r><w:r><w:t>rd</w:t><w:br/><w:t>&amp; more</w:t></w:r><w:del><w:delText>gone</w:delText></w:del></w:p><w:p><w:instrText>PAGE</w:instrText><w:t>Next</w:t></w:p>',
  ),
  'f.txt.gz': gzipSync('Packed'),
  'more/9': 'Nine',
  'more/10': '',
  'more/酒店.pdf': bytesOf('chinese.pdf'),
};
const TEXTS = [
  'Plain\ntext',
  'Head\n\nSome bold link.',
  'Head\n\ncafé bold next\n\nitem',
  'Hello wide government world',
  'Word & more\n\nNext',
  'Packed',
  'Nine',
  '',
  '酒店服务很好 café',
];
const LATIN = Uint8Array.of(99, 233, 32);
const CLUTTER = {
  '.DS_Store': '\0\0',
  '__MACOSX/a.txt': '\0',
  '.git/HEAD': 'ref',
  '~$e.docx': '\0',
  'logo.png': '\0',
};

test('a folder gives a document for each file, and tells what it leaves out', async () => {
  const files = Object.entries({ ...FOLDER, ...CLUTTER }).map(([name, content]) =>
    fileFrom(`../.data/${name}`, content),
  );
  const input = await read(files);
  expect(input.texts).toEqual(TEXTS);
  expect(input.rows[6].metadata).toEqual({ file: '../.data/more/9', folder: 'more' });
  expect(input.notes).toBe(
    'Skipped 1 file of another kind than the input: ../.data/logo.png.\nNo text was found in ../.data/more/10.',
  );
});

test('a zip gives what its folder gives, also inside another', async () => {
  const zip = zipOf({ ...CLUTTER, ...Object.fromEntries(Object.entries(FOLDER).toReversed()) });
  const input = await read({ 'x.zip': zip });
  expect(input.texts).toEqual(TEXTS);
  expect(input.ids).toEqual(Object.keys(FOLDER).map((name) => `x.zip/${name}`));
  expect((await read({ 'y.zip': zipOf({ 'x.zip': zip }) })).texts).toEqual(TEXTS);
});

test('a large member of a zip is streamed', async () => {
  const lines = Array.from({ length: 100_000 }, (_, i) => `line ${i}`);
  expect((await read({ 'x.zip': zipOf({ 'a.txt': lines.join('\n') }) })).texts).toEqual(lines);
});

test('a damaged member of a zip keeps its row', async () => {
  const zip = zipOf({ 'a.txt': [new TextEncoder().encode('warm bread'), { level: 0 }], 'b.txt': 'boat' });
  zip[Buffer.from(zip).indexOf('warm')]++;
  expect((await read({ 'x.zip': zip })).rows).toMatchObject([
    { text: '', note: expect.stringMatching(/^x.zip\/a.txt: it cannot be read/) },
    { text: 'boat' },
  ]);
});

test('a damaged PDF or Word file keeps its row among others, and is an error alone', async () => {
  const input = await read({ 'a.txt': 'Fine', 'b.pdf': 'not a PDF', 'c.docx': 'not a zip' });
  expect(input.texts).toEqual(['Fine', '', '']);
  expect(input.notes).toMatch(/b.pdf: it cannot be read as PDF.*\nc.docx: it cannot be read/);
  expect(await failure(read({ 'b.pdf': 'not a PDF' }))).toMatch(/^invalid-input: b.pdf/);
});

test.each([
  [
    { 'a.txt': 'Fine', 'b.txt': LATIN, 'c.txt': LATIN },
    {},
    /c.txt, line 1: .*set encoding.*Most of the files/,
  ],
  [
    { 'a.csv': 'text\nsome words', 'b.csv': 'text\nmore words', 'c.zip': 'PK' },
    {},
    /c.zip: it cannot be read/,
  ],
  [{ 'old.doc': '\0' }, {}, /old.doc: there is nothing here that can be read/],
  [{}, {}, /nothing here/],
  [{ 'a.txt': 'x', 'b.csv': 'text\ny' }, {}, /different kinds.*set format/],
  [{ 'a.txt': 'x', 'b.txt': 'y' }, { textColumn: 'text' }, /textColumn applies only to tables/],
])('a folder that cannot be read says why: %#', async (files, options, message) => {
  expect(await failure(read(files, options))).toMatch(message);
});

test('odd files keep their rows, through a saved project to documents.csv', async () => {
  const odd = {
    'legacy.txt': LATIN,
    'old.doc': '\0',
    'cut.zip': 'PK',
    'cut.txt.gz': gzipSync('words').subarray(0, 14),
  };
  const plain = {
    'a.txt': 'warm bread',
    'b.txt': `fresh\0bread${'\0'.repeat(300)}`,
    'c.txt': '\0\0small boat\0.',
  };
  const input = await read({ ...plain, ...odd });
  expect(input.texts).toEqual(['warm bread', 'fresh bread', 'small boat.', '', '', '', '']);
  expect(input.notes).toMatch(/legacy.txt, line 1: this is not utf-8.*\nold.doc: .doc files are not read/);
  const project = await createProject(
    { ...input, notes: [] },
    { fit: { topics: 2, starts: 1, model: 'lda' } },
  );
  await project.fit();
  const opened = await openProject(fileFrom('saved', await project.save()));
  const csv = await blobOf(
    opened
      .exports()
      .find(({ name }) => name === 'documents.csv')
      .chunks(),
  );
  const rows = csvRecords(await csv.text());
  expect(rows.map(({ status }) => status).join()).toBe(
    'ok,ok,ok,unreadable,unreadable,unreadable,unreadable',
  );
  expect(rows[3].note).toBe('legacy.txt, line 1: this is not utf-8 text.');
});

test('a damaged record in a folder of JSON files keeps its row', async () => {
  const files = Object.fromEntries(
    'abcdefghij'.split('').map((name) => [`${name}.json`, `{"text": "of ${name}"}`]),
  );
  const { rows } = await read({ ...files, 'c.json': '{"text": "cut' });
  expect([rows.length, rows[9].id, rows[9].note]).toEqual([10, 'c.json', expect.stringMatching(/^c.json/)]);
});

test("a data set's read-me is no text, unless read-mes are what was collected", async () => {
  const about = { 'README.md': 'About', '00_Read_Me.txt': 'About', LICENSE: 'Terms' };
  const input = await read({ ...about, 'a.txt': 'x', 'readmission.txt': 'y' });
  expect([input.texts, input.notes]).toEqual([
    ['x', 'y'],
    expect.stringMatching(/^Skipped README.md, 00_Read_Me.txt, LICENSE/),
  ]);
  const collected = Object.fromEntries('abcd'.split('').map((name) => [`${name}/README.md`, name]));
  expect((await read({ ...collected, 'a/notes.md': 'e' })).texts).toEqual('abcde'.split(''));
});

test('XML keeps CDATA, without the HTML inside it, in the encoding that it declares', async () => {
  const { texts } = await read({
    'a.xml': '<xml><title><![CDATA[If a<b & c]]></title><link>Bo<hi>ld</hi></link><br/>caf&eacute;</xml>',
    'b.xml': '<item><body><![CDATA[<p>One <b>two</b></p>]]></body><more>&lt;p&gt;Three&lt;/p&gt;</more>',
    'c.xml': Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><a>café</a>', 'latin1'),
  });
  expect(texts).toEqual(['If a<b & c\n\nBold\n\ncafé', 'One two\n\nThree', 'café']);
});

test("a PDF's running header and footer count once", async () => {
  const bodies = ['Start.', 'The gov-', 'ernment fell.', 'Annual report', 'It rose.'];
  const pages = bodies.map((body, p) => ({ 760: 'Annual report', 400: body, 40: `Page ${p} of 4` }));
  expect((await read({ 'a.pdf': pdfOf(pages) })).texts).toEqual([
    'Annual report\nStart.\nPage 0 of 4\nThe government fell.\nAnnual report\nIt rose.',
  ]);
});

test('the format overrules the number of files', async () => {
  expect((await read({ 'a.txt': 'x\ny' }, { format: 'files' })).texts).toEqual(['x\ny']);
  expect((await read({ 'a.txt': 'x\ny', 'b.txt': 'z' }, { format: 'lines' })).texts).toEqual(['x', 'y', 'z']);
});

test('a read-me does not turn a file of lines into one document', async () => {
  expect((await read({ 'README.md': 'About', 'a.txt': 'x\ny' })).texts).toEqual(['x', 'y']);
});

test('texts are preferred to their twins in JSON', async () => {
  expect((await read({ 'a.json': '{}', 'a.txt': 'x', 'b.json': '{}', 'b.txt': 'y' })).texts).toEqual([
    'x',
    'y',
  ]);
});

const LETTERS = { 'in/007.txt': 'a', 'in/Café.txt': 'b', 'in/x/c.txt': 'c', 'in/y/c.txt': 'd' };
const sheet = (rows) => ({ metadata: fileFrom('sheet.csv', `year;name\n${rows}`) });

test('a sheet is joined by file name, however it is written', async () => {
  const input = await read(
    LETTERS,
    sheet('1990;007\n1991;CAFE\u0301.TXT\n1992;C:\\data\\x\\c.txt\n1993;lost.txt'),
  );
  expect(input.columns).toEqual(['file', 'folder', 'year', 'name']);
  expect(input.rows.map((row) => row.metadata.year)).toEqual(['1990', '1991', '1992', null]);
  expect(input.notes).toMatch(/no row for in\/y\/c.txt.\n.*no file for "lost.txt"/);
});

test('a sheet inside the folder is found', async () => {
  const input = await read({ ...LETTERS, 'in/list.csv': 'file,year\n007.txt,1990\ny/c.txt,1993' });
  expect(input.cells[3]).toEqual(['in/y/c.txt', 'y', '1993']);
  expect(input.notes).not.toMatch(/Skipped/);
});

test.each([
  ['1990;c.txt', /could be in\/x\/c.txt, in\/y\/c.txt/],
  ['1990;007\n1991;007.txt', /two rows name/],
  ['1990;other', /no column names any of the files/],
])('the sheet %j is refused', async (rows, message) => {
  expect(await failure(read(LETTERS, sheet(rows)))).toMatch(message);
});
