import { describe, expect, test } from 'vitest';
import { fileFrom, readCountBatches, readInput } from '../../src/formats/read/index.ts';
import { failure, read } from './support.ts';

const folder = (...names) => Object.fromEntries(names.map((name) => [name, `The words of ${name}`]));
const column = (input, name) => input.rows.map(({ metadata }) => metadata[name]);
const sheet = (content) => fileFrom('sheet.csv', content);

const SPEECHES = folder('un/USA_07_1952.txt', 'un/FRA_07_1952.txt', 'un/FRA_70_2015.txt', 'un/notes.txt');
const namePattern = '{country}_{session}_{year}';

describe('namePattern', () => {
  test('gives columns, and counts the files that it does not fit', async () => {
    const input = await read(SPEECHES, { namePattern });
    expect(input.columns).toEqual(['file', 'country', 'session', 'year']);
    expect(input.cells[0]).toEqual(['un/USA_07_1952.txt', 'USA', '07', '1952']);
    expect(column(input, 'year')).toEqual(['1952', '1952', '2015', null]);
    expect(input.notes).toMatch(/names of 3 files[^]*empty for 1 file .*un\/notes.txt/);
  });

  test.each([
    ['{year}_{name+}_{party}', '1839_martin_van_buren_d.txt', ['1839', 'martin_van_buren', 'd']],
    ['{year}_*', '1839_martin_van_buren_d.txt', ['1839']],
    ['{date}_{author}.md', '2019-03-04_j.doe.MD', ['2019-03-04', 'j.doe']],
    ['{country:3}{year}', 'USA2015.txt', ['USA', '2015']],
    ['{party}\\{name} ({year})', 'all/Whig/Tyler (1841).txt', ['Whig', 'Tyler', '1841']],
    ['{作者}－{年}年', '鲁迅－1921年.txt', ['鲁迅', '1921']],
    ['café_{n}', 'cafe\u0301_1.txt', ['1']],
  ])('%s reads %s', async (pattern, name, values) => {
    const { cells } = await read(folder(name), { namePattern: pattern, format: 'files' });
    expect(cells[0].slice(1)).toEqual(values);
  });

  test.each([
    ['{country}_{year}', /several ways: its country may be "USA" or "USA_07".*Put a \+/],
    ['{country}-{year}', /fits none of the files/],
    ['{country}{year}', /nothing between them/],
    ['{country_{year}', /not a field/],
    ['country_year', /names no column/],
    ['{file}_{a}_{b}', /second column "file"/],
  ])('%s is refused', async (pattern, message) => {
    expect(await failure(read(SPEECHES, { namePattern: pattern }))).toMatch(message);
  });

  test("gives each row of several tables its file's values", async () => {
    const tables = { 'r_2019.csv': 'text\nfirst words\nmore words', 'r_2020.csv': 'text\nlast words' };
    expect(column(await read(tables, { namePattern: 'r_{year}' }), 'year')).toEqual(['2019', '2019', '2020']);
  });
});

describe('a join by columns', () => {
  const LEADERS = 'Country,Session,leader\nusa,7,Truman\nFRA,70.0,Hollande\nCHN,70,Xi\n';

  test('uses the columns that both have, and counts what is left on each side', async () => {
    const input = await read(SPEECHES, { namePattern, metadata: sheet(LEADERS) });
    expect(input.columns).toEqual(['file', 'country', 'session', 'year', 'leader']);
    expect(column(input, 'leader')).toEqual(['Truman', null, 'Hollande', null]);
    expect(input.notes).toMatch(
      /2 of 4 texts by "country" and "session"[^]*no row for 2 texts, such as "FRA \/ 07"[^]*no text for 1 row, such as "CHN \/ 70"/,
    );
  });

  test("pairs other names, for a table whose layout is not the sheet's", async () => {
    const rows = { 'rows.csv': 'FRA;some words here\nUSA;other words here\nFRA;yet more words' };
    const metadata = sheet('name,region\nFRA,Europe\nUSA,America\nFRA,Europe');
    const input = await read(rows, { metadata, joinOn: 'column_1=name', header: false, delimiter: ';' });
    expect(column(input, 'region')).toEqual(['Europe', 'America', 'Europe']);
  });

  test('takes the lone table of a folder when joinOn asks for it', async () => {
    const input = await read(
      { ...SPEECHES, 'un/leaders.csv': LEADERS },
      { namePattern, joinOn: ['country', 'session'] },
    );
    expect(column(input, 'leader')[0]).toBe('Truman');
    expect(input.notes).not.toContain('Skipped');
  });

  test('minds two rows for one text only if that text is kept', async () => {
    const metadata = sheet(`${LEADERS}USA,7,Acheson`);
    const input = await read(SPEECHES, { namePattern, metadata, where: 'year>=2000 and leader!=Xi' });
    expect([column(input, 'leader'), input.where]).toEqual([['Hollande'], ['year>=2000', 'leader!=Xi']]);
    expect(await failure(read(SPEECHES, { namePattern, metadata, where: 'year<2000' }))).toMatch(
      /several rows/,
    );
  });

  test('gives counts the rows of a table in their order, whole or in batches', async () => {
    const counts = fileFrom('posts.ldac', '1 0:2\n1 1:1\n2 0:1 1:1\n');
    const table = 'rating,day\nleft,1\nright,2\n';
    const metadata = sheet(`${table}left,3`);
    const { corpus } = await readInput(counts, { metadata });
    expect(corpus.metadata.map(({ rating, day }) => rating + day)).toEqual(['left1', 'right2', 'left3']);
    const batched = [];
    for await (const batch of (await readCountBatches(counts, 2, { metadata })).batches)
      batched.push(...batch.metadata);
    expect(batched).toEqual(corpus.metadata);
    for (const wrong of [table, `${table}left,3\nleft,4`])
      await expect(readInput(counts, { metadata: sheet(wrong) })).rejects.toThrow(/[24] rows .* 3 documents/);
  });

  test.each([
    [{ metadata: sheet(`${LEADERS}FRA,7,Auriol`), joinOn: 'country' }, /several rows have "FRA"/],
    [{ metadata: sheet(LEADERS), joinOn: 'year=Session' }, /no row matches a text by "year"/],
    [{ metadata: sheet(LEADERS), joinOn: 'year' }, /sheet.csv: there is no column "year"/],
    [{ metadata: sheet('name,region\nFRA,Europe') }, /no column in common/],
    [{ metadata: sheet(''), joinOn: 'country' }, /it is empty/],
    [{ joinOn: 'country' }, /needs a table to join/],
  ])('refuses %#', async (options, message) => {
    expect(await failure(read(SPEECHES, { namePattern, ...options }))).toMatch(message);
  });
});

