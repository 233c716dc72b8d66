import { describe, expect, test } from 'vitest';
import { buildCorpus } from '../../src/text/index.ts';
import { rows, words } from './words.ts';

describe('words', () => {
  test.each([
    ["The nation's banks don't lend; we’ve seen O'Brien's", "nation|banks|lend|o'brien"],
    ['well-being, snake_case and/or co\u00adoperate', 'well-being|snake|case|cooperate'],
    ['ﬁnance ＢＡＮＫ 𝐛𝐨𝐥𝐝 footnote¹ love❤️ 😀 smile', 'finance|bank|bold|footnote|love|smile'],
    ['In 1990s, 21st, 3.14, $5,000, 9am, 10km, A1B2C3D4: 5G mp3 covid19', '5g|mp3|covid19'],
    ['The U.S. uses C++, C# and AI, e.g. here', 'u.s|uses|c++|c#|ai'],
    ['read https://a.example/x_y?q=1&z=(2). Mail jo.doe+x@mail.example.org, @some_user', 'read|mail'],
    ['visit www.example.de/päge or EXAMPLE.COM/shop today #garden', 'visit|today|garden'],
    ['fish &amp; chips<br />guitar amp <a href="x y">link</a>', 'fish|chips|guitar|amp|link'],
    [`blob ${'ab'.repeat(40)} ${'x'.repeat(20_000)} end`, 'blob|end'],
    ['constructor __proto__ toString', 'constructor|proto|tostring'],
  ])('case %#', async (text, expected) => {
    expect(await words(text)).toBe(expected);
  });

  test('a word across the end of a chunk stays whole', async () => {
    for (let pad = 8180; pad < 8196; pad++) {
      expect(await words(`${' '.repeat(pad)}harbour, example.com ships. sail`)).toBe('harbour|ships|sail');
    }
  });

  test('minLength applies to alphabets only', async () => {
    expect(await words('ox cat 我的书', { minLength: 3 })).toBe('cat|书');
  });
});

describe('scripts', () => {
  test.each([
    [
      'zh',
      '我们研究机器学习和自然语言处理，见https://example.com/a的说明',
      '研究|机器|学习|自然语言|处理|见|说明',
    ],
    ['zh', '我們研究機器學習和自然語言處理', '研究|機器|學習|自然語言|處理'],
    [
      'ja',
      '私は東京の大学で経済を勉強しています。コンピューターが好きです。',
      '東京|大学|経済|勉強|コンピューター|好き',
    ],
    ['th', 'ฉันชอบอาหารไทยและดื่มน้ำที่ตลาด', 'ชอบ|อาหาร|ไทย|ดื่ม|น้ำ|ตลาด'],
    [
      'ko',
      '그리고 학생들은 학교에서 경제를 전문가 및 민주주의 학교는',
      '학생|학교|경제|전문가|민주주의|학교',
    ],
    ['hi', 'भारत की अर्थव्यवस्था में किसानों का योगदान है।', 'भारत|अर्थव्यवस्था|किसानों|योगदान'],
    ['ar', 'ذهب الطَّالِبُ إلى المدرســة في المدينة مع المعلم', 'ذهب|الطالب|المدرسة|المدينة|المعلم'],
    ['ru', 'Это книга о войне и мире, которая была в библиотеке', 'книга|войне|мире|библиотеке'],
    ['fr', "L'homme qu'elle aime est dans l’école avec les enfants", 'homme|aime|école|enfants'],
    ['es', 'El gobierno es de la gente y está en las ciudades', 'gobierno|gente|ciudades'],
    ['de', 'Die Menschen sind mit dem Zug in die Stadt gefahren', 'menschen|zug|stadt|gefahren'],
    ['tr', "Bu kitap ve kalem İstanbul'da bir okul için", 'kitap|kalem|istanbul|okul'],
  ])('%s needs no options: %s', async (language, text, expected) => {
    expect(await words(text)).toBe(expected);
    expect((await buildCorpus([text])).text.languages).toEqual([language]);
  });

  test('traditional and simplified spellings are one word, shown as the commoner', async () => {
    expect(await rows(['我的電腦', '他的电脑', '這是電腦'])).toEqual(['電腦', '電腦', '電腦']);
  });

  test('radicals from a PDF, half-width kana and rare characters are read', async () => {
    expect(await words('我的⼈⺠币，⼈⼯智能'.replace('⺠', '民'))).toBe('人民币|人工智能');
    expect(await words('これはｺﾝﾋﾟｭｰﾀｰです')).toBe('コンピューター');
    expect(await words('我的𠮷和酒店')).toBe('𠮷|酒店');
  });

  test('user words stay whole, in either form and across scripts, and reach no other corpus', async () => {
    const text = '我的機器學習和维生素C';
    expect(await words(text, { userWords: ['机器学习', '维生素C'] })).toBe('機器學習|维生素c');
    expect(await words(text)).toBe('機器|學習|维生素');
    expect(await words('ฉันชอบอาหารไทย', { userWords: ['อาหารไทย'] })).toBe('ชอบ|อาหารไทย');
  });

  test('a long run without punctuation loses no word at its seams', async () => {
    for (const [unit, vocabulary] of [
      ['酒店的房间', ['酒店', '房间']],
      ['อาหารที่ตลาด', ['อาหาร', 'ตลาด']],
    ]) {
      const corpus = await buildCorpus([unit.repeat(3000)]);
      expect(corpus.vocabulary).toEqual(vocabulary);
      expect([...corpus.counts]).toEqual([3000, 3000]);
    }
  });
});

