import { describe, expect, test } from 'vitest';
import {
  buildCorpus,
  corpusFromSentences,
  corpusFromTokens,
  describeSummary,
  knownLanguages,
} from '../../src/text/index.ts';
import { rows, rowsOf, sentencesOf, wordFor, words } from './words.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const spansOf = (text, spans) => times(spans.length / 2, (i) => text.slice(spans[2 * i], spans[2 * i + 1]));

describe('rows', () => {
  test('counts are sorted sparse rows, and an emptied row stays', async () => {
    const corpus = await buildCorpus(['pear apple apple', 'it is the', '', 'apple plum']);
    expect(corpus.vocabulary).toEqual(['apple', 'pear', 'plum']);
    expect([...corpus.offsets]).toEqual([0, 2, 2, 2, 4]);
    expect([...corpus.words]).toEqual([0, 1, 0, 2]);
    expect([...corpus.counts]).toEqual([2, 1, 1, 1]);
    expect(corpus.summary.emptyDocuments).toBe(2);
    expect(structuredClone(corpus)).toEqual(corpus);
  });

  test('ids and metadata come from an async source', async () => {
    async function* source() {
      yield { id: 'a', text: 'apple', metadata: { year: 1 } };
      yield 'pear';
    }
    expect(await buildCorpus(source())).toMatchObject({ ids: ['a', '2'], metadata: [{ year: 1 }, {}] });
  });

  test('a duplicate is emptied and names its first', async () => {
    const texts = ['Apple pie.', 'pie apple', 'APPLE  pie!', '', '', 'apple pie 2', 'apple pie'];
    const corpus = await buildCorpus(texts, { dropDuplicates: true });
    expect(rowsOf(corpus)).toEqual(['apple|pie', 'pie|apple', '', '', '', 'apple|pie', '']);
    expect(corpus.duplicates).toEqual([
      [2, 0],
      [6, 0],
    ]);
  });
});

describe('sentences and passages', () => {
  test.each([
    [['Mr. Smith paid $3.50 to J. Doe\nof the U.S. Navy.', '"Why?"', 'It is.', 'Ask example.com!'], ' '],
    [['A title', 'First line\r\nwrapped', '- item one'], '\r\n\r\n'],
    [['酒店很好。', '“房间呢？”', '很大！'], ''],
  ])('%j', async (sentences, between) => {
    const text = `  ${sentences.join(between)}\n`;
    const { sequence } = await buildCorpus([text]);
    expect(spansOf(text, sequence.sentenceSpans)).toEqual(sentences);
  });

  test('passages are even, end with sentences and keep their source', async () => {
    const long = times(12, (i) => `The ${wordFor(i)} sails far today.`).join(' ');
    const texts = ['', { id: 'log', text: long, metadata: { ship: 'x' } }, 'short note'];
    const corpus = await buildCorpus(texts, { passages: 21 });
    expect(corpus.ids).toEqual(['1', 'log#1', 'log#2', 'log#3', '3']);
    expect([...corpus.passages.sources]).toEqual([0, 1, 1, 1, 2]);
    expect(corpus.metadata[3]).toEqual({ ship: 'x' });
    expect(spansOf(long, corpus.passages.spans.subarray(2, 8)).join(' ')).toBe(long);
    expect(sentencesOf(corpus).map((sentences) => sentences.length)).toEqual([0, 4, 4, 4, 1]);
  });

  test('a text without punctuation is cut too', async () => {
    const corpus = await buildCorpus(['apple '.repeat(1000)], { passages: true });
    expect([...corpus.counts]).toEqual([200, 200, 200, 200, 200]);
  });
});

