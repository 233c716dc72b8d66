import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileFrom, listExports, loadModel, readInput } from '../../src/formats/index.ts';
import { listRounded, rounded } from '../../src/formats/write/chunks.ts';
import { csvRow } from '../../src/formats/write/csv.ts';
import { corpusFromCounts } from '../../src/corpus/from-counts.ts';
import { createRandom } from '../../src/core/random.ts';
import { fitLda } from '../../src/models/index.ts';
import { read } from '../readers/support.ts';
import { csvRecords, csvRows } from '../support/csv.ts';
import { SENTENCE_FIELDS, smallCorpus, smallModel } from './fixtures.ts';

const exportsOf = (changes = {}) => listExports({ model: smallModel(), corpus: smallCorpus(), ...changes });

async function chunksOf(name, changes) {
  const chunks = [];
  for await (const chunk of exportsOf(changes)
    .find((file) => file.name === name)
    .chunks())
    chunks.push(chunk);
  return chunks;
}

const written = async (name, changes) => (await chunksOf(name, changes)).join('');
const lines = async (name, changes) => (await written(name, changes)).slice(1).trimEnd().split('\r\n');

function tableSource(columns, rows, more = {}) {
  return { columns, textColumns: ['body'], documents: rows.map((cells) => ({ text: '', cells })), ...more };
}

describe('a CSV cell', () => {
  const cellOf = (value) => csvRows(csvRow([value, 'end']))[0][0];

  test.each([
    '=1+1',
    '+1+1',
    '-2+3',
    '@SUM(A1)',
    '\t=1',
    '\r=1',
    '  =1',
    '\n=1',
    '＝1+1',
    "=cmd|' /C calc'!A0",
  ])('keeps %j from being a formula', (text) => expect(cellOf(text)).toBe(`'${text}`));

  test.each(['-5', '-0.25', '-1,5', '-3%', 'a=b', -7])('leaves %j as it is', (value) => {
    expect(cellOf(value)).toBe(String(value));
  });

  test('reads back as the text, or the text after an apostrophe', () => {
    const text = fc.string({ unit: fc.constantFrom('😀', ...'a北 ,;"\'\r\n\t=+-@1'.split('')) });
    const property = fc.property(text, (value) => {
      expect([value, `'${value}`]).toContain(cellOf(value));
      expect(cellOf(value)).not.toMatch(/^\s*[=+@]/);
    });
    fc.assert(property, { seed: 1 });
  });

  test("is cut, between characters, at Excel's limit", () => {
    const cell = cellOf(`a${'😀'.repeat(20_000)}`);
    expect(cell.length).toBe(32_766);
    expect(cell.endsWith('😀… [cut]')).toBe(true);
  });
});

