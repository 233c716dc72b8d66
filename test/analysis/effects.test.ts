import { describe, expect, test } from 'vitest';
import { PLANTED, plantedPanel, sharePanel } from '../../bench/effects/panels.ts';
import { adjustP } from '../../src/analysis/effects/significance.ts';
import { estimateEffects, prevalence } from '../../src/analysis/index.ts';
import { dot, mean } from '../../src/analysis/statistics.ts';
import { indices, largest } from '../../src/core/arrays.ts';
import { buildCorpus, fit, fitLda } from '../../src/index.ts';
import { METHOD_NAMES } from '../../src/models/registry.ts';
import { themedRows } from '../demo/samples.ts';
import { sharesOf } from './models.ts';
import fromR from './sandwich.json';

const { model, corpus } = sharePanel();
const effects = (formula, options = {}, more = (_row, _t) => ({})) =>
  estimateEffects(
    model,
    { metadata: corpus.metadata.map((row, t) => ({ ...row, ...more(row, t) })) },
    { formula, ...options },
  );
const ofTopic = (rows, k = 0) => rows.filter(({ topic }) => topic === k);

test.each(fromR)('matches lm and sandwich in R for $options', async ({ options, byTopic }) => {
  const { coefficients, contrasts, curves } = await estimateEffects(model, corpus, options);
  const rows = [
    ...coefficients,
    ...contrasts.filter(({ level, reference }) => level === 'Whig' && reference === 'Green'),
    ...curves.filter(({ value, split }) => value === 'Labour' && !split),
  ];
  byTopic.forEach(({ estimates, errors }, k) => {
    const own = ofTopic(rows, k);
    expect(own.map(({ estimate }) => estimate)).toEqual(estimates.map((value) => expect.closeTo(value, 7)));
    expect(own.map(({ standardError }, i) => standardError / errors[i])).toEqual(
      errors.map(() => expect.closeTo(1, 6)),
    );
  });
});

test('gives two groups of equal size the t-test, and adjusts p-values as R does', async () => {
  const shares = sharesOf([1, 2, 4, 3, 6, 8].map((eighths) => [eighths / 8, 1 - eighths / 8]));
  const metadata = 'aaabbb'.split('').map((group) => ({ group }));
  const [contrast] = (await estimateEffects(shares, { metadata }, { formula: 'group' })).contrasts;
  expect([contrast.df, contrast.p, contrast.low]).toEqual(
    [4, 0.12139289, -0.17321449].map((value) => expect.closeTo(value, 6)),
  );
  const p = [0.04, 0.01, NaN, 0.03, 0.6];
  expect(adjustP(p, 'BH').map((value) => value.toFixed(3))).toEqual([
    '0.053',
    '0.040',
    'NaN',
    '0.053',
    '0.600',
  ]);
  expect(adjustP(p, 'holm').map((value) => value.toFixed(3))).toEqual([
    '0.090',
    '0.040',
    'NaN',
    '0.090',
    '0.600',
  ]);
});

test('covers a planted effect in texts of 6 tokens, despite confounding and clusters', async () => {
  const { topics: K, words: V, effect } = PLANTED;
  const [found, shuffled] = [[], []];
  for (let seed = 1; seed <= 15; seed++) {
    const panel = plantedPanel(seed, 6);
    const fitted = await fitLda(panel.corpus, { topics: K, seed, starts: 1, threads: 1 });
    const [topic] = largest(
      indices(K).map((k) => dot(panel.topicWord[0], fitted.topicWord.subarray(k * V))),
      1,
    );
    const by = async (column) =>
      (await estimateEffects(fitted, panel.corpus, { formula: `${column} + s(year)`, cluster: 'speaker' }))
        .contrasts;
    found.push((await by('party'))[topic]);
    shuffled.push(...(await by('shuffled')));
  }
  expect(mean(found.map(({ estimate }) => estimate / effect))).toSatisfy(
    (ratio) => Math.abs(ratio - 1) < 0.2,
  );
  expect(found.filter(({ low, high }) => low < effect && effect < high).length).toBeGreaterThan(11);
  expect(mean(shuffled.map(({ p }) => Number(p < 0.05)))).toBeLessThan(0.12);
});

