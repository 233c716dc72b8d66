import { describe, expect, test } from 'vitest';
import { Pacer } from '../../src/core/pacer.ts';
import { createRandom } from '../../src/core/random.ts';
import { tally } from '../../src/engine/row-terms.ts';
import { corpusFromTokens, fit, loadModel, saveModel } from '../../src/index.ts';
import { mergeDownTo } from '../../src/models/initialise/starts/merge.ts';
import { planThinning, thin } from '../../src/models/initialise/thinning.ts';
import { toTopicSet } from '../../src/models/initialise/starts/topic-set.ts';
import { planted, topicErrors, total } from '../support/planted.ts';

const pacer = new Pacer();

/** Texts of two subjects each. Subject k has 20 words of its own, and the first is 15 times as common as the last. */
function unevenSubjects(subjects, seed) {
  const random = createRandom(seed, 'uneven');
  const drawSubject = () => Math.floor((-subjects * Math.log(1 - (random() * 14) / 15)) / Math.log(15));
  const texts = Array.from({ length: 1500 }, () => {
    const pair = [drawSubject(), drawSubject()];
    return Array.from({ length: 30 }, (_, i) => `s${pair[i % 2]}_${Math.floor(20 * random() ** 2)}`);
  });
  return corpusFromTokens(texts);
}

/** How many subjects have a topic whose first ten words are all theirs. */
function subjectsFound(model) {
  const subjects = Array.from({ length: model.topics }, (_, k) => [
    ...new Set(model.topWords(k).map(({ word }) => word.split('_')[0])),
  ]);
  return new Set(subjects.filter((list) => list.length === 1).flat()).size;
}

describe('a default fit', () => {
  test.each([1, 2, 3])('finds all of 30 subjects of uneven size (seed %d)', async (seed) => {
    const corpus = unevenSubjects(30, seed);
    expect(subjectsFound(await fit(corpus, { topics: 30, seed }))).toBe(30);
  });

  test.each([2, 4])('is no worse than one start on texts of %d tokens with many topics', async (length) => {
    const { corpus } = planted({ topics: 20, documents: 2000, vocabulary: 400, length });
    const objective = async (starts) => (await fit(corpus, { topics: 80, starts })).training.history.at(-1);
    expect(await objective(undefined)).toBeGreaterThan((await objective(1)) - 0.02);
  });

  test('has the starts agree on real topics and not on noise, and stores that', async () => {
    const real = await fit(planted().corpus, { topics: 5 });
    expect(real.training.settings.starts).toBe(8);
    expect(Math.min(...real.training.agreement)).toBeGreaterThan(0.8);
    expect(loadModel(saveModel(real)).training.agreement).toEqual(real.training.agreement);
    const noise = await fit(planted({ topics: 1, eta: 5 }).corpus, { topics: 20 });
    expect(total(noise.training.agreement) / 20).toBeLessThan(0.5);
    expect((await fit(planted().corpus, { topics: 5, starts: 1 })).training.agreement).toBeUndefined();
  });

  test('counts its stages as one run of passes, with a list of words for each topic', async () => {
    const seen = [];
    const onProgress = async ({ stage, pass, maxPasses, topWords }) =>
      stage === 'warm-start' && seen.push([pass, maxPasses, (await topWords(1)).length]);
    await fit(planted().corpus, { topics: 5, starts: 2, warmStart: 10, onProgress });
    expect(seen).toEqual(Array.from({ length: 29 }, (_, i) => [i + 1, 29, 5]));
  });
});

test('merging joins topics that are alike before a small one that is not', async () => {
  // Three words by five topics: two pairs of twins, and a small topic.
  const table = Float32Array.of(100, 90, 0, 0, 0, 0, 0, 50, 40, 0, 0, 0, 0, 0, 5);
  const merged = await mergeDownTo(3, await toTopicSet(table, 5, pacer), pacer);
  expect([...merged.sizes]).toEqual([190, 90, 5]);
});

describe('on long texts', () => {
  const sample = planted({ topics: 3, documents: 200, vocabulary: 3000, length: 1500, eta: 0.5 });

  test('a start has 130 tokens of the average text', async () => {
    const data = await tally(sample.corpus, sample.corpus.vocabulary.length, pacer);
    const part = await thin(data, planThinning(data, 2), createRandom(1, 'test'), pacer);
    expect(part.tokens / 200).toBeCloseTo(130, 0);
    expect(planThinning(await tally(planted().corpus, 200, pacer), 5)).toBeUndefined();
  });

  test('the topics are found all the same', async () => {
    const model = await fit(sample.corpus, { topics: 3 });
    expect(Math.max(...topicErrors(model, sample.topicWord))).toBeLessThan(0.1);
  });
});

test('one start on very long texts runs on growing samples, and keeps every token', async () => {
  const sample = planted({ topics: 3, documents: 250, vocabulary: 3000, length: 1500, eta: 0.5 });
  let warmPasses = 0;
  const onProgress = ({ stage }) => stage === 'warm-start' && warmPasses++;
  const model = await fit(sample.corpus, { topics: 3, starts: 1, warmStart: 20, maxPasses: 1, onProgress });
  expect(warmPasses).toBe(25 + 13 + 7);
  expect(total(model.wordCounts) / model.training.tokens).toBeCloseTo(1, 4);
  expect(Math.max(...topicErrors(model, sample.topicWord))).toBeLessThan(0.1);
});
