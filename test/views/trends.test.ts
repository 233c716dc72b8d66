import { expect, test } from 'vitest';
import { sharePanel } from '../../bench/effects/panels.ts';
import { chooseGroups, isolated, pointsOf } from '../../src/views/figures/trend.ts';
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

const changed = (change) => metadata.map((row, t) => ({ ...row, ...change(row, t) }));

test.each([
  ['some are blank', 'party', {}, (_, t) => (t % 10 ? {} : { speaker: '' })],
  ['each is alone in its period', 'date', { split: 'party', period: 'month' }, () => ({})],
  ['most groups are rare', 'post', {}, (_, t) => ({ post: t % 4 ? `usual ${t % 2}` : `rare ${t}` })],
  ['each has several voices', 'party', {}, ({ speaker }, t) => ({ voice: `${speaker} ${t % 3}` })],
])(
  'speakers are found, for means and differences alike, though %s',
  async (_, column, comparison, change) => {
    const { cluster, differences } = await trend(column, comparison, changed(change));
    expect([cluster, (differences ?? { cluster }).cluster]).toEqual(['speaker', 'speaker']);
  },
);

test('a curve has a gap where its group has no texts', async () => {
  const rows = changed(({ year }, t) => ({
    era: (year < 2000 || year > 2009) && t % 2 ? 'in power' : 'any',
  }));
  const points = pointsOf(await trend('year', { formula: 'era * s(year, 3)' }, rows), 0);
  const stretches = (era) =>
    new Set(points.filter(({ group }) => group === era).map(({ stretch }) => stretch)).size;
  expect([stretches('any'), stretches('in power')]).toEqual([1, 2]);
});

test('of many groups a chart shows the largest or, if they are of one size, the highest', () => {
  const groups = (textsOf) =>
    Array.from({ length: 50 }, (_, g) => ({ label: `g${g}`, texts: textsOf(g), share: g / 100 }));
  expect(chooseGroups(groups((g) => (g < 40 ? 8 : 7)))).toMatchObject({
    labels: { 0: 'g49', length: 24 },
    note: 'These are the 24 of 50 groups that have the highest shares.',
  });
  expect(chooseGroups(groups((g) => 1000 / (g + 1))).labels[0]).toBe('g23');
});

test('a note tells of groups that are left out, or differ only in their capitals', async () => {
  const rows = changed((_, t) => ({
    post: t < 200 ? ['Prime Minister', 'Prime minister'][t % 2] : `p${t % 10}`,
  }));
  expect((await trend('year', { split: 'post' }, rows)).note).toMatch(
    /8 largest of 12.*include 4 of the same size.*"Prime Minister" and "Prime minister".*80 outside the largest groups/,
  );
});