test.each(METHOD_NAMES)(
  'takes the prior out of the shares of %s, for its own texts and new ones',
  async (method) => {
    const rows = themedRows(60).map(({ text }, i) => ({ text, metadata: { theme: `t${i % 3}` } }));
    const texts = await buildCorpus(rows);
    const fitted = await fit(texts, {
      method,
      topics: 3,
      starts: 1,
      threads: 1,
      ...(['em', 'mixture'].includes(method) ? {} : { alpha: 1 }),
    });
    const inference = await fitted.infer(texts);
    for (const source of [fitted, inference]) {
      const { curves } = await estimateEffects(source, texts, { formula: 'theme' });
      const shares = curves.filter(({ value }) => value === 't0').map(({ estimate }) => estimate);
      expect(mean(shares)).toBeCloseTo(1 / 3, 4);
      expect(Math.min(...shares)).toBeGreaterThan(-1e-5);
      expect([...(await prevalence(source, texts, 'theme')).bins[0].share]).toEqual(
        shares.map((share) => expect.closeTo(share, 5)),
      );
    }
  },
);

test('does not flatten short texts', async () => {
  const short = {
    ...sharesOf(
      [0, 0, 1, 1].map((k) => (k ? [0.25, 0.75] : [0.75, 0.25])),
      [2, 2, 2, 2],
    ),
    alpha: Float32Array.of(1, 1),
  };
  const { bins } = await prevalence(
    short,
    { metadata: 'aabb'.split('').map((group) => ({ group })) },
    'group',
  );
  expect(bins.map(({ share }) => share[0])).toEqual([1, 0]);
});

test('counts the passages of a text once', async () => {
  const twice = (items) => items.flatMap((item) => [item, item]);
  const rows = indices(400).map((t) => [...model.docTopic.subarray(3 * t, 3 * t + 3)]);
  const passages = { sources: Uint32Array.from(twice(indices(400))) };
  const cut = await estimateEffects(
    sharesOf(twice(rows)),
    { metadata: twice(corpus.metadata), passages },
    { formula: 'party' },
  );
  expect(cut.coefficients).toEqual((await effects('party')).coefficients);
});