describe('pruning', () => {
  const texts = times(
    20,
    (d) => `omnipresent ${wordFor(100 + d)} ${times(12, (i) => wordFor(12 * (d % 2) + i)).join(' ')}`,
  );

  test('twenty documents lose words of one document and of all, and keep those of half', async () => {
    const { vocabulary, summary } = await buildCorpus(texts);
    expect(new Set(vocabulary)).toEqual(new Set(times(24, wordFor)));
    expect(summary.removed.map(({ reason, tokens }) => [reason, tokens])).toEqual([
      ['rare', 20],
      ['common', 20],
    ]);
  });

  test('the automatic limits give way where they would take most of the text', async () => {
    expect((await buildCorpus(times(30, wordFor))).vocabulary).toHaveLength(30);
    expect((await buildCorpus(times(30, () => 'apple pear'))).vocabulary).toHaveLength(2);
  });

  test('the limit for rare words grows with the corpus', async () => {
    const { summary } = await buildCorpus(times(40_000, (d) => wordFor(d % 50)));
    expect(summary.minDocuments).toBe(5);
  });

  test("the user's limits hold, except for kept words", async () => {
    const options = { minDocuments: 1, maxDocumentShare: 1, maxWords: 2, keepWords: [wordFor(105)] };
    expect((await buildCorpus(texts, options)).vocabulary).toEqual(['omnipresent', wordFor(105)]);
  });
});

describe('phrases and stems', () => {
  const filler = (d) => times(8, (i) => wordFor((d * 7 + i * (d + 3)) % 101)).join(', ');
  const open = { minDocuments: 1, maxDocumentShare: 1 };

  test('phrases are found, with "of" and of three words, but not across punctuation', async () => {
    const texts = times(
      12,
      (d) => `The United States, ${filler(d)}. Secretary of State in New York City; red, wine`,
    );
    const { summary } = await buildCorpus(texts, { phrases: true, ...open });
    expect(summary.phrases.toSorted()).toEqual(['new york city', 'secretary of state', 'united states']);
  });

  test("the user's phrases take the longest match, and may hold any token", async () => {
    const joinPhrases = ['Bank of England', 'top up', 'top up fee', 'COVID-19', '服务 态度'];
    expect(
      await words('bank of\nEngland top-up, top up fee, top. Up covid 19 服务，态度，服务 态度', {
        joinPhrases,
      }),
    ).toBe('bank of england|top up|top up fee|top|covid-19|服务|态度|服务态度');
  });

  test('a stem is shown as its commonest word, and stopped as a whole', async () => {
    const text = 'The economies, economy, economy; taxes, taxed; tax cuts, running runs running';
    expect(await words(text, { stem: true, stopWords: ['taxes'], joinPhrases: ['tax cut'] })).toBe(
      'economy|economy|economy|tax cut|running|running|running',
    );
  });

  test.each([
    ['es', 'gatos gatos gato'],
    ['de', 'häuser häuser haus'],
    ['ru', 'книги книги книга'],
  ])('%s has a stemmer', async (language, text) => {
    expect((await buildCorpus([text], { language, stem: true })).vocabulary).toEqual([text.split(' ')[0]]);
  });

  test('every known language has stop words', async () => {
    for (const language of knownLanguages()) {
      const { text } = await buildCorpus(['qqq'], { language });
      expect(text.stopLists[language].length, language).toBeGreaterThan(20);
    }
  });
});

test("a user's tokeniser keeps its spellings, and still gets sentences and stop words", async () => {
  const tokenizer = (text) => text.split(/[ .]/).map((token) => (token === 'mice' ? 'mouse' : token));
  const corpus = await buildCorpus(['The IL-2 of mice. X 42'], { tokenizer });
  expect(sentencesOf(corpus)).toEqual([
    [
      ['IL-2', 'mouse'],
      ['X', '42'],
    ],
  ]);
});

test('the summary says what each step removed', async () => {
  const texts = ['The 2 red apples x, see www.example.com', 'the 2 red apples x see www.example.org', 'it'];
  const { summary } = await buildCorpus(texts, { dropDuplicates: true, joinPhrases: ['red apples'] });
  expect(describeSummary(summary)).toEqual([
    'Read 3 documents with 15 tokens.',
    'Emptied 1 duplicate document.',
    'Joined 1 phrase: red apples.',
    'Removed 7 tokens (46.7%), in duplicate documents.',
    'Removed 1 token (6.7%), URLs and addresses.',
    'Removed 1 token (6.7%), numbers.',
    'Removed 1 token (6.7%), too short or too long: x.',
    'Removed 3 tokens (20.0%), English stop words: the, see, it.',
    'Kept 1 token of 1 distinct word.',
    '2 documents have no word left.',
  ]);
});

