// Which rows of a table are its header and its data, as people and survey tools lay them out.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csvOf, read, trickled } from './support.ts';
import { ANSWERS, asCsv, asXlsx, HEADER, ROWS, WARDS } from './survey.ts';

const TOPS = [
  [],
  [['Council survey']],
  [['Council survey'], ['Spring wave'], []],
  [['Lots of notes'], ['made', 'by', '', 'the town hall'], ['see', 'the', 'other']],
  [['Exported', '2024-03-01'], []],
];
const ENDS = [
  [],
  [['Source: the council']],
  [['Total', '', '306']],
  [[], ['* Ages are rounded'], ['(a) Some wards were merged in the spring'], ['© The council']],
  [['end of list'], ['', 'figures', 'are', 'rough'], ['', 'ask the office']],
  [['Average', '', '25.5'], [], ['Notes'], ['1 Two forms came late']],
];

describe.each([
  ['CSV', asCsv],
  ['xlsx', asXlsx],
])('in %s', (_, open) => {
  test('titles, totals and footnotes are left out, and counted', async () => {
    for (const top of TOPS) {
      for (const end of ENDS) {
        const input = await open([...top, HEADER, ...ROWS, ...end]);
        expect([input.columns, input.cells]).toEqual([HEADER, ROWS]);
        const count = end.filter((cells) => cells.length > 0).length;
        expect(/left out (\d+) rows? at the end/.exec(input.notes)?.[1] ?? '0').toBe(String(count));
      }
    }
  });

  test('no row with a value or an answer of its own is lost, however little else it has', () => {
    const lacking = fc.array(fc.tuple(fc.nat(ROWS.length - 1), fc.subarray([0, 1, 2, 3], { maxLength: 3 })), {
      maxLength: 6,
    });
    return fc.assert(
      fc.asyncProperty(lacking, fc.constantFrom(...ENDS), async (last, end) => {
        const sparse = last.map(([r, gone], i) =>
          ROWS[r].map((cell, c) => (gone.includes(c) ? '' : c === 1 ? `${cell} Again ${i}.` : cell)),
        );
        const { texts } = await open([HEADER, ...ROWS, ...sparse, ...end]);
        expect(texts).toEqual([...ROWS, ...sparse].map((cells) => cells[1]));
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('a range keeps every row within it', async () => {
    const input = await open([['Title'], HEADER, ...ROWS, ['Total', '', '306'], ['Source: us']], {
      range: '2-15',
    });
    expect(input.cells.map(([ward]) => ward).slice(-2)).toEqual(['East', 'Total']);
    expect(input.notes).toMatch(/left out 2 rows outside lines 2-15/);
  });

  test.each([
    [[['Survey 2015'], ['Comment']]],
    [[['Survey 2015'], ['What could we do better next time?']]],
    [[['Umfrage 2015'], [], ['Anregungen']]],
    [[['What could we do better next time?']]],
  ])('one column is found under %j', async (top) => {
    const input = await open([...top, ...ANSWERS.map((text) => [text]), [], ['Source: the council']]);
    expect([input.columns, input.texts]).toEqual([top.at(-1), ANSWERS]);
  });

  test('a question names a column of answers', async () => {
    const rows = ANSWERS.map((text, i) => [`Person ${'ABCDEFGHIJKL'[i]}`, text]);
    const input = await open([
      ['Workshop'],
      [],
      ['Participant', 'What could we do better next time?'],
      ...rows,
    ]);
    expect(input.cells).toEqual(rows);
  });
});

test('answers that look like notes or totals stay', async () => {
  const last = ['Total', 'Note: it was cold', '* nothing', '1. more buses please'];
  const lone = await asCsv([['text'], ...[...ANSWERS, ...last].map((text) => [text])]);
  expect(lone.texts).toEqual([...ANSWERS, ...last]);
  const rated = await asCsv([
    ['text', 'stars'],
    ...[...ANSWERS, ...last, 'Average'].map((text, i) => [text, `${i % 5}`]),
  ]);
  expect(rated.texts).toEqual([...ANSWERS, ...last, 'Average']);
  const first = ['North', 'It was fine', 'unknown', 'n/a'];
  expect((await asCsv([HEADER, first, ...ROWS])).cells).toEqual([first, ...ROWS]);
});

test('a row of units belongs to the header', async () => {
  expect((await asCsv([HEADER, ['', '', '(years)', ''], ...ROWS])).cells).toEqual(ROWS);
});

test('subtotals and repeats of the header are left out of a long file, and told', async () => {
  const many = Array.from({ length: 10 }, () => ROWS).flat();
  const csv = csvOf([
    HEADER,
    ...many,
    ['Subtotal', '', '3060', ''],
    HEADER,
    ...many,
    ['Total', '', '6120', ''],
  ]);
  const input = await read([trickled('a.csv', csv, 500)]);
  expect(input.cells).toEqual([...many, ...many]);
  expect(input.notes).toMatch(/1 repeat of the header[^]*"Subtotal 3060" on line 122[^]*"Total 6120"/);
});

describe('a survey tool', () => {
  const names = ['StartDate', 'Progress', 'Q1', 'Q2'];
  const ids = names.map((name) => `{"ImportId":"${name}"}`);
  const rows = ANSWERS.map((text, i) => [
    `2023-01-${10 + i} 10:00:00`,
    '100',
    'Neither agree nor disagree with this',
    i % 4 ? '' : text,
  ]);
  const questions = ['Do you agree?', 'What would you change?'];

  test.each([
    [[['Start Date', 'Progress', ...questions], ids]],
    [[['Start Date', 'Progress', ...questions]]],
    [[['Anfangsdatum', 'Fortschritt', ...questions]]],
  ])("has a header of several rows, as Qualtrics's %#", async (more) => {
    for (const count of [1, 3, 12]) {
      const input = await asCsv([names, ...more, ...rows.slice(0, count)]);
      expect([input.columns, input.cells, input.textColumns]).toEqual([names, rows.slice(0, count), ['Q2']]);
      expect(input.notes).toContain('"Q2" ("What would you change?")');
    }
    const { texts } = await asCsv([names, ...more, ...rows], { textColumn: questions[0] });
    expect(texts).toEqual(rows.map((cells) => cells[2]));
    expect((await asCsv([names, ...more, ...rows], { headerRows: 1 })).rows).toHaveLength(12 + more.length);
  });

  test.each([
    ['Response', 'Open-Ended Response'],
    ['Respuesta', 'Respuesta abierta'],
  ])("has its choices under its questions, as SurveyMonkey's %s", async (closed, open) => {
    const data = ANSWERS.map((text, i) => [`${100 + i}`, 'Very', i % 2 ? 'Bus' : '', 'Tram', text]);
    const input = await asCsv([
      ['Id', 'Happy?', 'Which?', '', 'Why?'],
      ['', closed, 'Bus', 'Tram', open],
      ...data,
    ]);
    expect(input.columns).toEqual(['Id', 'Happy?', 'Which? - Bus', 'Which? - Tram', 'Why?']);
    expect(input.cells).toEqual(data);
  });
});

describe('an ordinary table loses no row', () => {
  const aged = ANSWERS.map((text, i) => [text, `${20 + i}`]);
  const lone = ANSWERS.map((text) => [text]);

  test.each([
    [['comment', 'age'], ...aged, ['2 buses never came', '']],
    [['comment', 'age'], ...aged, ['*sigh* it never came', '']],
    [['text'], ...lone, ['Copyright law should change']],
    [['Headline'], ['Is the euro doomed?'], ...lone],
    [['query'], ['card lost'], ['Where is my card?'], ...lone],
    [['idea'], ['More buses'], ['Feedback'], ...lone],
    [['Comment'], ['Too slow'], ['-'], ...lone],
    [
      ['body', 'closed', 'hours'],
      ['Printer broken', 'open', 'pending'],
      ...aged.map((cells) => [...cells, '7']),
    ],
    [
      ['body', 'kind', 'role'],
      ...ANSWERS.map((text, i) => [text, ...(i % 2 ? ['Response', 'Response'] : ['Ask', 'Ask'])]),
    ],
  ])('%#', async (header, ...rows) => {
    const input = await asCsv([header, ...rows]);
    expect([input.columns, input.texts]).toEqual([header, rows.map(([text]) => text)]);
  });

  test('where it has no header and starts with a question', async () => {
    const texts = ['Where is my card?', 'Why was it blocked?', ...ANSWERS];
    expect((await asCsv(texts.map((text) => [text]))).texts).toEqual(texts);
  });
});

test('a line of dashes is a blank row', async () => {
  const rows = [HEADER, ['--', '--', '--', '--'], ...ROWS.slice(0, 6), ['-', '', '', ''], ...ROWS.slice(6)];
  expect((await asCsv([...rows, [], ['Exported on 1 May 2023', '', '', '']])).cells).toEqual(ROWS);
});

test.each([
  [[['Description', 'The spring survey', '', '']], HEADER, ROWS],
  [[['Summary', 'All wards'], []], ['Name', 'Comment'], ROWS.map((cells) => cells.slice(0, 2))],
  [[['Comments'], []], ['Was können wir besser machen?'], ANSWERS.map((text) => [text])],
  [[], ['Tell us more about your visit'], ANSWERS.map((text) => [text])],
  [[], ['ご意見・ご感想をお聞かせください'], ANSWERS.map((text) => [text])],
  [[], ['Sonstige Hinweise an das Team', 'Filiale'], ANSWERS.map((text, i) => [text, WARDS[i % 3]])],
  [[], ['Sonstige Hinweise an das Team', 'Tag'], ANSWERS.map((text, i) => [text, `${i + 1} Mar 2023`])],
])('below %j, the header is %j', async (top, header, rows) => {
  const input = await asCsv([...top, header, ...rows]);
  expect([input.columns, input.cells]).toEqual([header, rows]);
});