describe('formulas', () => {
  test('name their terms, with quoted columns and a chosen reference', async () => {
    const { coefficients, contrasts } = await effects(
      '~ (party + s(age, df = 2)) * `年 份`',
      { reference: { party: 'Whig' } },
      ({ year }) => ({ '年 份': year }),
    );
    expect(
      ofTopic(coefficients)
        .map(({ term }) => term)
        .join(),
    ).toBe(
      '(Intercept),party[Green],party[Labour],s(age)[1],s(age)[2],年 份,party[Green]:年 份,party[Labour]:年 份,s(age)[1]:年 份,s(age)[2]:年 份',
    );
    expect(ofTopic(contrasts).map(({ level, reference }) => `${level}-${reference}`)).toEqual([
      'Green-Whig',
      'Labour-Whig',
      'Labour-Green',
    ]);
  });

  test('give a list a coefficient for each item', async () => {
    const { coefficients } = await effects('tags', {}, (_, t) => ({
      tags: ['["a"]', '["a","b"]', '["b"]', '[]'][t % 4],
    }));
    expect(ofTopic(coefficients).map(({ term }) => term)).toEqual(['(Intercept)', 'tags[a]', 'tags[b]']);
  });

  test('keep a curve within its group’s texts', async () => {
    const { curves } = await effects('era * year', {}, ({ year }, t) => ({
      era: year > 2005 && t % 2 ? 'late' : 'any',
    }));
    const late = ofTopic(curves).filter(({ group }) => group === 'late');
    expect([late[0].value, late.at(-1).value]).toEqual([2006, 2019]);
  });

  test('give the curve of a group that lacks some years, as R does, and nothing that would guess at those', async () => {
    const { curves, contrasts, notes } = await effects(
      'era * s(year)',
      { cluster: 'speaker' },
      ({ year }, t) => ({
        era: year > 2005 && t % 2 ? 'late' : 'any',
      }),
    );
    expect(ofTopic(curves).find(({ group, value }) => group === 'late' && value === 2012)).toMatchObject({
      estimate: expect.closeTo(0.2530631196, 8),
      standardError: expect.closeTo(0.0698863718, 8),
    });
    expect(contrasts).toEqual([]);
    expect(
      Math.min(
        ...curves
          .filter(({ column }) => column === 'year')
          .flatMap(({ value, group }) => (group === 'any' ? [] : value)),
      ),
    ).toBeGreaterThan(2003);
    expect(notes.join()).toMatch(/"era" and "year" have no texts, so we left out 1 difference.*write \+/);
  });

  test('do not carry a short line far beyond its texts', async () => {
    const { contrasts } = await effects('era * age', {}, ({ age }, t) => ({
      era: age < 21 ? 'young' : t % 2 ? 'odd' : 'even',
    }));
    expect(ofTopic(contrasts).map(({ level, reference }) => [level, reference])).toEqual([['odd', 'even']]);
  });

  test('keep the texts without a source, each as its own', async () => {
    const withSources = (blank) =>
      effects('party', { cluster: 'speaker' }, (_, t) => (t < 20 ? { speaker: blank(t) } : {}));
    const [blank, named] = [await withSources(() => ''), await withSources((t) => `only ${t}`)];
    expect([blank.texts, blank.clusters]).toEqual([400, named.clusters]);
    expect(blank.contrasts[0].standardError).toBeCloseTo(named.contrasts[0].standardError, 12);
  });

  test('count the texts that they leave out', async () => {
    const result = await effects('party + age', {}, (_, t) => (t < 90 ? { age: t % 2 ? 'NA' : null } : {}));
    expect(result).toMatchObject({
      texts: 310,
      leftOut: 90,
      methods: expect.stringMatching(/left out 90 without a usable value of "age"/),
    });
  });

  test('give no error for a group of one cluster, but do for the rest', async () => {
    const { contrasts, notes } = await effects('party', { cluster: 'speaker' }, ({ speaker }) =>
      speaker === 's0' ? { party: 'Solo' } : {},
    );
    for (const { level, reference, p } of contrasts)
      expect(Number.isNaN(p)).toBe([level, reference].includes('Solo'));
    expect(notes.join()).toMatch(/single value of "speaker", such as party\[Solo\]/);
  });

  test('may hold the clusters themselves constant', async () => {
    const { coefficients, curves } = await effects('year + speaker', { cluster: 'speaker' });
    expect(coefficients.find(({ term, topic }) => term === 'year' && topic === 1).p).toBeLessThan(0.001);
    expect(curves.find(({ column }) => column === 'year').standardError).toBeGreaterThan(0);
  });

  test.each([
    ['party + speaker', {}, /"speaker" is collinear with "party"/],
    ['age + months', {}, /"months" is collinear with "age"/],
    ['party + agee', {}, /no column "agee". It has speaker/],
    ['party', { cluster: 'nobody' }, /no column "nobody"/],
    ['age', { cluster: 'party' }, /only 3 values, too few clusters/],
    ['party', { reference: { party: 'Tory' } }, /no group "Tory". It has Green/],
    ['party', { reference: { age: 1 } }, /not in the formula/],
    ['s(party)', {}, /needs numbers or dates/],
    ['s(sitting, 5)', {}, /needs over 5 different values/],
    ['title', {}, /Nearly every text has its own/],
    ['thread * speaker', {}, /at most 1,000/],
    ['party:age', {}, /Write party \* age/],
    ['age + s(age)', {}, /Keep one/],
    ['log(age)', {}, /only s\(\) and factor\(\)/],
    ['share ~ age', {}, /before "~"/],
    ['party - 1', {}, /"-" where it cannot be read/],
    ['', {}, /ends too soon/],
    [undefined, {}, /formula must be a string/],
  ])('refuse %s with %j', async (formula, options, message) => {
    await expect(
      effects(formula, options, ({ age }, t) => ({ months: 12 * age, title: `title ${t}` })),
    ).rejects.toThrow(message);
  });
});

test('prevalence holds constant and clusters as the regression does', async () => {
  const { bins } = await prevalence(model, corpus, 'party', { holding: ['year'], cluster: 'speaker' });
  const { curves } = await effects('party + s(year)', { cluster: 'speaker' });
  bins.forEach(({ label, share, low, high }) => {
    const point = curves.find(({ value }) => value === label);
    expect(share[0]).toBeCloseTo(point.estimate, 6);
    expect([low[0] < Math.max(point.low, 0) + 1e-6, high[0] > point.high - 1e-6]).toEqual([true, true]);
  });
});