test('the summary names the entries of lists that matched nothing', async () => {
  const { summary } = await buildCorpus(['The red apples and pears of New York'], {
    stopWords: ['PEARS', 'the', 'apples red', 'plums'],
    keepWords: ['of'],
    joinPhrases: ['new york', 'green apples'],
  });
  expect(summary.unmatched).toEqual([
    { option: 'joinPhrases', entry: 'green apples' },
    { option: 'stopWords', entry: 'apples red' },
    { option: 'stopWords', entry: 'plums' },
  ]);
  expect(describeSummary(summary).slice(-2)).toEqual([
    'No text has 2 of your words to remove: "apples red", "plums". An entry with spaces is one phrase: put commas between separate words.',
    'No text has 1 of your phrases to join: "green apples".',
  ]);
  expect(corpusFromTokens([['a', 'b']], { stopWords: ['a', 'c'] }).summary.unmatched).toEqual([
    { option: 'stopWords', entry: 'c' },
  ]);
});

describe('errors', () => {
  test.each([
    [[], {}, /no documents/],
    [['', '?!'], {}, /No words were found in 2 documents/],
    [['12 34'], {}, /all 2 tokens went as numbers/],
    [['it is 12', '我们的'], {}, /went as .* stop words/],
    [['apple', 'the pear'], { minDocuments: 2 }, /the last 2 tokens went as rare words.*minDocuments/],
    [['apple', 'apple'], { maxDocumentShare: 0.5 }, /common words.*maxDocumentShare/],
  ])('an empty corpus names the step: %j', async (texts, options, message) => {
    await expect(buildCorpus(texts, options)).rejects.toMatchObject({
      code: 'empty-corpus',
      message: expect.stringMatching(message),
    });
  });

  test.each([
    { stopwords: [] },
    { stopWords: 'the' },
    { language: 'english' },
    { minDocuments: 0.5 },
    { maxDocumentShare: 50 },
    { passages: 0 },
    { phrases: ['a b'] },
    { stem: true, language: 'pl' },
    { tokenizer: async () => [] },
  ])('refuses the option %j', async (options) => {
    await expect(rows(['apple'], options)).rejects.toMatchObject({ code: 'invalid-option' });
  });

  test.each([['one text'], [undefined], [['a', null]], [[{ body: 'a' }]], [[['a']]]])(
    'refuses the input %j',
    async (input) => {
      await expect(buildCorpus(input)).rejects.toMatchObject({ code: 'invalid-input' });
    },
  );

  test('an abort stops an endless source and closes it', async () => {
    let closed = false;
    function* endless() {
      try {
        for (;;) yield 'apple pear';
      } finally {
        closed = true;
      }
    }
    await expect(buildCorpus(endless(), { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
      code: 'aborted',
    });
    expect(closed).toBe(true);
  });
});

describe('from tokens', () => {
  test('tokens are used as they are', () => {
    const corpus = corpusFromTokens([['The', 'the', '1', 'the'], [], ['']]);
    expect(corpus.vocabulary).toEqual(['the', 'The', '1', '']);
    expect([...corpus.offsets]).toEqual([0, 3, 3, 4]);
    expect([...corpus.counts]).toEqual([2, 1, 1, 1]);
    expect(corpus.text).toBeUndefined();
  });

  test('options filter them, and sentences stay even when empty', () => {
    const corpus = corpusFromSentences([[['a', 'b'], ['c']], [], [[], ['b', 'a', 'd']]], {
      stopWords: ['a'],
      minDocuments: 2,
    });
    expect(sentencesOf(corpus)).toEqual([[['b'], []], [], [[], ['b']]]);
  });

  test('the wrong depth is refused', () => {
    expect(() => corpusFromTokens(['a text'])).toThrow(/Document 1 must be an array of strings/);
    expect(() => corpusFromSentences([['a']])).toThrow(/array of sentences/);
    expect(() => corpusFromTokens([[]])).toThrow(/No words/);
  });
});
