// Tables as people and survey tools lay them out.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileFrom } from '../../src/formats/read/index.ts';
import { csvOf, failure, read, trickled, workbookOf, xlsxOf } from './support.ts';

const ANSWERS = Array.from(
  { length: 12 },
  (_, i) => `The bus number ${i} was late again and nobody told us why.`,
);
const WARDS = ['North', 'South', 'East'];
const HEADER = ['Ward', 'What went wrong?', 'Age', 'Joined'];
const ROWS = ANSWERS.map((text, i) => [WARDS[i % 3], text, `${20 + i}`, `2020-01-${10 + i}`]);
const asCsv = (rows, options?) => read({ 'a.csv': csvOf(rows) }, options);
const asXlsx = (rows, options?) => read({ 'a.xlsx': workbookOf({ One: { rows } }) }, options);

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

describe('quotes', () => {
  const rows = [
    ['kind', 'text'],
    ['bus', "it's late; very late"],
    ['tram', 'he said "no"; twice'],
    ['bus', 'fine now'],
  ];
  const WRITERS = {
    single: (cell) => (cell.includes(';') ? `'${cell}'` : cell),
    backslash: (cell) => `"${cell.replaceAll('"', '\\"')}"`,
  };

  test.each(Object.keys(WRITERS))('%s ones are found, or can be named', async (quote) => {
    const files = { 'a.csv': rows.map((cells) => cells.map(WRITERS[quote]).join(';')).join('\n') };
    for (const options of [{}, { quote }]) expect((await read(files, options)).cells).toEqual(rows.slice(1));
    expect(await failure(read(files, { quote: 'double' }))).toMatch(/line \d.*set quote/);
  });

  test('may be only text', async () => {
    const files = { 'a.csv': "n,text\n1,\"never closed\n2,'tis fine'\n" };
    expect(await failure(read(files))).toContain("quote: 'none'");
    expect((await read(files, { quote: 'none' })).texts).toEqual(['"never closed', "'tis fine'"]);
  });

  test('of any kind give back what was written', () => {
    const cell = fc
      .string({ unit: fc.constantFrom(...Array.from(`a ,'"\n`)), maxLength: 6 })
      .map((text) => `x${text}y`);
    const quoting = fc.constantFrom(['single', "'", "''"], ['backslash', '"', '\\"']);
    return fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(cell, cell), { minLength: 1 }),
        quoting,
        async (table, [quote, mark, inner]) => {
          const lines = table.map((cells) =>
            cells.map((text) => mark + text.replaceAll(mark, inner) + mark).join(),
          );
          expect((await read({ 'a.csv': `text,b\n${lines.join('\n')}` }, { quote })).cells).toEqual(table);
        },
      ),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('a workbook', () => {
  test('fills its merged cells, but takes no title or heading for a row', async () => {
    const rows = [
      ['Stories of the year'],
      ['desk', 'story', '', 'page'],
      ...ANSWERS.slice(0, 6).map((text, i) => [i % 3 ? '' : WARDS[i / 3], text, '', `${i}`]),
    ];
    const merged = ['A1:D1', 'A3:A5', 'A6:A8', ...[2, 3, 4, 5, 6, 7, 8].map((r) => `B${r}:C${r}`)];
    const input = await read({ 'a.xlsx': workbookOf({ One: { rows, merged } }) });
    expect(input.columns).toEqual(['desk', 'story', 'page']);
    expect(input.cells).toEqual(
      ANSWERS.slice(0, 6).map((text, i) => [WARDS[Math.floor(i / 3)], text, `${i}`]),
    );
    const headed = {
      rows: [HEADER, ...ROWS.slice(0, 6), ['Second wave'], ...ROWS.slice(6)],
      merged: ['A8:D8'],
    };
    expect((await read({ 'a.xlsx': workbookOf({ One: headed }) })).cells).toEqual(ROWS);
  });

  test('cannot fill cells without end', async () => {
    const rows = [Array.from({ length: 1000 }, () => 'x'), ...Array.from({ length: 999 }, () => ['x'])];
    const book = workbookOf({ One: { rows, merged: Array.from({ length: 101 }, () => 'A1:XFD1048576') } });
    expect(await failure(read({ 'a.xlsx': book }))).toMatch(/^too-large/);
  });

  test.each([
    ['#,##0.00 DM', 44259, 44259],
    ['_-* #,##0\\ _D_M_-', 44259, 44259],
    ['0.0 &quot;days&quot;;[Red]-0.0', 44259, 44259],
    ['[$-409]d\\-mmm\\-yy;@', 44259, '2021-03-04'],
    ['yyyy-mm-dd hh:mm:ss.000', 44259.5, '2021-03-04T12:00:00'],
    ['yyyy-mm-dd', 59, '1900-02-28'],
    ['yyyy-mm-dd', 123456789, 123456789],
    ['mm:ss.0', 0.5, '12:00:00'],
  ])('reads the format %s', async (code, value, expected) => {
    const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${code}"/></numFmts>
      <cellXfs><xf numFmtId="164"/></cellXfs><dxfs><numFmt numFmtId="164" formatCode="0"/></dxfs></styleSheet>`;
    const book = xlsxOf(`<row><c><v>${value}</v></c></row>`, { 'xl/styles.xml': styles });
    expect((await read({ 'a.xlsx': book }, { header: false })).cells).toEqual([[expected]]);
  });

  test('gives several sheets as one', async () => {
    const files = {
      'a.xlsx': workbookOf({
        Cover: { rows: [['About'], ['A survey of the wards']] },
        'May, June': { rows: [['Title'], HEADER, ...ROWS.slice(0, 4)] },
        July: { rows: [HEADER, ...ROWS.slice(4)] },
      }),
    };
    const both = ROWS.map((cells, i) => [...cells, i < 4 ? 'May, June' : 'July']);
    for (const sheet of ['*', ['may, june', 'July']])
      expect((await read(files, { sheet })).cells).toEqual(both);
    expect((await read(files, { sheet: '*' })).notes).toMatch(/other columns: "Cover"/);
    expect(await failure(read(files, { sheet: 'July, Cover' }))).toMatch(/sheet "Cover": it has no column/);
    expect(await failure(read(files, { textColumn: 'About' }))).toMatch(/Only the worksheet "July".*"Cover"/);
  });
});

test('repeated ids and names are told', async () => {
  const { notes } = await read({ 'a.csv': 'id,text,n,n\na,warm bread,1,2\na,late boat,3,4\n' });
  expect(notes).toMatch(/repeat a name are called "n_2"[^]*repeats an earlier one in 1 row, such as "a"/);
});

describe('a sheet of metadata', () => {
  const files = { '1.txt': 'one', '2.txt': 'two', '3.txt': 'three' };
  const joined = async (sheet, joinOn?) =>
    (await read(files, { metadata: fileFrom('s.csv', sheet), joinOn })).rows.map(
      ({ metadata }) => metadata.by,
    );

  test('is joined by the column that names the files exactly, or by the one that is named', async () => {
    const sheet = 'No,Item,by\n1,3.txt,c\n2,1.txt,a\n3,2.txt,b\n';
    for (const joinOn of [undefined, 'item', 'file=Item'])
      expect(await joined(sheet, joinOn)).toEqual(['a', 'b', 'c']);
    expect(await joined(sheet, 'No')).toEqual(['c', 'a', 'b']);
    expect(await failure(joined(sheet.replaceAll('.txt', '')))).toMatch(/disagree: "No", "Item".*joinOn/);
    expect(await failure(joined(sheet, 'by'))).toMatch(/names none of the files/);
  });

  test('tells apart keys that differ only in their case', async () => {
    const metadata = fileFrom('s.csv', 'id,by\naB3,x\nAb3,y\n');
    const input = await read({ 'a.csv': 'id,text\nAb3,warm bread\naB3,late boat\n' }, { metadata });
    expect(input.cells.map((cells) => cells[2])).toEqual(['y', 'x']);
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

test('an answer in bold is no header', async () => {
  const texts = ['Idea', 'More buses', 'More light', ...ANSWERS];
  const styles =
    '<styleSheet><fonts><font/><font><b/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>';
  const bookOf = (bold) =>
    xlsxOf(
      texts
        .map(
          (text, r) =>
            `<row><c s="${Number(bold.includes(r))}" t="inlineStr"><is><t>${text}</t></is></c></row>`,
        )
        .join(''),
      { 'xl/styles.xml': styles },
    );
  expect((await read({ 'a.xlsx': bookOf([0, 2]) })).texts).toEqual(texts.slice(1));
  expect((await read({ 'a.xlsx': bookOf([0, 1]) })).texts).toEqual(texts.slice(2));
});
