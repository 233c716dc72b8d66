import { expect, test } from 'vitest';
import { sharePanel } from '../../bench/effects/panels.ts';
import { isolated, pointsOf } from '../../src/views/figures/trend.ts';
import { TrendFinder } from '../../src/views/trends.ts';

const { model, corpus } = sharePanel();
const metadata = corpus.metadata.map(({ thread: _thread, ...row }) => row);
const trend = (column, comparison = {}, rows = metadata) =>
  new TrendFinder({ model, corpus: { metadata: rows } }).trend(column, comparison);
const width = ({ bins: [{ low, high }] }) => high[0] - low[0];

test('texts of one speaker count together unless the reader says otherwise', async () => {
  const [usual, independent] = [await trend('party'), await trend('party', { cluster: '' })];
  expect([usual.cluster, usual.differences.cluster, independent.cluster]).toEqual([
    'speaker',
    'speaker',
    undefined,
  ]);
  expect(width(usual)).toBeGreaterThan(width(independent));
  expect(usual.methods).toMatch(/clustered by speaker/);
  expect((await trend('speaker', { cluster: 'speaker' })).cluster).toBeUndefined();
});

test('a split compares its groups with the other column held constant', async () => {
  const { bins, differences } = await trend('year', {
    split: 'party',
    holding: ['age', 'year'],
    period: 'decade',
  });
  expect(bins.map(({ label, group }) => `${label} ${group}`).slice(2, 4)).toEqual([
    '1990–1999 Whig',
    '2000–2009 Green',
  ]);
  expect(differences).toMatchObject({ column: 'party', holding: ['year', 'age'] });
});

test('a period without texts is a gap', async () => {
  const rows = metadata.map((row, t) => ({ ...row, year: [2000, 2001, 2003, 2005, 2006][t % 5] }));
  const points = pointsOf(await trend('year', {}, rows), 0);
  expect(points.map(({ stretch }) => stretch)).toEqual([0, 0, 2, 3, 3]);
  expect(isolated(points).map(({ label }) => label)).toEqual(['2003']);
});

test('a formula gives the curves of its own columns', async () => {
  const comparison = { formula: 'party * s(date, 4)' };
  expect(await trend('date', comparison)).toMatchObject({ ...comparison, kind: 'date', split: 'party' });
  expect((await trend('age', comparison)).formula).toBeUndefined();
});
