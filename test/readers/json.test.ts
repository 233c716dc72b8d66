import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failure, read } from './support.ts';

const open = (value, options?) => read({ 'a.json': JSON.stringify(value) }, options);
const mapOf = (keys, valueAt) => Object.fromEntries(keys.map((key, i) => [key, valueAt(i)]));
const sentence = (i) => `The boat number ${i} left late in the evening`;

const ORIENTATIONS = {
  records: (columns, index, data) => data.map((row) => mapOf(columns, (c) => row[c])),
  columns: (columns, index, data) => mapOf(columns, (c) => mapOf(index, (r) => data[r][c])),
  index: (columns, index, data) => mapOf(index, (r) => mapOf(columns, (c) => data[r][c])),
  split: (columns, index, data) => ({ columns, index, data }),
  values: (columns, index, data) => data,
  list: (columns, index, data) => mapOf(columns, (c) => data.map((row) => row[c])),
  table: (columns, index, data) => ({
    schema: { fields: columns.map((name) => ({ name, type: 'string' })), primaryKey: ['index'] },
    data: data.map((row, r) => ({ index: index[r], ...mapOf(columns, (c) => row[c]) })),
  }),
};

test.each(Object.keys(ORIENTATIONS))(
  "pandas' orientation %s gives a text a row, whatever its names and shape",
  (name) => {
    const keyOf = fc.constantFrom(
      (i) => i,
      (i) => 5 * i + 3,
      (i) => `doc-${'abcdefghijkl'[i]}`,
    );
    const columns = fc
      .shuffledSubarray(['year', 'desk', 'q', 'wert'])
      .map((others) => ['bericht', ...others]);
    return fc.assert(
      fc.asyncProperty(fc.integer({ min: 2, max: 12 }), columns, keyOf, async (length, names, key) => {
        const texts = Array.from({ length }, (_, i) => sentence(i));
        const data = texts.map((text, i) =>
          names.map((column) => ({ bericht: text, desk: 'news' })[column] ?? 2000 + i),
        );
        const index = texts.map((_, i) => key(i));
        expect((await open(ORIENTATIONS[name](names, index, data))).texts).toEqual(texts);
      }),
      { seed: 1, numRuns: 60 },
    );
  },
);

test('an index that says something is the id, and a Series is a column', async () => {
  const texts = [sentence(1), sentence(2)];
  for (const value of [
    { story: { 7: texts[0], 9: texts[1] } },
    { 7: texts[0], 9: texts[1] },
    { name: 'story', index: [7, 9], data: texts },
  ])
    expect(await open(value)).toMatchObject({ ids: ['7', '9'], texts });
});

test('a square of texts is refused until its column is named', async () => {
  const square = {
    ann: { before: sentence(1), after: sentence(2) },
    bob: { before: sentence(3), after: sentence(4) },
  };
  expect(await failure(open(square))).toMatch(
    /columns may be "ann", "bob", or "before", "after".*textColumn/,
  );
  expect((await open(square, { textColumn: 'after' })).texts).toEqual([sentence(2), sentence(4)]);
});

describe('nested lists', () => {
  const qas = [{ id: 'q', question: 'When did the boat leave the harbour that day?' }];
  const articles = [0, 2].map((n) => ({
    title: `t${n}`,
    paragraphs: [n, n + 1].map((i) => ({ context: sentence(i), qas })),
  }));
  const texts = [0, 1, 2, 3].map(sentence);

  test.each([[{ version: '1', data: articles }], [articles]])(
    'give the texts, with the fields around them',
    async (value) => {
      const input = await open(value);
      expect(input.texts).toEqual(texts);
      expect(input.rows.map(({ metadata }) => metadata.title)).toEqual(['t0', 't0', 't2', 't2']);
    },
  );

  test('are chosen by their path, or by the text column', async () => {
    const file = { data: articles };
    for (const options of [{ jsonPath: 'data[].paragraphs[].qas' }, { textColumn: 'question' }])
      expect((await open(file, options)).texts).toEqual(texts.map(() => qas[0].question));
    expect((await open(file, { textColumn: 'title' })).texts).toEqual(['t0', 't2']);
    expect(await failure(open(file, { jsonPath: 'data.x' }))).toMatch(/one of "data", "data.paragraphs"/);
  });

  test('of any depth give every item once, in order', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 4 }),
        async (sizes) => {
          const all = [];
          const make = ([size, ...rest]: number[]) =>
            size
              ? { n: size, part: Array.from({ length: size }, () => make(rest)) }
              : { said: all[all.push(sentence(all.length)) - 1] };
          expect((await open(make(sizes))).texts).toEqual(all);
        },
      ),
      { seed: 1, numRuns: 50 },
    ));

  test('leave a post its row, and a record without items too', async () => {
    const replies = texts.map((body) => ({ body }));
    const posts = await open([
      { text: 'warm bread', replies },
      { text: 'late boat', replies: [] },
    ]);
    expect(posts.texts).toEqual(['warm bread', 'late boat']);
    expect(posts.notes).toContain("jsonPath: 'replies'");
    expect(
      (
        await open([
          { id: 1, replies },
          { id: 2, replies: [] },
        ])
      ).texts,
    ).toEqual([...texts, '']);
  });

  test('of quotations do not take the place of a text with an unusual name', async () => {
    const input = await open(texts.map((text) => ({ bericht: text, spans: [{ text: text.slice(4) }] })));
    expect(input.texts).toEqual(texts);
  });

  test('side by side are groups if they are alike, and otherwise a choice', async () => {
    const records = texts.map((text) => ({ text }));
    const groups = await open({ train: records.slice(0, 3), test: records.slice(3) });
    expect(groups.cells).toEqual(texts.map((text, i) => [text, i < 3 ? 'train' : 'test']));
    const two = { posts: records, comments: texts.map((body) => ({ body })) };
    expect(await failure(open(two))).toMatch(/two lists, "posts", "comments".*jsonPath/);
    expect((await open(two, { jsonPath: 'comments' })).columns).toEqual(['body']);
  });
});

test('pages of results are read in any wrapping, and empty ones hold no row', async () => {
  const meta = { next: 'x'.repeat(500) };
  const includes = { users: [{ description: sentence(9) }] };
  const pages = [
    {
      data: [
        { id: 'a', text: sentence(1) },
        { id: 'b', text: sentence(2) },
      ],
      includes,
      meta,
    },
    { data: [], meta },
    { meta: { result_count: 0 } },
    { data: [{ id: 'c', text: sentence(3) }], includes, meta },
  ];
  const written = pages.map((page) => JSON.stringify(page));
  const folder = Object.fromEntries(written.map((page, p) => [`${p}.json`, page]));
  for (const files of [folder, { 'a.jsonl': written.join('\n') }, { 'a.json': `[${written.join()}]` }]) {
    const input = await read(files);
    expect(input).toMatchObject({ ids: ['a', 'b', 'c'], texts: [1, 2, 3].map(sentence) });
    expect(input.notes).toMatch(/no rows in 1.json, 2.json|Left out 2 records/);
  }
});

test('a list of rows may start with its header', async () => {
  const input = await open({ range: 'A1:B3', values: [['comment', 'n'], [sentence(1), '1'], [sentence(2)]] });
  expect(input.cells).toEqual([
    [sentence(1), '1'],
    [sentence(2), null],
  ]);
});