describe('the same text saved another way', () => {
  const texts = [
    "Le café de l'école est fermé. Élèves et maîtres vont à la crêperie.\n\nAprès, déjeuner",
    'Die Straße ist groß und die Brücke ist über dem Fluss. Dr. Müller wohnt an der Straße.',
    'Η οδός και ο κόσμος είναι στην πόλη',
    'Bu ılık ırmak ve bir İzmir için ışık',
    '학교에서 경제를 그리고 がっこうでパンとゲームをする',
    'Tiếng Việt là ngôn ngữ của người Việt và các bạn',
  ];
  test.each([
    ['decomposed', (text) => text.normalize('NFD')],
    ['in capitals', (text) => text.toUpperCase()],
    ['in lower case', (text) => text.toLowerCase()],
    ['with CRLF and a byte-order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    [
      'with curly apostrophes and no-break spaces',
      (text) => text.replaceAll("'", '’').replaceAll(' ', '\u00a0'),
    ],
  ])('%s', async (name, change) => {
    const [clean, changed] = [await buildCorpus(texts), await buildCorpus(texts.map(change))];
    // Each token as the place where its word is first met.
    const pattern = ({ sequence: { tokens } }) => tokens.map((word) => tokens.indexOf(word));
    expect(pattern(changed)).toEqual(pattern(clean));
    expect(changed.sequence.sentenceOffsets).toEqual(clean.sequence.sentenceOffsets);
    if (name !== 'in capitals') expect(changed.vocabulary).toEqual(clean.vocabulary);
  });
});

describe('stop words', () => {
  test('keep words of substance', async () => {
    expect(await words('The computer research is not good')).toBe('computer|research|good');
  });

  test('in a mixed corpus, each document loses those of its own language', async () => {
    const texts = [
      'The soldiers of the king die in the war with his son',
      'Der Krieg war für die Stadt und das Land nicht vorbei',
      '我们的酒店',
    ];
    expect(await rows(texts)).toEqual(['soldiers|king|die|war|son', 'krieg|stadt|land|vorbei', '酒店']);
  });

  test('a word that two languages list goes from a document that has no other', async () => {
    expect(await rows(['the ship', 'nom de la rue'], { language: ['en', 'fr', 'es'] })).toEqual([
      'ship',
      'nom|rue',
    ]);
  });

  test('keywords are not taken for another language', async () => {
    expect(await rows(['car van bus', 'war ship sea'])).toEqual(['car|van|bus', 'war|ship|sea']);
  });

  test("the user's lists match in any case and form", async () => {
    const options = { stopWords: ['CAFE\u0301', 'New York'], keepWords: ['US', '1984'] };
    expect(await words('The café in New York, the new US of 1984', options)).toBe('new|us|1984');
  });

  test('can be named, or turned off', async () => {
    expect(await words('die Stadt', { language: 'de-AT' })).toBe('stadt');
    expect(await words('the city', { builtInStopWords: false })).toBe('the|city');
  });
});
