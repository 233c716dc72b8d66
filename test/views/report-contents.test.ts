import { expect, test } from 'vitest';
import { wordMessage } from '../../src/core/messages.ts';
import { fileFrom, readInput } from '../../src/formats/read/index.ts';
import { createProject, openProject } from '../../src/project/open.ts';
import { FitExplorer } from '../../src/views/explorer.ts';
import { themedRows } from '../demo/samples.ts';

const TEXTS = themedRows(123)
  .slice(3)
  .map(({ text }) => text);
const PEOPLE = ['Ada Quill', 'Bo Zarb', 'Cy Vunk', 'Di Xole'];
const table = (rowOf, name = 'rows.jsonl') =>
  fileFrom(name, TEXTS.map((text, i) => JSON.stringify({ text, ...rowOf(i, text) })).join('\n'));

async function fitted(files, { text, ...reading } = {}) {
  const project = await createProject(await readInput(files, reading), {
    text,
    fit: { topics: 3, starts: 1, model: 'lda' },
  });
  await project.fit();
  return project;
}

/** All of the user's data that the page has. */
async function dataOf(project) {
  let html = '';
  for await (const chunk of project.exports()[0].chunks()) html += chunk;
  return /id="data">(.*?)<\/script>/s.exec(html)[1];
}

const chartedIn = (data) => [...new Set(JSON.parse(data).trends.map(({ column }) => column))];

const personal = await fitted(
  table((i) => ({
    id: `p${i}@example.org`,
    Name: `Quorn ${i}`,
    handler: PEOPLE[i % 4],
    sender: ['zuzu', 'qiqi'][i % 2],
    姓名: ['张三', '李四'][i % 2],
    via: `10.9.8.${i % 5}`,
    inbox: `box${i % 6}@example.org`,
    line: 447700900100 + i,
    birthDate: `19${50 + (i % 30)}-02-03`,
    login_name: `xuser${i % 40}`,
    seen: `/home/quill/notes/${i % 3}.txt`,
    year: i === 7 ? 'ask Zarb' : 2000 + (i % 10),
    party: i === 9 ? 'Vunk knows' : ['Red', 'Blue'][i % 2],
    country: ['New Zealand', 'South Africa'][i % 2],
  })),
);

test('personal columns reach no card, chart, table or note', async () => {
  const data = await dataOf(personal);
  expect(data).not.toMatch(/example\.org|Quorn|quill|Zarb|Vunk|Xole|zuzu|张三|10\.9\.8|4477|birth|xuser/i);
  expect(chartedIn(data)).toEqual(['year', 'party', 'country']);
  expect(JSON.parse(data).pages[4].card).toMatchObject({ id: '5', metadata: [] });
  expect(data).toContain(TEXTS[4]);
  const { messages } = await personal.exports()[0].contents();
  expect(messages.map((message) => wordMessage(message)).join(' ')).toMatch(
    /row numbers.*by "year", "party", "country".*leaves out the values of "id", "Name", "handler"/,
  );
});

test('speakers who are not named still count together, as in the workbench', async () => {
  const project = await fitted(table((i) => ({ speaker: `zq${i % 12}`, party: ['Red', 'Blue'][i % 2] })));
  const shown = await new FitExplorer(project.results(), () => '').trend('party', {});
  expect(shown.cluster).toBe('speaker');
  expect(JSON.parse(await dataOf(project)).trends).toEqual([JSON.parse(JSON.stringify(shown))]);
  for (const comparison of [
    { by: 'speaker', reference: { speaker: 'zq3' } },
    { by: 'party', split: 'speaker' },
    { by: 'party', formula: 'party + speaker', reference: { speaker: 'zq3' } },
  ]) {
    project.setComparison(comparison);
    expect(await dataOf(project)).not.toContain('zq');
  }
});

test('chosen columns are shown, excerpts can be left out, and a project keeps both', async () => {
  personal.setReportOptions({ reportColumns: 'handler,seen', excerpts: false });
  const data = await dataOf(await openProject(fileFrom('saved', await personal.save())));
  expect(chartedIn(data)).toContain('handler');
  expect(JSON.parse(data).pages[1]).toMatchObject({
    text: '',
    card: {
      excerpt: '',
      metadata: [
        ['handler', 'Bo Zarb'],
        ['seen', '1.txt'],
      ],
    },
  });
  expect(data).not.toMatch(/example\.org|home\/|The \w+ \w+ \w+ \w+ \w+ \w+\./);
  personal.setReportOptions({ reportColumns: ['nobody'] });
  await expect(dataOf(personal)).rejects.toThrow(/"nobody", which is not a column/);
  personal.setReportOptions({});
});

