import { describe, expect, test } from 'vitest';
import { prevalence, prevalenceColumns } from '../../src/analysis/index.ts';
import { createRandom, drawDirichlet } from '../../src/core/random.ts';
import { sharesOf } from './models.ts';

const range = (length, map) => Array.from({ length }, (_, i) => map(i));
const corpusOf = (values) => ({ metadata: values.map((value) => ({ value })) });
const by = (values, options?) =>
  prevalence(sharesOf(values.map(() => [0.5, 0.5])), corpusOf(values), 'value', options);
const labels = async (values, options?) => (await by(values, options)).bins.map(({ label }) => label);
const column = async (values) => (await prevalenceColumns(corpusOf(values)))[0];
const day = (i) => new Date(Date.UTC(2020, 0, 1 + i)).toISOString();

describe('dates', () => {
  test.each([
    ['2021-03-04', '2021-12-25'],
    [' 2021-03-04T23:30:00-08:00', '2021-12-25 00:00:00'],
    ['2021/3/4', '2021.12.25'],
    [20210304, 20211225],
    ['2021年3月4日', '2021年12月25日 10:00'],
    ['04/03/2021', '25/12/2021 9:15'],
    ['3/4/2021 9:15 PM', '12/25/2021'],
    ['4.3.2021', '25.12.2021'],
    ['4 March 2021', '25-DEC-2021'],
    ['March 4th, 2021', 'Dec. 25 2021'],
    ['Thu, 4 Mar 2021 10:00:00 +0000', 'Sat Dec 25 10:00:00 +0000 2021'],
  ])('reads %s and %s', async (...values) => {
    expect(await labels(values, { period: 'day' })).toEqual(['2021-03-04', '2021-12-25']);
  });

  test('reads years and months, and offers no period finer than is written', async () => {
    expect(await labels([1999, '1790', '2001.0', '2005年'])).toEqual(['1790', '1999', '2001', '2005']);
    expect(await labels(['2020-02', 'Jan 2020', '3/2020', '2020-04-09'])).toEqual([
      '2020-01',
      '2020-02',
      '2020-03',
      '2020-04',
    ]);
    await expect(by([1999, 2000], { period: 'month' })).rejects.toThrow(/do not give their month/);
  });

  test.each([
    [['01/02/2020', '03/04/2020'], /either the day or the month/],
    [['13/02/2020', '02/13/2020'], /day first but/],
    [['19/01/20', '20/02/19'], /year may come first or last/],
    [['2009-10', '2010-11'], /pairs of years/],
  ])('does not guess at %j', async (values, cause) => {
    expect(await by([...values, ...values])).toMatchObject({
      kind: 'group',
      note: expect.stringMatching(cause),
    });
    await expect(by(values)).rejects.toThrow(cause);
    await expect(by([...values, ...values], { period: 'year' })).rejects.toThrow(cause);
  });

  test('counts what it leaves out', async () => {
    const result = await by([...range(60, day), '2021-02-29', '9999-12-31', 'unknown', '', null]);
    expect(result).toMatchObject({ kind: 'date', leftOut: 5, note: expect.stringContaining('2021-02-29') });
  });

  test.each([
    ['day', range(200, (i) => day(i % 20))],
    ['week', range(1000, (i) => day(i % 300))],
    ['month', range(1000, day)],
    ['quarter', range(3000, day)],
    ['year', range(100, (i) => `${2000 + (i % 10)}-01-01`)],
    ['decade', range(230, (i) => 1790 + i)],
  ])('chooses the period %s', async (period, values) => {
    expect((await by(values)).period).toBe(period);
  });

  test('starts periods where the calendar does', async () => {
    const first = async (period) => (await by(['1969-12-31', '2020-01-01'], { period })).bins[0];
    expect(await first('week')).toMatchObject({ start: '1969-12-29' });
    expect(await first('quarter')).toMatchObject({ label: '1969 Q4', start: '1969-10-01' });
    expect(await first('decade')).toMatchObject({ label: '1960–1969', start: '1960-01-01' });
  });
});

