import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileFrom, readMalletState } from '../../src/formats/read/index.ts';
import { bytesOf } from './fixtures.ts';
import { bagsOf, csvOf, docxOf, failure, read, TEXTS, trickled, xlsxOf, zipOf } from './support.ts';

const check = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 1, numRuns });
const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
const TRICKY = Array.from('a é酒😀,;\t"\\{]<&7');
const step = fc.integer({ min: 1, max: 40 });
const rows = fc.array(
  fc.tuple(
    textOf([...TRICKY, '\n']).map((text) => `x${text}`),
    textOf([...TRICKY, '\n']).map((text) => `${text}y`),
  ),
  { minLength: 1 },
);
const bags = fc.array(
  fc.dictionary(fc.constantFrom(...Array.from('abcde')), fc.constantFrom(1, 2, 0.5, 1000), {
    noNullPrototype: true,
  }),
  { minLength: 1 },
);
const entriesOf = (documents) =>
  documents.flatMap((bag, d) =>
    Object.entries(bag).map(([word, count]) => `${d + 1} ${'abcde'.indexOf(word) + 1} ${String(count)}`),
  );
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

describe('what is written is read back, in chunks of any size', () => {
  test('CSV', () =>
    check(
      300,
      rows,
      fc.constantFrom(...Array.from(',;\t|')),
      fc.constantFrom('\n', '\r\n', '\r'),
      step,
      async (table, delimiter, end, size) => {
        // With tabs between cells, a cell that holds both a tab and a line break can pass for two rows.
        fc.pre(delimiter !== '\t' || !table.flat().some((cell) => /\t[^]*\n|\n[^]*\t/.test(cell)));
        const csv = csvOf([['text', 'label'], ...table], delimiter).replaceAll('\n', end);
        expect((await read([trickled('a.csv', csv, size)])).cells).toEqual(table);
      },
    ));

  test('JSON and JSON Lines', () =>
    check(200, rows, fc.nat(2), step, async (table, style, size) => {
      const records = table.map(([text, label]) => ({ text, label }));
      const json =
        style === 0
          ? records.map((record) => JSON.stringify(record)).join('\n')
          : JSON.stringify(records, null, style - 1);
      expect((await read([trickled('a.json', json, size)])).cells).toEqual(table);
    }));

  test('xlsx', () =>
    check(40, rows, async (table) => {
      const row = (cells) =>
        `<row>${cells.map((cell) => `<c t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`).join('')}</row>`;
      expect(
        (await read({ 'a.xlsx': xlsxOf([['text', 'label'], ...table].map(row).join('')) })).cells,
      ).toEqual(table);
    }));

  test('lines and MALLET lines', () =>
    check(
      100,
      fc.array(
        textOf(TRICKY).map((text) => `${text}x`),
        { minLength: 1 },
      ),
      step,
      async (texts, size) => {
        expect((await read([trickled('a', texts.join('\r\n'), size)], { format: 'lines' })).texts).toEqual(
          texts,
        );
        const mallet = texts.map((text) => `name\tlabel\t${text}`).join('\n');
        expect((await read([trickled('a', mallet, size)], { format: 'mallet' })).texts).toEqual(texts);
      },
    ));

  test('LDA-C, UCI and Matrix Market', () =>
    check(100, bags, step, async (documents, size) => {
      const entries = entriesOf(documents);
      const line = (bag) =>
        [
          Object.keys(bag).length,
          ...Object.entries(bag).map(([word, count]) => `${'abcde'.indexOf(word)}:${String(count)}`),
        ].join(' ');
      const contents = {
        'a.ldac': documents.map(line),
        'a.uci': [documents.length, 5, entries.length, ...entries],
        'a.mm': [
          '%%MatrixMarket matrix coordinate real general',
          `${documents.length} 5 ${entries.length}`,
          ...entries.toReversed(),
        ],
      };
      for (const [name, lines] of Object.entries(contents)) {
        const input = await read([trickled(name, lines.join('\n'), size)], {
          vocabulary: fileFrom('v', 'a\nb\nc\nd\ne'),
        });
        expect(bagsOf(input.corpus)).toEqual(documents);
      }
    }));

  test('a MALLET state', () =>
    check(
      50,
      fc.array(fc.tuple(fc.nat(3), fc.constantFrom('a', '7', '酒'), fc.nat(1)), { minLength: 1 }),
      step,
      async (tokens, size) => {
        const lines = tokens.map(([d, word, topic], i) => `${d} my 2 texts ${i} 0 ${word} ${topic}`);
        const model = await readMalletState(
          trickled('s', `#alpha : 1 1\n#beta : 1\n${lines.join('\n')}`, size),
        );
        const expected = model.vocabulary.flatMap((word) =>
          [0, 1].map((k) => tokens.filter((token) => token[1] === word && token[2] === k).length),
        );
        expect([...model.wordCounts]).toEqual(expected);
        expect(model.training.tokens).toBe(tokens.length);
      },
    ));
});

describe('a damaged file is read or raises our error', () => {
  const csv = csvOf([['id', 'text'], ...TEXTS.map((text, i) => [`${i}`, text])]);
  const samples = {
    'a.csv': csv,
    'a.csv.gz': gzipSync(csv),
    'standard input': csv.replaceAll(',', '\t'),
    'a.json': JSON.stringify(
      { data: TEXTS.map((text, id) => ({ id, text, by: { tags: [null] } })) },
      null,
      1,
    ),
    'a.jsonl': TEXTS.map((text, id) => JSON.stringify({ id, text })).join('\n'),
    'a.zip': zipOf({ 'a.txt': TEXTS[0], 'b.html': '<p>x</p>' }),
    'a.docx': docxOf('<w:p><w:t>x</w:t></w:p>'),
    ...Object.fromEntries(
      [
        'gensim.lda-c',
        'gensim.uci',
        'gensim.mm',
        'gensim.mallet',
        'openpyxl.xlsx',
        'pyarrow-snappy.parquet',
      ].map((name) => [name, bytesOf(name)]),
    ),
    state: '#alpha : 1 1\n#beta : 1\n0 NA 0 0 a 1\n1 NA 0 1 b 0\n',
  };
  const edits = fc.array(
    fc.tuple(
      fc.nat(),
      fc.nat(3),
      fc.uint8Array({ maxLength: 1 }),
      textOf(Array.from('"\n,:-9 []{}')).map((text) => text.slice(0, 2)),
    ),
    { minLength: 1, maxLength: 3 },
  );

  test.each(Object.keys(samples))('%s', (name) =>
    check(100, edits, async (changes) => {
      const bytes = [...Buffer.from(samples[name])];
      for (const [at, removed, raw, text] of changes)
        bytes.splice(at % bytes.length, removed, ...(text ? Buffer.from(text) : raw));
      const file = fileFrom(name, Uint8Array.from(bytes));
      expect(await failure(name === 'state' ? readMalletState(file) : read([file]))).toMatch(
        /^(no error|invalid-input|too-large)/,
      );
    }),
  );
});
