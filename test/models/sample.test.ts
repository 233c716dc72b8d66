import { describe, expect, test } from 'vitest';
import { Pacer } from '../../src/core/pacer.ts';
import { documentLengths } from '../../src/corpus/counts.ts';
import { checkCorpus } from '../../src/corpus/validate.ts';
import { fitLda, fitPlsa } from '../../src/models/index.ts';
import { sampleCorpus, sampleDocuments } from '../../src/models/sample.ts';

const sizes = { topics: 3, documents: 50, vocabulary: 30, length: 40, alpha: 0.3, eta: 0.2, seed: 7 };

/** The largest gap, in standard errors, between a count and what its document's shares and the topics predict. */
function largestGap({ corpus, topicWord, docTopic }, length) {
  const [V, K] = [corpus.vocabulary.length, topicWord.length / corpus.vocabulary.length];
  const gaps = corpus.ids.flatMap((_, d) => {
    const counts = new Float64Array(V);
    for (let i = corpus.offsets[d]; i < corpus.offsets[d + 1]; i++)
      counts[corpus.words[i]] = corpus.counts[i];
    return Array.from(counts, (count, w) => {
      let expected = 0;
      for (let k = 0; k < K; k++) expected += length * docTopic[d * K + k] * topicWord[k * V + w];
      return Math.abs(count - expected) / Math.sqrt(expected + 1);
    });
  });
  return Math.max(...gaps);
}

describe('sampleCorpus', () => {
  test.each([
    sizes,
    { topics: 1, documents: 1, vocabulary: 1, length: 1 },
    { ...sizes, alpha: 1e-6, eta: 1e-6 },
  ])('gives a valid corpus of the sizes asked for: %o', async (options) => {
    const { corpus, topicWord, docTopic } = sampleCorpus(options);
    await checkCorpus(corpus, new Pacer());
    expect([...documentLengths(corpus)]).toEqual(Array(options.documents).fill(options.length));
    expect(topicWord).toHaveLength(options.topics * options.vocabulary);
    expect(topicWord.reduce((a, b) => a + b)).toBeCloseTo(options.topics, 4);
    expect(docTopic.reduce((a, b) => a + b)).toBeCloseTo(options.documents, 4);
  });

  test('draws words as the tables that it returns say', () => {
    expect(largestGap(sampleCorpus({ ...sizes, documents: 5, length: 50_000 }), 50_000)).toBeLessThan(4.5);
  });

  test("gives shares with the Dirichlet's mean and variance", () => {
    const { docTopic } = sampleCorpus({ ...sizes, documents: 20_000, length: 1, alpha: [0.2, 0.3, 1.5] });
    const first = docTopic.filter((_, i) => i % 3 === 0);
    expect(first.reduce((a, b) => a + b) / 20_000).toBeCloseTo(0.1, 2);
    expect(first.reduce((a, b) => a + (b - 0.1) ** 2, 0) / 20_000).toBeCloseTo((0.1 * 0.9) / 3, 2);
  });

  test('depends on the seed alone, and keeps token order on request', () => {
    const plain = sampleCorpus(sizes).corpus;
    const { sequence, ...rest } = sampleCorpus({ ...sizes, ordered: true }).corpus;
    expect(rest).toEqual(plain);
    expect(sampleCorpus({ ...sizes, seed: 8 }).corpus).not.toEqual(plain);
    const last = sequence.tokens.slice(sequence.sentenceOffsets[sequence.documentOffsets[49]]);
    expect(last).toHaveLength(40);
    expect(last).not.toEqual(last.toSorted());
    expect([...new Set(last.toSorted())]).toEqual(Array.from(plain.words.slice(plain.offsets[49])));
  });

  test.each([
    [{ topics: 0 }, /topics must be/],
    [{ length: 1.5 }, /length must be/],
    [{ alpha: -1 }, /alpha must be/],
    [{ alpha: 'auto' }, /alpha must be/],
    [{ eta: [1, 2] }, /length of eta/],
    [{ documents: 1e9 }, /smaller sample/],
    [{ words: 5 }, /no option "words"/],
  ])('refuses %o', (change, message) => {
    expect(() => sampleCorpus({ ...sizes, ...change })).toThrow(message);
  });
});

describe('sampleDocuments', () => {
  test.each([fitLda, fitPlsa])("draws from a fitted model's topics", async (fit) => {
    const model = await fit(sampleCorpus(sizes).corpus, { topics: 3, maxPasses: 20 });
    const sample = sampleDocuments(model, { documents: 6, length: 20_000, seed: 2 });
    expect(sample.corpus.vocabulary).toEqual(model.vocabulary);
    expect(sample.docTopic.reduce((a, b) => a + b)).toBeCloseTo(6, 4);
    expect(largestGap({ ...sample, topicWord: model.topicWord }, 20_000)).toBeLessThan(4.5);
  });
});