describe('where', () => {
  const ROWS = {
    'rows.jsonl': [
      { country: 'Trinidad and Tobago', n: 9, date: '2014-12-31', tags: ['oil', 'gas'] },
      { country: 'Korea, Republic of', n: 10, date: '2015-06-30T10:00:00Z', tags: ['gas'] },
      { country: 'France', n: -1.5, date: '2015/7/1', tags: ['wine'] },
      { country: '', n: 'NA', date: '3/4/2016' },
    ]
      .map((row) => `${JSON.stringify({ ...row, text: 'some words' })}\n`)
      .join(''),
  };

  test.each([
    ['n>9', '2'],
    ['N <= 9', '13'],
    ['n==9.0', '1'],
    ['n>=9 and n<10', '1'],
    [['n>=9', 'tags=gas', 'tags!=oil'], '2'],
    ['country=france,Trinidad and Tobago', '13'],
    ['country=Trinidad and Tobago and n>0', '1'],
    ['country=Korea, Republic of', '2'],
    ['country="Korea, Republic of", France', '23'],
    ["country == 'France' & n<0", '3'],
    ['country!=France', '12'],
    ['country=', '4'],
    ['country!=', '123'],
    ['date=2015', '23'],
    ['date<=2015', '123'],
    ['date>2015-06-30', '3'],
    ['date=2015-06-30', '2'],
  ])('%s keeps its rows, under the ids that they had', async (where, ids) => {
    expect((await read(ROWS, { where })).ids.join('')).toBe(ids);
  });

  test('says what it kept, what it could not judge, and what it never saw', async () => {
    expect((await read(ROWS, { where: 'date>=2015' })).notes).toMatch(
      /Kept 2 of 4 texts.*\nLeft out 1 text .*"3\/4\/2016"/,
    );
    expect((await read(ROWS, { where: 'country!=Frnace' })).notes).toMatch(/No text has "Frnace".*"France"/);
  });

  test.each([
    ['year>1', /no column "year". The columns are "country"/],
    ['n', /compares nothing/],
    ['', /compares nothing/],
    ['n=>1', /not one comparison/],
    ['n=9 or n=10', /not one comparison/],
    ['country=France,n>1', /not one comparison/],
    ['date>1/2/2015', /needs a number, or a date/],
    ['country=Spain', /leaves none of the 4 texts.*"France"/],
  ])('%s is refused', async (where, message) => {
    expect(await failure(read(ROWS, { where }))).toMatch(message);
  });

  test('sees the columns of names and of a sheet, and does not read the other files', async () => {
    const files = { ...SPEECHES, 'un/USA_07_1952.txt': new Uint8Array([104, 105, 255, 254, 253]) };
    const metadata = sheet('country,region\nFRA,Europe\nUSA,America');
    const input = await read(files, {
      namePattern,
      metadata,
      where: 'region=Europe; year<2000',
      format: 'files',
    });
    expect(input.ids).toEqual(['un/FRA_07_1952.txt']);
  });

  test('is refused for counts', async () => {
    expect(await failure(read({ 'a.ldac': '1 0:1\n' }, { where: 'n>1' }))).toMatch(/only to texts/);
  });
});

test.each([
  ['day', ['31.12.2014', '01.06.2015', '30.06.2015 23:59', '01.07.2015']],
  ['day', ['12/31/14', '6/1/15', '6/30/15', '7/1/15']],
  ['day', ['31 décembre 2014', '1er juin 2015', '30 juin 2015', '1 juillet 2015']],
  ['created_utc', [1420000000, 1433160000, 1435660000, 1435760000]],
  ['date', [42004, 42156, 42185, 42186]],
  ['date', [20141231, 20150601, 20150630, 20150701]],
])('a condition compares the dates of %s, such as %j', async (name, dates) => {
  const files = { 'a.csv': `${name},text\n${dates.map((date) => `${date},late boat\n`).join('')}` };
  const kept = async (condition) => (await read(files, { where: name + condition })).ids.join('');
  expect(await Promise.all(['>=2015', '<=2015-06', '=2015-06', '>2015-06-01'].map(kept))).toEqual([
    '234',
    '123',
    '23',
    '34',
  ]);
});

test('a condition does not guess whether the day comes first', async () => {
  const files = { 'a.csv': 'day,text\n01/02/2014,late boat\n03/04/2015,warm bread\n' };
  expect(await failure(read(files, { where: 'day>2015-03' }))).toMatch(/not a number or an unambiguous date/);
});
