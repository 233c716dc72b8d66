import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  alignToModel,
  buildCorpus,
  checkTextSettings,
  describeSummary,
  encodeTexts,
  locateTokens,
} from '../../src/text/index.ts';
import { rowsOf, wordFor, words } from './words.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const stored = ({ vocabulary, text }) => ({
  vocabulary,
  text: checkTextSettings(JSON.parse(JSON.stringify(text))),
});
const encoded = async (texts, model) => rowsOf((await encodeTexts(texts, model)).corpus);

/** The text is read so, and a model of it reads it so again. */
async function expectWords(text, expected, options) {
  const corpus = await buildCorpus([text], options);
  expect(rowsOf(corpus)).toEqual([expected]);
  expect(await encoded([text], stored(corpus))).toEqual([expected]);
}

describe('stop lists', () => {
  test.each([
    [
      'ro',
      'Podul a fost închis și își așteaptă însă într-o zi inginerii',
      'podul|închis|așteaptă|zi|inginerii',
    ],
    [
      'ro',
      'Podul şi gara sunt în oraş, iar scoala si piata sunt dupa pod',
      'podul|gara|oraş|scoala|piata|pod',
    ],
    ['he', 'הם היו בעיר כדי לקנות שמן ולא יותר מזה', 'בעיר|לקנות|שמן'],
    ['hi', 'उन्होंने घर में कहा कि पानी दिया जाता है', 'घर|पानी'],
    ['ar', 'قال أنه فى السوق وأن الزيارة كانت بأنها هذا العام وانه فهم', 'السوق|الزيارة|العام|فهم'],
    ['ru', 'Поскольку другие данные, например, являются новыми для них', 'данные|новыми'],
    ['ko', '근데 요금이 왜 이렇게 비싸ㅋㅋ ㅠㅠ 그것은', '요금|비싸'],
    ['tr', 'Bu su cok soguk degil ve bir bardak icin var', 'su|soguk|bardak'],
    ['es', 'El embargo de la isla, sin embargo, es de los años sesenta', 'embargo|isla|años|sesenta'],
    ['de', 'Das Jahr ist fuer die Macht und nicht über die Zeit', 'jahr|macht|zeit'],
  ])('%s loses function words only, however they are typed: %s', (_, text, expected) =>
    expectWords(text, expected),
  );
});

describe('stop words that are also acronyms or nouns', () => {
  test.each([
    ['The WHO told us who runs IT in the US, and it cured ALL', 'WHO|runs|IT|US|cured|ALL'],
    ['The US GDP is NOT the VERY best', 'US|gdp|best'],
    ['The phone is fine but WE LOVE IT. BUY IT!', 'phone|fine|love|buy'],
    ['It is all fine, all good, all new and all cheap, so buy ALL of them', 'fine|good|new|cheap|buy'],
    ['Die meisten ehren den Meister, und andre seyen bey ihm.', 'ehren|meister'],
    ['Er würde die Würde achten, wenn die Waren da sind. Waren sie im Hafen?', 'Würde|Waren|hafen'],
    ["Il a été en ville pendant l'été. Or le prix de l'or est en hausse", 'ville|été|prix|or|hausse'],
    [
      'Il ponte è stato pagato dallo stato e non dallo Stato di un altro paese',
      'ponte|pagato|Stato|Stato|paese',
    ],
  ])('%s', (text, expected) => expectWords(text, expected));

  test("the user's list still removes them", () =>
    expectWords('The US and the WHO met', 'WHO|met', { stopWords: ['us'] }));
});

