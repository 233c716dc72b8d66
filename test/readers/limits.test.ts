import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fileFrom, readMalletState } from '../../src/formats/read/index.ts';
import { failure, read, trickled, xlsxOf, zipOf } from './support.ts';

const filler = Buffer.alloc(40e6, 'a');
const packed = gzipSync(filler);
const small = gzipSync(filler.subarray(0, 10e6));
const zip = zipOf({ 'word/document.xml': filler });
const nested = (depth) => (depth === 0 ? zipOf({ 'a.txt': 'x' }) : zipOf({ 'a.zip': nested(depth - 1) }));
const cell = (address) => `<c r="${address}"><v>1</v></c>`;

test.each(
  [
    ['a.zip', zip, /250 times/],
    ['a.docx', zip, /250 times/],
    ['a.xlsx', zip, /250 times/],
    ['many.zip', zipOf(Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.txt.gz`, small]))), /250 times/],
    [
      'a.pdf',
      Buffer.concat([
        Buffer.from('%PDF-1.4\n1 0 obj<<>>stream\n'),
        deflateSync(filler),
        Buffer.from('\nendstream'),
      ]),
      /250 times/,
    ],
    ['deep.zip', nested(3), /3 zips/],
    ['a.json', '['.repeat(1e6), /100 levels/],
    ['a.md', '>'.repeat(1e5), /100 levels/],
    ['a.html', '<div>'.repeat(1e5), /10,000 levels/],
    ['a.csv', `text${',x'.repeat(20_000)}\n`, /16,384 columns/],
    ['wide.xlsx', xlsxOf(`<row>${cell('ZZZZZZ1')}</row>`), /16,384 columns/],
    ['vast.xlsx', xlsxOf(`<row>${cell('XFD1')}</row>${`<row>${cell('A2')}</row>`.repeat(7000)}`), /cells/],
    ['a.uci', '4000000000\n5\n1\n1 1 1\n', /20,000,000 documents/],
    ['a.ldac', '1 4000000000:1\n', /5,000,000 words/],
  ].map(([name, content, message]) => ({ name, content, message })),
)('$name is past a limit', async ({ name, content, message }) => {
  const error = await failure(read({ [name]: content }));
  expect(error).toMatch(/^too-large/);
  expect(error).toMatch(message);
});

/** A file of `start` and then `unit` for ever. */
function endless(name, start, unit) {
  const chunk = Buffer.from(unit.repeat(65_536 / unit.length));
  const file = { name, served: 0 };
  file.stream = () =>
    new ReadableStream({
      start: (controller) => controller.enqueue(Buffer.from(start)),
      pull(controller) {
        file.served += chunk.length;
        controller.enqueue(chunk);
      },
    });
  return file;
}

test.each([
  ['a.txt', 'one\ntwo\n', 'word ', 3],
  ['a.csv', 'id,text\n1,one\n2,"never closed\n', `${'word '.repeat(100)}\n`, 3],
  ['a.json', '{"text": "one"}\n{"text": "', 'word ', 2],
])('an overlong part of %s is refused without being held', async (name, start, unit, line) => {
  const file = endless(name, start, unit);
  const { stream } = file;
  let opened = 0;
  // The last opening is the one that reaches the limit, and it is not the reader's own.
  file.stream = () => ((opened = file.served), stream());
  expect(await failure(read([file]))).toMatch(`${name}, line ${line}: this is past the limit of 200,000,000`);
  expect(opened).toBeGreaterThan(1e6);
  expect(opened).toBeLessThan(5e6);
});

test('a row that is too wide is refused from its start', async () => {
  const file = endless('a.csv', 'id,text\n1,one\n', 'x,');
  expect(await failure(read([file]))).toMatch('a.csv, line 3: this is past the limit of 16,384 columns');
  expect(file.served).toBeLessThan(5e6);
});

test('a gzip bomb is refused after its first bytes', async () => {
  const file = trickled('a.txt.gz', Buffer.concat(Array.from({ length: 250 }, () => packed)), 1 << 14);
  expect(await failure(read([file]))).toMatch(/^too-large/);
  expect(file.served).toBeLessThan(200_000);
});

test('a zip that understates its sizes is refused', async () => {
  const lying = Buffer.from(zipOf({ 'a.txt': filler }));
  lying.writeUInt32LE(10, 22);
  lying.writeUInt32LE(10, lying.lastIndexOf('PK\x01\x02') + 24);
  expect(await failure(read({ 'a.zip': lying }))).toMatch(/^invalid-input: a.zip/);
});

test('a MALLET state cannot claim vast tables', async () => {
  const state = `#alpha : ${'1 '.repeat(1000)}\n#beta : 1\n19000000 NA 0 0 a 0\n`;
  expect(await failure(readMalletState(fileFrom('s', state)))).toMatch(/^too-large/);
});