describe('columns', () => {
  test.each([
    ['group', range(20, (i) => i % 2 === 0)],
    ['number', range(200, (i) => (i % 20 ? 1500 + (i % 2) * 100 : 2500))],
    ['none', range(20, (i) => `title ${i}`)],
    ['number', range(3000, (i) => i + 1)],
    ['none', range(20, () => 'same')],
    ['none', range(20, () => null)],
  ])('are of kind %s, case %#', async (kind, values) => {
    expect((await column(values)).kind).toBe(kind);
  });

  test('give groups in their natural order, however they are padded or composed', async () => {
    expect(await labels(['g10', 'g2 ', 'g2', 'é', 'e\u0301', 'g10'])).toEqual(['é', 'g2', 'g10']);
    expect(await labels([10, -1, 2.5, '10', -1, 2.5])).toEqual(['-1', '2.5', '10']);
  });

  test.each([
    [['["a","b"]', '["b"]', '["a"]', '["b","c"]']],
    [["['a', 'b']", "['b']", "['a']", "['b', 'c']"]],
    [['a; b', 'b', 'a', 'b;c']],
    [['a|b', 'b', 'a', 'b|c']],
    [['a, b', 'b', 'a', 'b, c']],
    [[['a', 'b'], ['b'], ['a'], ['b', 'c']]],
  ])('count the list %j under each of its values', async (values) => {
    const { bins } = await by([...values, ...values]);
    expect(bins.map(({ label, texts }) => label + texts)).toEqual(['a4', 'b6', 'c2']);
  });

  test.each([
    [['Adams, John', 'Adams, Sam', 'Tyler, John']],
    [['France', 'Lyon, France', 'Paris, France']],
    [['1,5', '2,5', '5,1']],
  ])('do not take %j for lists', async (values) => {
    expect(await labels([...values, ...values])).toEqual(values);
  });

  test('put many numbers in round ranges, with outliers at the ends', async () => {
    const ranges = await labels([...range(199, (i) => 20 + (i % 50)), 1e6]);
    expect([ranges[0], ranges.at(-1)]).toEqual(['20–24', '70 and over']);
    const ids = { metadata: range(40, (i) => ({ userId: i % 9, zip: `0${100 + (i % 5)}`, stars: i % 5 })) };
    expect((await prevalenceColumns(ids)).map(({ kind }) => kind)).toEqual(['group', 'group', 'number']);
  });

  test('keep the largest of many groups', async () => {
    const { bins, leftOut, note } = await by(range(3000, (i) => `g${i < 1000 ? i % 100 : 100 + (i % 1000)}`));
    expect([bins.length, bins[0].texts, leftOut]).toEqual([100, 10, 2000]);
    expect(note).toMatch(/100 largest of 1,100 groups/);
  });

  test('must exist and belong to the model', async () => {
    const model = sharesOf([[1]]);
    await expect(prevalence(model, corpusOf([1]), 'year')).rejects.toThrow(/no column "year". It has value/);
    await expect(prevalence(model, corpusOf([1, 2, 2]), 'value')).rejects.toThrow(
      /3 documents, but there are topic shares for 1/,
    );
  });
});

describe('shares', () => {
  const [rows, groups] = [
    [0.2, 0.4, 0.9, 0.7, 0.5].map((share) => [share, 1 - share]),
    ['a', 'a', 'b', 'b', 'b'],
  ];

  test('are means over the texts that have words', async () => {
    const { bins, leftOut } = await prevalence(
      sharesOf(rows, [10, 500, 10, 10, 0]),
      corpusOf(groups),
      'value',
    );
    expect(bins.map(({ share }) => share[0])).toEqual([expect.closeTo(0.3, 6), expect.closeTo(0.8, 6)]);
    expect([bins[1].texts, leftOut]).toEqual([2, 1]);
  });

  test('are no surer for cutting each text into passages', async () => {
    const cut = (items) => items.flatMap((item) => Array(8).fill(item));
    const passages = { sources: Uint32Array.from(cut([0, 1, 2, 3, 4])) };
    expect(
      await prevalence(
        sharesOf(cut(rows), Array(40).fill(12.5)),
        { ...corpusOf(cut(groups)), passages },
        'value',
      ),
    ).toMatchObject({ bins: (await prevalence(sharesOf(rows), corpusOf(groups), 'value')).bins });
  });

  test.each([
    [5, [0.1, 1.9]],
    [40, [0.1, 1.9]],
    [40, [0.02, 1.98]],
    [10, [3, 7]],
  ])(
    'have intervals that cover the truth about 19 times in 20, with %i texts from %j',
    async (texts, alpha) => {
      const random = createRandom(1, 'coverage');
      const model = sharesOf(range(500 * texts, () => [...drawDirichlet(random, alpha)]));
      const { bins } = await prevalence(model, corpusOf(range(500 * texts, (i) => i % 500)), 'factor(value)');
      const truth = alpha[0] / (alpha[0] + alpha[1]);
      const covered = bins.filter(({ low, high }) => low[0] <= truth && truth <= high[0]).length / 500;
      expect(covered).toBeGreaterThan(0.92);
      expect(covered).toBeLessThan(0.99);
    },
  );
});