describe('compounds', () => {
  test.each([
    ['R&D at AT&T, S&amp;P and Smith&Sons', 'r&d|at&t|s&p|smith|sons'],
    ['IL-6 and IL-2 in the T-cell of K-12 pupils', 'il-6|il-2|t-cell|k-12|pupils'],
    [
      'The co-operation on wi-fi, cooperation and co-operation',
      'co-operation|wi-fi|co-operation|co-operation',
    ],
    ['They re-sign or resign at the co-op or the coop', 're-sign|resign|co-op|coop'],
    ['The war-and the 19th-century peace of 1914-18, two-thirds', 'war|century|peace|thirds'],
    [
      'The govern-\nment and the parlia- \r\n  ment be-\ncause of infor\u00ad\nmation',
      'government|parliament|information',
    ],
    [
      'The Anglo-\nSaxon govern- ment and the government, pre- and post-war',
      'anglo-saxon|government|government|pre|post-war',
    ],
    [
      'Le sous-marin est peut-être dans le port, pense-t-elle, et celui-ci le pense-t-il',
      'sous-marin|port|pense|pense',
    ],
    ['דובר צה"ל של צה״ל היה עם ה"מלך" ב-1990', 'דובר|צה"ל|צה"ל|מלך'],
  ])('%j', (text, expected) => expectWords(text, expected));

  test('a removed word takes its compounds apart, and a phrase leaves no fragment', async () => {
    await expectWords('The Smith-Jones bill', 'jones|bill', { stopWords: ['smith'] });
    await expectWords('A New York-based co-operation plan', 'new york|based|co-operation|plan', {
      joinPhrases: ['new york', 'operation plan'],
    });
  });

  test('a rare one counts as those parts that are words, and a common one is gone', async () => {
    const texts = times(20, (d) => `covid-19 ${times(12, (i) => wordFor(12 * (d % 2) + i)).join(' ')}`);
    texts[0] += ' covid pilot, co-pilot';
    texts[1] += ' covid pilot';
    const corpus = await buildCorpus(texts);
    expect(rowsOf(corpus)[0].split('|').slice(12)).toEqual(['covid', 'pilot', 'pilot']);
    expect(await encoded(texts, stored(corpus))).toEqual(rowsOf(corpus));
  });

  test('one is located as one token', async () => {
    const text = 'the govern-\nment';
    expect((await locateTokens(text, await buildCorpus([text]))).at(-1)).toEqual({
      start: 4,
      end: 16,
      word: 0,
    });
  });

  test('any tied text is accounted for, and encodes as it was built', async () => {
    const piece = fc.constantFrom(
      ...'co|op|tax|cut|the|US|IL|6|R|D|-|-|-\n|&| | | |. |😀|l’été|צה|"|ל'.split('|'),
    );
    const text = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => `anchor ${pieces.join('')}`);
    const property = fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 14 }), async (texts) => {
      const corpus = await buildCorpus(texts, { keepWords: ['anchor'], language: 'en,fr' });
      const { tokens, keptTokens, joinedTokens, removed } = corpus.summary;
      expect(removed.reduce((total, step) => total + step.tokens, keptTokens + joinedTokens)).toBe(tokens);
      expect(await encoded(texts, stored(corpus))).toEqual(rowsOf(corpus));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('words in pieces', () => {
  test('Vietnamese words come from the list, from capitals and from keeping together', async () => {
    await expectWords('Tuy nhiên ngành y tế của Lạng Sơn và các bệnh viện', 'ngành|y tế|lạng sơn|bệnh viện');
    const texts = ['gạo', 'cá', 'tôm', 'muối'].map(
      (food) => `Các ${food} và sầu riêng của tôi là những ${food}`,
    );
    expect((await buildCorpus(texts)).vocabulary[0]).toBe('sầu riêng');
  });

  test('Thai names and nouns with a prefix stay whole', () =>
    expectWords('นิสสันและโตโยต้ามีความสุขที่ตะวันตก', 'นิสสัน|โตโยต้า|ความสุข|ตะวันตก'));
});

describe('distinct words', () => {
  test.each([
    ['Sınır ve sinir için bir SINIR, Irak ve ırak ile IMF', 'sınır|sinir|sınır|ırak|ırak|imf'],
    ['Die Maße und die Masse der Straße in der STRASSE', 'maße|masse|straße|straße'],
    ['경기도 경기 고양이 고양 어린이 병원이', '경기도|경기|고양이|고양|어린이|병원'],
    // No list has this name, but the text gives it a particle.
    ['꼬물이 꼬물이를 꼬물이는 학교에서는 공부했다 공부', '꼬물이|꼬물이|꼬물이|학교|공부|공부'],
  ])('%s', (text, expected) => expectWords(text, expected));

  test('a Turkish word is removed in either case', () =>
    expectWords('Bu Işık ve bir ışık için lamba', 'lamba', { stopWords: ['Işık'] }));
});

test('emoji are counted, and are words if asked', async () => {
  const text = 'The parcel 👍🏽👍 ❤️ 🇫🇷 👩‍🔬 ©';
  const { summary } = await buildCorpus([text]);
  expect(summary.removed[0]).toMatchObject({ reason: 'emoji', tokens: 5 });
  await expectWords(text, 'parcel|👍|👍|❤|🇫🇷|👩‍🔬', { keepEmoji: true });
});

describe('recognising languages', () => {
  const junk = (count, from = 0) => times(count, (i) => wordFor(from + i)).join(' ');

  test('unreadable files, however long, do not hide the others', async () => {
    const texts = [
      'Die Stadt hat einen Plan und er ist nicht mit dem Geld zu bezahlen',
      'La ville a un plan pour les écoles et il est dans le budget',
      junk(20_000),
      junk(20_000, 7),
    ];
    const { summary } = await buildCorpus(texts);
    expect(summary.languages.toSorted()).toEqual(['de', 'fr']);
    expect(summary.noLanguage).toBeUndefined();
  });

  test('finding none gets a note', async () => {
    const { summary } = await buildCorpus([`a ${junk(40)} in`]);
    expect(describeSummary(summary).at(-1)).toMatch(/^No language was recognised/);
  });
});

describe('a model from before compounds were joined', () => {
  const text = {
    languages: ['en', 'ko', 'vi'],
    stopLists: { en: ['the', 'us'] },
    stopWords: [],
    keepWords: [],
    userWords: [],
    kanji: false,
    phrases: [{ shown: 'long term', words: ['long', 'term'] }],
    minLength: 2,
    stemmers: [],
    ownTokenizer: false,
  };
  const model = stored({ vocabulary: ['co', 'operation', 'il', 'long term', '고양', 'bệnh', 'viện'], text });
  const texts = ['The US co-operation on IL-6, long-term 고양이 bệnh viện'];
  const expected = ['co|operation|il|long term|고양|bệnh|viện'];

  test('finds its words as parts of new text', async () => {
    expect(await encoded(texts, model)).toEqual(expected);
  });

  test('finds them in a corpus that was built apart', async () => {
    const corpus = await buildCorpus(texts, { language: 'en,ko,vi' });
    expect(await words(texts[0], { language: 'en,ko,vi' })).toBe(
      'US|co-operation|il-6|long-term|고양이|bệnh viện',
    );
    expect(rowsOf((await alignToModel(corpus, model)).corpus)).toEqual(expected);
  });
});
