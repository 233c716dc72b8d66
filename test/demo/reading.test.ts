import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { read, workbookOf } from '../readers/support.ts';
import { audit, button, openTab } from './audit.ts';
import { downloaded, file, findTopics, give, saved, visit } from './harness.ts';
import { themedCsv, themedRows, THEMES } from './samples.ts';

test('a file in another encoding is refused by name, and read once the encoding is chosen', async () => {
  const page = await visit();
  await give(page, file('old.csv', Buffer.from(themedCsv(30).replaceAll('bread', 'café'), 'latin1')));
  expect(await page.getByRole('alert').textContent()).toMatch(/old\.csv.*“Encoding”/);
  expect(await button(page, 'Find topics').isDisabled()).toBe(true);
  await page.getByLabel('Encoding').selectOption('windows-1252');
  expect((await findTopics(page)).join()).toContain('café');
});

test('worksheets are read together without their titles, and come back as Parquet', async () => {
  const rows = [['Survey of the spring'], ...parse(themedCsv(30)), [], ['Source: the council']];
  const page = await visit();
  await give(page, file('book.xlsx', workbookOf({ May: { rows }, June: { rows } })));
  await page.getByText('Read 30 documents').waitFor();
  await page.getByText('How the files are read').click();
  await page.getByLabel('Worksheet').fill('May, June');
  await page.getByLabel('Worksheet').press('Enter');
  await page.getByText('Read 60 documents').waitFor();
  await findTopics(page);
  await openTab(page, 'Export');
  const { rows: written } = await read({ 'a.parquet': await downloaded(page, 'documents.parquet') });
  expect(written.at(-1).metadata).toMatchObject({ sheet: 'June', row: 60, status: 'ok' });
});

test('a fault in the texts is shown once, and an empty prior shows its default', async () => {
  const page = await visit();
  await give(page, file('stop.csv', `text\n${'the and of the\n'.repeat(5)}`));
  await page.getByText('No words are left').waitFor();
  await button(page, 'Find topics').click();
  await button(page, 'Dismiss').waitFor();
  await expect.poll(() => page.getByText('Working…').count()).toBe(0);
  expect(await page.getByText('No words are left').count()).toBe(1);
  await page.getByText('Model options').click();
  await page.getByLabel(/^Model/).selectOption('cvb0');
  expect(await page.getByLabel(/^Alpha/).getAttribute('placeholder')).toBe('0.1');
});

test('a folder is dropped or chosen, and the keyboard moves through topics and views', async () => {
  const root = mkdtempSync(join(tmpdir(), 'webtopics-folder-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'notes'));
  for (let n = 0; n < 12; n++) writeFileSync(join(root, 'notes', `${n}.txt`), THEMES[n % 3].join(' '));
  const page = await visit();
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [root], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await page.getByText('Read 12 documents').waitFor();
  await button(page, 'New or open').click();

  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a folder').click(),
  ]);
  await chooser.setFiles(join(root, 'notes'));
  await page.getByText('Read 12 documents').waitFor();
  expect(await page.locator('.rows td:first-child').allTextContents()).toEqual(
    [0, 1, 2, 3, 4].map((n) => `notes/${n}.txt`),
  );
  await page.getByLabel('Number of topics').press('Enter');
  await page.locator('.topic:focus').waitFor();
  for (const key of ['ArrowDown', 'Tab', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await page.getByRole('tabpanel', { name: 'Map' }).waitFor();
  expect(await page.locator('.topic-heading .number').textContent()).toBe('1');
});

test('files get columns from their names and a table, and a subset is fitted', async () => {
  const page = await visit();
  await give(
    page,
    Array.from({ length: 18 }, (_, d) => file(`c${d % 3}_${2000 + d}.txt`, THEMES[d % 3].join(' '))),
  );
  await page.getByText('How the files are read').click();
  async function enter(label, text, outcome) {
    await page.getByLabel(label).fill(text);
    await page.getByLabel(label).press('Enter');
    await page.getByText(outcome).first().waitFor();
  }
  await enter('Columns in file names', '{country}_{year}', 'from the names of 18 files');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a table').click(),
  ]);
  await chooser.setFiles(file('regions.csv', 'name,region\nc0,North\nc1,South\nc2,North\n'));
  await page.getByText('Pair them in “Join on”').waitFor();
  await enter('Join on', 'country=name', 'joined to 18 of 18 texts');
  await saved(page);
  await page.reload();
  await page.getByText('How the files are read').click();
  await button(page, 'Remove regions.csv').waitFor();
  await enter('Only texts where', 'region=North and year>2002', 'Kept 10 of 18 texts');
  await audit(page);
  await findTopics(page, 2);
  await openTab(page, 'Export');
  const rows = parse(await downloaded(page, 'documents.csv'), { bom: true, columns: true });
  expect(rows.map(({ region }) => region)).toEqual(Array(10).fill('North'));
});

test('an odd file keeps its row, and Export says what the report holds and lets it be changed', async () => {
  const page = await visit();
  const chats = themedRows(33)
    .slice(3)
    .map(({ text }, i) => `${13 + (i % 9)}/03/2023, 10:00 - ${['Quill', 'Zarb'][i % 2]}: ${text}`);
  await give(page, [
    file('a.txt', chats.join('\n')),
    file('b.txt', Buffer.from(`${chats[0]} café\n${chats[1]}`, 'latin1')),
  ]);
  await page.getByText(/b.txt, line 1: this is not utf-8/).waitFor();
  await findTopics(page, 3);
  await openTab(page, 'Export');
  const rows = parse(await downloaded(page, 'documents.csv'), { bom: true, columns: true });
  expect(rows.at(-1)).toMatchObject({ file: 'b.txt', status: 'unreadable' });
  await page.getByText(/leaves out the values of "sender"/).waitFor();
  expect(String(await downloaded(page, 'report.html'))).not.toContain('Zarb');
  await page.getByRole('checkbox', { name: 'sender' }).click();
  await page.getByText(/shows each listed text's "sender"/).waitFor();
  await page.getByLabel('Include excerpts of the texts').click();
  await page.getByText(/lists typical texts by their ids, without excerpts/).waitFor();
  await audit(page);
  const report = String(await downloaded(page, 'report.html'));
  expect([report.includes('Zarb'), report.includes(chats[0].slice(-30))]).toEqual([true, false]);
});

test('after a reload the reading options are still there, and another worksheet gives its own rows', async () => {
  const page = await visit();
  await give(page, 'test/fixtures/readers/openpyxl.xlsx');
  await page.getByText('How the files are read').click();
  await page.getByLabel('Header row').selectOption('false');
  await page.getByText('4 texts', { exact: true }).waitFor();
  await saved(page);
  await page.reload();
  await page.getByText('How the files are read').click({ timeout: 20_000 });
  expect(await page.getByLabel('Header row').inputValue()).toBe('false');
  await page.getByLabel('Worksheet').fill('Notes');
  await page.keyboard.press('Enter');
  await page.locator('.rows').getByText('About this book').waitFor();

  // The project's file has only the rows that were read, and no field claims otherwise.
  const project = await downloaded(page, 'Save project');
  expect(Object.keys(unzipSync(project))).toEqual(['project.json', 'texts/0.json']);
  await give(page, file('notes.webtopics', project));
  await page.getByText('but not their files').waitFor();
  expect(await page.getByLabel('Worksheet').count()).toBe(0);
});
