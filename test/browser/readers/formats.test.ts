import { gzipSync, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import pdf from '../../fixtures/readers/chinese.pdf?url';
import xlsx from '../../fixtures/readers/openpyxl.xlsx?url';
import parquet from '../../fixtures/readers/pyarrow-zstd.parquet?url';
import { docxOf, failure, read, zipOf } from '../../readers/support.ts';

const load = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
const texts = async (name, bytes, options?) => (await read([new File([bytes], name)], options)).texts;

test('a page reads a zip of PDF, Word, Markdown and HTML files', async () => {
  const files = {
    'a.pdf': await load(pdf),
    'b.docx': docxOf('<w:p><w:t>Word</w:t></w:p>'),
    'c.md': '*Mark*down',
    'd.html': '<p>caf&eacute;',
  };
  expect(await texts('x.zip', zipOf(files))).toEqual(['酒店服务很好 café', 'Word', 'Markdown', 'café']);
});

test('a page reads xlsx and Parquet', async () => {
  expect(await texts('a.xlsx', await load(xlsx))).toEqual([
    'The bread was warm & fresh',
    '酒店很好\nsecond line',
  ]);
  expect(await texts('a.parquet', await load(parquet))).toEqual([
    'The bread was warm',
    '酒店很好',
    'The boat was late',
  ]);
});

test('a page reads gzip and other encodings, with no character broken between chunks', async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `酒店的服务很好${i}`);
  expect(await texts('a.csv.gz', gzipSync(strToU8(`text\n${rows.join('\n')}`)))).toEqual(rows);
  expect(await texts('a.txt', Uint8Array.of(0xbe, 0xc6, 0xb5, 0xea), { encoding: 'gbk' })).toEqual(['酒店']);
});

test('a page refuses a gzip bomb and a file cut short', async () => {
  const bomb = gzipSync(new Uint8Array(40e6).fill(97));
  expect(await failure(texts('a.txt.gz', bomb))).toMatch(/^too-large/);
  expect(await failure(texts('a.txt.gz', bomb.subarray(0, 200)))).toMatch(/^invalid-input/);
});