describe('joining back', () => {
  const columns = ['id', 'body', 'n', 'mixed', 'flag', 'size'];
  const rows = [
    ['-aB3x', '@ann hello', 1, 7, true, 0.1],
    ['007', 'x'.repeat(40_000), null, 'seven', false, 2],
    ['=c', '', 2 ** 50, true, null, null],
  ];
  const source = tableSource(columns, rows, { idColumn: 'id' });

  test('a note tells which cells of the CSV file were changed', async () => {
    const file = exportsOf({ source }).find(({ name }) => name === 'documents.csv');
    for (let pass = 0; pass < 2; pass++) for await (const _ of file.chunks());
    expect(file.notes).toHaveLength(1);
    expect(file.notes[0]).toMatch(/"id", "body", 3 cells got an apostrophe.* 1 cell was cut.*"row".*Parquet/);
  });

  test('Parquet has every value as it was, in row groups that run on across pieces', async () => {
    const piece = { model: smallModel(), corpus: smallCorpus(), source };
    const whole = { pieces: () => Array.from({ length: 120 }, () => piece) };
    const chunks = await chunksOf('documents.parquet', { whole });
    expect(chunks.length).toBeGreaterThan(1);
    const input = await read([fileFrom('a.parquet', new Blob(chunks))], { textColumn: 'body' });
    expect(input.columns).toEqual((await lines('documents.csv', { source }))[0].split(','));
    const own = rows.map((cells) => cells.with(3, String(cells[3])));
    expect(input.cells.slice(-3)).toEqual([
      [...own[0], 358, 'ok', 6, 0, 0.875, 0.125],
      [...own[1], 359, 'empty', 0, null, 0.5, 0.5],
      [...own[2], 360, 'ok', 2, 1, 0.25, 0.75],
    ]);
  });

  test.each(['id', 'key'])(
    'the rows of a subset have their numbers in the whole table, beside %s',
    async (name) => {
      const csv = `${name},text,n\na,warm bread,0\nb,late boat,1\nc,warm boat,1\nd,late bread,0\ne,a boat,1\n`;
      const input = await read({ 'a.csv': csv }, { where: 'n=1' });
      const records = csvRecords(
        await written('documents.csv', { source: input, corpus: smallCorpus({ ids: input.ids }) }),
      );
      expect(records.map(({ row }) => row)).toEqual(['2', '3', '5']);
      expect(records[0]).not.toHaveProperty('input_row');
    },
  );
});

describe('documents.csv', () => {
  test('has a byte-order mark, CRLF, and a marked row for an empty document', async () => {
    expect(await written('documents.csv')).toBe(
      '\uFEFFid,row,status,tokens,top_topic,topic_0,topic_1\r\n' +
        '1,1,ok,6,0,0.875,0.125\r\n2,2,empty,0,,0.5,0.5\r\n3,3,ok,2,1,0.25,0.75\r\n',
    );
  });

  test("gives back the user's columns in place, and renames ours on a clash", async () => {
    const columns = ['Status', 'body', 'topic_1', 'webtopics_status', 'ticket'];
    const rows = [
      ['open', 'a, "b"', 1, null, 'T1'],
      ['', '', 2, true, 'T2'],
      ['shut', '=c', 3, 'x', 'T3'],
    ];
    expect(
      await lines('documents.csv', { source: tableSource(columns, rows, { idColumn: 'ticket' }) }),
    ).toEqual([
      `${columns.join()},row,webtopics_webtopics_status,tokens,top_topic,webtopics_topic_0,webtopics_topic_1`,
      'open,"a, ""b""",1,,T1,1,ok,6,0,0.875,0.125',
      ',,2,true,T2,2,empty,0,,0.5,0.5',
      "shut,'=c,3,x,T3,3,ok,2,1,0.25,0.75",
    ]);
  });

  test('shows metadata and text where there is no table', async () => {
    const corpus = smallCorpus({ metadata: [{ year: 1790 }, {}, { constructor: 'x' }] });
    const rows = csvRows(await written('documents.csv', { corpus, source: { documents: ['a', 'b', 'c'] } }));
    expect(rows.map((row) => row.slice(0, 4).join())).toEqual([
      'id,year,constructor,text',
      '1,1790,,a',
      '2,,,b',
      '3,,x,c',
    ]);
  });

  test('gives a duplicate the topics of what it repeats', async () => {
    const rows = await lines('documents.csv', { corpus: smallCorpus({ duplicates: [[1, 0]] }) });
    expect(rows[0]).toContain('status,duplicate_of,tokens');
    expect(rows[2]).toBe('2,2,duplicate,1,6,0,0.875,0.125');
  });

  test('tells unknown words from no words', async () => {
    const { docTopic, documentLengths: knownTokens } = smallModel();
    const inference = { docTopic, knownTokens, unknownTokens: Float32Array.of(1, 4, 0) };
    expect((await lines('documents.csv', { inference }))[2]).toBe('2,2,unknown_words,0,4,,0.5,0.5');
  });

  test('keeps one row for a text that was cut, with its passages in passages.csv', async () => {
    const passages = { sources: Uint32Array.of(0, 0, 0), spans: Uint32Array.of(0, 4, 5, 7, 8, 12) };
    const corpus = smallCorpus({ passages, ids: ['a#1', 'a#2', 'a#3'] });
    const source = { documents: [{ id: 'a', text: 'One. 2. Two.' }] };
    expect((await lines('documents.csv', { corpus, source }))[1]).toBe(
      'a,One. 2. Two.,1,3,ok,8,0,0.71875,0.28125',
    );
    expect((await lines('documents.csv', { corpus }))[1]).toBe('a,1,3,ok,8,0,0.71875,0.28125');
    expect(await lines('passages.csv', { corpus, source })).toEqual([
      'id,row,passage,start,end,text,status,tokens,top_topic,topic_0,topic_1',
      'a,1,1,0,4,One.,ok,6,0,0.875,0.125',
      'a,1,2,5,7,2.,empty,0,,0.5,0.5',
      'a,1,3,8,12,Two.,ok,2,1,0.25,0.75',
    ]);
  });

  test.each([[['a', 'b']], [['a', 'b', 'c', 'd']], [['a', { id: 'other', text: 'b' }, 'c']]])(
    "refuses rows that are not the corpus's",
    async (documents) => {
      await expect(written('documents.csv', { source: { documents } })).rejects.toThrow(
        /no longer has the rows/,
      );
    },
  );

  test('is streamed: the first chunk comes long before the last row is read', async () => {
    const size = 20_000;
    let read = 0;
    function* documents() {
      while (read++ < size) yield 'text';
    }
    const corpus = smallCorpus({ offsets: new Uint32Array(size + 1), ids: Array(size).fill('x') });
    const model = smallModel({
      docTopic: new Float32Array(2 * size).fill(0.5),
      documentLengths: new Float32Array(size),
    });
    const file = exportsOf({ model, corpus, source: { documents: documents() } }).find(
      ({ name }) => name === 'documents.csv',
    );
    expect((await file.chunks().next()).value.length).toBeLessThan(70_000);
    expect(read).toBeLessThan(size / 4);
  });
});