test.each([
  [(i) => `/home/quill/talks/${i % 2}/${i}.txt`, '1/1.txt'],
  [(i) => `C:/Users/quill/talks/${i}.txt`, '1.txt'],
  [(i) => `${i % 2 ? '/home/quill' : '../other'}/${i}.txt`, '1.txt'],
  [(i) => `mail/quill${i}@example.org.txt`, '2'],
])('paths start at the folder of the texts: %#', async (nameOf, second) => {
  const data = await dataOf(await fitted(TEXTS.map((text, i) => fileFrom(nameOf(i), text))));
  expect(JSON.parse(data).pages[1].card.id).toBe(second);
  expect(data).not.toContain('quill');
});

test('the paths of several tables stay out', async () => {
  const files = ['a', 'b'].map((name) => table(() => ({}), `/home/quill/${name}.jsonl`));
  expect(await dataOf(await fitted(files))).not.toContain('quill');
});

test('removed words and contact details are covered everywhere, even before a refit', async () => {
  const file = table((i, text) => ({
    id: `ZarbNotes${i}`,
    side: ['Zarb', 'rest'][i % 2],
    text: `${text} ZARB's friend Ada Quill met 王小明 and Vunk. Call +44 7700 900123 or x${i}@example.org.`,
  }));
  const project = await fitted(file, { text: { stopWords: ['Zarb', 'ada quill', '王小明'] } });
  project.setSettings({ text: { stopWords: ['Zarb', 'ada quill', '王小明', 'vunk', 'violin'] } });
  const data = await dataOf(project);
  expect(data).not.toMatch(/zarb|quill|小明|vunk|violin|7700 9|example\.org/i);
  expect(data).toContain('██████ friend █████████ met ███ and ████.');
  expect(data).toContain('3 stop words of our own');
  project.setReportOptions({ readableWords: ['zarb', 'Vunk'] });
  expect(await dataOf(project)).toContain("ZARB's friend █████████ met ███ and Vunk.");
  project.setReportOptions({ showRemovedWords: true });
  expect(await dataOf(project)).toContain("ZARB's friend");
});

test('bare names stay out, whatever their column is called', async () => {
  const columns = {
    shift: ['Anna', 'Quorn', 'Zarb'],
    seenAt: ['tom_b', 'priya.k', 'vunk'],
    'Class led': ['Dr. Müller', 'Ms Xole'],
    'Product owner': ['Quill', 'Zuzu'],
    смена: ['Ольга', 'Сергей'],
    班次: ['王芳', '李明', '欧阳夏'],
    Sachbearbeiterin: ['Quill', 'Zuzu'],
    column_1: ['zuzu77', 'qiqi1984', 'vunk12'],
    area: ['SW1A 1AA', 'M1 1AE'],
    branch: ['North', 'South', 'East'],
    'Customer type': ['Retail', 'Trade'],
    城市: ['北京', '上海', '郑州'],
  };
  const rowOf = (i) => Object.entries(columns).map(([name, values]) => [name, values[i % values.length]]);
  const data = await dataOf(await fitted(table((i) => Object.fromEntries(rowOf(i)))));
  expect(chartedIn(data)).toEqual(['branch', 'Customer type', '城市']);
  expect(data).not.toMatch(/Anna|Zarb|vunk|Xole|Zuzu|Ольга|王芳/);
});

test('contact details are covered as many countries write them, and dates and amounts are not', async () => {
  const details = [
    '0171/5550123',
    '030-12345678',
    '13812345678',
    '06.12.34.56.78',
    '(020) 7946 0123',
    '555 123 4567',
    '(912) 345-67-89',
    '@447700900123',
    'jörg@bücher.example',
    '4111 1111 1111 1111',
  ];
  const others = 'On 01.02.2020 10:30, 03/04/21 11:00 and 2020-01-02 we paid 1 200 000 or 0.123456789';
  const textOf = (i, text) => ({ text: `${text} ${i < details.length ? details[i] : others}` });
  const { pages } = JSON.parse(await dataOf(await fitted(table(textOf))));
  const ends = [...details.map((detail) => '█'.repeat(detail.length)), others];
  expect(ends.map((_, i) => pages[i].text)).toEqual(ends.map((end, i) => `${TEXTS[i]} ${end}`));
});
