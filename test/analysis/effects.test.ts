import { describe, expect, test } from 'vitest';
import { PLANTED, plantedPanel, sharePanel } from '../../bench/effects/panels.ts';
import { estimateEffects } from '../../src/analysis/index.ts';
import fromR from './sandwich.json';

const { model, corpus } = sharePanel();
const effects = (formula, options = {}) => estimateEffects(model, corpus, { formula, ...options });

test.each(fromR)('matches lm and sandwich in R for $options', async ({ options, byTopic }) => {
  const { coefficients, contrasts, curves } = await estimateEffects(model, corpus, options);
  const rows = [
    ...coefficients,
    ...contrasts.filter(({ level, reference }) => level === 'Whig' && reference === 'Green'),
    ...curves.filter(({ value, split }) => value === 'Labour' && !split),
  ];
  byTopic.forEach(({ estimates, errors }, k) => {
    const own = rows.filter(({ topic }) => topic === k);
    expect(own.map(({ estimate }) => estimate)).toEqual(estimates.map((value) => expect.closeTo(value, 7)));
    expect(own.map(({ standardError }, i) => standardError / errors[i])).toEqual(
      errors.map(() => expect.closeTo(1, 6)),
    );
  });
});