test('sentences.csv has each sentence with its topics and attention', async () => {
  const sequence = {
    sentenceOffsets: Uint32Array.of(0, 4, 6, 8),
    documentOffsets: Uint32Array.of(0, 2, 2, 3),
    sentenceSpans: Uint32Array.of(0, 2, 3, 5, 0, 2),
  };
  const results = {
    model: smallModel(SENTENCE_FIELDS),
    corpus: smallCorpus({ sequence }),
    source: { documents: ['A. B.', '', 'C.'] },
  };
  expect(await lines('sentences.csv', results)).toEqual([
    'id,row,sentence,start,end,text,tokens,top_topic,topic_0,topic_1,attention_lag_1,attention_document',
    '1,1,1,0,2,A.,4,0,1,0,0.5,0.5',
    '1,1,2,3,5,B.,2,0,0.75,0.25,0.625,0.375',
    '3,3,1,0,2,C.,2,1,0.25,0.75,0,1',
  ]);
});

test('the model comes first, and files that do not apply are not listed', async () => {
  const names = exportsOf().map(({ name }) => name);
  expect(names.slice(0, 4)).toEqual(['model.safetensors', 'topics.csv', 'documents.csv', 'topic-words.csv']);
  expect(loadModel((await chunksOf('model.safetensors'))[0]).topics).toBe(2);
});

