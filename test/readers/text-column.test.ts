// Which column of a table holds the texts.
import { describe, expect, test } from 'vitest';
import { read } from './support.ts';
import { ANSWERS, asCsv } from './survey.ts';

describe('the text column', () => {
  const people = (i) =>
    Array.from({ length: 9 }, (_, n) => `Alder${'abcdefghijkl'[i]}${'x'.repeat(n)} AB`).join(', ');
  const sources = (i) => `Birch A, A study of the late buses, J Transp, ${i}, pp. 1-9, (1990); `.repeat(9);

  test.each([
    ['Title', 'Authors', 'References'],
    ['Titel', 'Verfasser', 'Literatur'],
  ])('has prose, as %s has, and no list', async (...header) => {
    const input = await asCsv([header, ...ANSWERS.map((text, i) => [text, people(i), sources(i)])]);
    expect(input.texts).toEqual(ANSWERS);
  });

  test("is the title and the abstract in Web of Science's tables, of which there may be many", async () => {
    const rows = ANSWERS.map((text, i) => `J\t${people(i)}\t"Late" buses\t${text}\t${sources(i)}\t2020\t\n`);
    const table = `\uFEFFPT\tAU\tTI\tAB\tCR\tPY\n${rows.join('')}`;
    const texts = ANSWERS.map((text) => `"Late" buses\n\n${text}`);
    expect((await read({ 'savedrecs.txt': table })).texts).toEqual(texts);
    const two = { 'a.txt': table, 'b.txt': Buffer.from(table, 'utf16le') };
    expect((await read(two)).texts).toEqual([...texts, ...texts]);
  });
});

test.each([
  ['Inaugural Address', ANSWERS, 'Title', (i) => `Speech of year ${i}`],
  ['Author response', ANSWERS, 'Paper', (i) => `On topic ${i}`],
  [
    'tags',
    ANSWERS.map((text) => text.replaceAll(' ', ', ').toLowerCase()),
    'Shop',
    (i) => `Corner shop ${i}`,
  ],
  [
    '看法',
    ANSWERS.map((_, i) => `味道很好，价格便宜，环境干净，上菜很快，等了${i}分钟`),
    '门店',
    (i) => `北京朝阳第${i}分店`,
  ],
  ['full_text', ANSWERS, 'user.description', (i) => `${ANSWERS[i]} ${ANSWERS[0]}`],
])('the text is in %s', async (name, texts, other, otherOf) => {
  expect((await asCsv([[other, name], ...texts.map((text, i) => [otherOf(i), text])])).texts).toEqual(texts);
});

test('a text in pieces, as Telegram writes it, is read as text', async () => {
  const link = { type: 'bold', text: 'late boat' };
  const messages = [...ANSWERS, ['Another', link], [link]].map((text) => ({ text }));
  const { texts } = await read({ 'result.json': JSON.stringify({ name: 'Ferry', messages }) });
  expect(texts).toEqual([...ANSWERS, 'Another\nlate boat', 'late boat']);
});