test('an export stops when aborted', async () => {
  await expect(written('documents.csv', { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: 'aborted',
  });
});

test('every export has one order of topics, even when the largest is not first', async () => {
  const model = smallModel({ wordCounts: Float32Array.of(1, 0, 1, 0, 0, 3, 0, 3), names: ['fruit', ''] });
  const topics = csvRecords(await written('topics.csv', { model }));
  expect(topics).toMatchObject([
    { topic: '0', name: 'fruit', share: '0.25', top_words: 'apple, pear, new york, 北京' },
    { topic: '1', name: '', share: '0.75', top_words: 'new york, 北京, apple, pear' },
  ]);
  expect((await lines('topic-words.csv', { model }))[5]).toBe('1,1,new york,0.5');
  const json = JSON.parse(await written('results.json', { model }));
  expect(json.topics[1]).toMatchObject({ topic: 1, share: 0.75 });
  expect(json.documents[2]).toMatchObject({ id: '3', status: 'ok', topTopic: 1, shares: [0.25, 0.75] });
  const chart = JSON.parse(await written('ldavis.json', { model }));
  expect(chart['topic.order']).toEqual([1, 2]);
  expect(chart.mdsDat).toMatchObject({ topics: [1, 2], Freq: [25, 75] });
});

test("ldavis.json holds each topic's 30 most relevant words at every step of the slider", async () => {
  const random = createRandom(1, 'test');
  const words = Array.from({ length: 6000 }, () => Math.floor(400 * random() ** 2));
  const corpus = corpusFromCounts({
    offsets: Array.from({ length: 101 }, (_, d) => 60 * d),
    words,
    counts: words.map(() => 0.5 + random()),
    vocabulary: Array.from({ length: 400 }, (_, w) => `<w${w}>`),
  });
  const model = await fitLda(corpus, { topics: 3, backend: 'reference', maxPasses: 5 });
  const text = await written('ldavis.json', { model, corpus });
  expect(text).not.toContain('<');
  const { tinfo } = JSON.parse(text);
  for (const k of [0, 1, 2]) {
    const listed = tinfo.Term.filter((_, i) => tinfo.Category[i] === `Topic${k + 1}`);
    for (const relevance of [0, 0.01, 0.3, 0.6, 1]) {
      expect(listed).toEqual(
        expect.arrayContaining(model.topWords(k, { count: 30, relevance }).map(({ word }) => word)),
      );
    }
  }
});

describe.each([
  ['corpus.ldac', '2 0:3 1:0.1\n0\n2 2:1 3:1\n'],
  ['corpus.uci', '3\n4\n4\n1 1 3\n1 2 0.1\n3 3 1\n3 4 1\n'],
  ['corpus.mtx', '%%MatrixMarket matrix coordinate real general\n3 4 4\n1 1 3\n1 2 0.1\n3 3 1\n3 4 1\n'],
])('%s', (name, expected) => {
  const corpus = smallCorpus({ counts: Float32Array.of(3, 0.1, 1, 1) });

  test('follows its format', async () => expect(await written(name, { corpus })).toBe(expected));

  test('reads back as the same corpus', async () => {
    const vocabulary = fileFrom('corpus.vocab', await written('corpus.vocab', { corpus }));
    const open = (wanted) => (wanted === vocabulary.name ? vocabulary : undefined);
    expect((await readInput(fileFrom(name, await written(name, { corpus })), { open })).corpus).toMatchObject(
      corpus,
    );
  });
});

test('a word with a line break is refused, since it would shift every later id', async () => {
  const corpus = smallCorpus({ vocabulary: ['a', 'b\nc', 'd', 'e'] });
  await expect(written('corpus.vocab', { corpus })).rejects.toMatchObject({ code: 'invalid-corpus' });
});

test('shares are spelt as JavaScript spells them when rounded', () => {
  const values = fc.array(
    fc.oneof(
      fc.float({ min: 0, max: 1 }),
      fc.nat(1e6).map((n) => n / 1e6),
      fc.double(),
    ),
  );
  const same = (run) => listRounded(run) === run.map((value) => `,${rounded(value)}`).join('');
  expect(listRounded([0, 0.25, 1e-6, 1])).toBe(',0,0.25,0.000001,1');
  fc.assert(fc.property(values, same), { seed: 1 });
});
