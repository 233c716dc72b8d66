// Searching the documents, their cards, and the words on the map.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { audit, button, openTab } from './audit.ts';
import { downloaded, findTopics, give, visit } from './harness.ts';
import { csvOf, isInSight, PAGES, PHONE, settled, showRows, stories } from './stories.ts';

const titles = (page) => page.locator('.card-title').allTextContents();
const status = (page) => page.getByRole('tabpanel').getByRole('status');

async function search(page, query) {
  await page.getByLabel('Search the documents').fill(query);
  await settled(page);
  return titles(page);
}

/** Forty subjects of six words each. "shared" belongs to twelve of them. */
const manySubjects = Array.from({ length: 400 }, (_, row) => {
  const stem = `q${String.fromCodePoint(97 + ((row % 40) % 20), 97 + Math.floor((row % 40) / 20))}`;
  const words = ['ma', 'ko', 'lu', 'ri', 'po', 'ze'].map((ending) => stem + ending);
  return {
    id: `row-${row}`,
    text: `${words.join(' ')} `.repeat(6) + (row % 40 < 12 ? 'shared '.repeat(4) : ''),
  };
});

describe.each(PAGES)('in the %s', (kind) => {
  test('a search finds what a reader would, counts it and highlights it', async () => {
    const page = await showRows(kind);
    await openTab(page, 'Documents');
    expect(await search(page, '"white house"')).toEqual(['Headline 3']);
    expect(await search(page, "it's the cafe zurich")).toEqual(['Headline 5']);
    expect(await search(page, '服务')).toEqual(['Headline 6']);
    expect(await search(page, 'quokka')).toEqual(['Quokka sighted']);
    expect(await search(page, 'house white')).toEqual(['Headline 3', 'Headline 4']);
    expect(await search(page, 'white house')).toEqual(['Headline 3', 'Headline 4']);
    expect(await status(page).textContent()).toContain(
      '2 documents match. The words stand together in the first 1.',
    );
    expect(await page.locator('.match').allTextContents()).toEqual(['White House', 'house', 'white']);
    await audit(page);
    await page.locator('.card').first().click();
    await page.locator('.reading').waitFor();
    expect((await page.locator('.reading .match').allTextContents()).join('')).toBe('White\n  House');
  });

  test('a card is headed by its title and date', async () => {
    const page = await showRows(kind);
    expect(await page.locator('.card-head').first().textContent()).toMatch(
      /^Headline \d+ 20\d\d-0\d-15 \d+% topic 0/,
    );
  });

  test('the map shows all the uses of a word that is typed or tapped', async () => {
    const page = await showRows(kind, { rows: manySubjects, topics: 40, ...PHONE });
    await openTab(page, 'Map');
    await page.getByLabel('A word to show').fill('Shared');
    await page.keyboard.press('Enter');
    await page.getByText(/“shared” is used: 480 times/).waitFor();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'CSV').first().click(),
    ]);
    const shares = parse(readFileSync(await download.path()), { bom: true, columns: true })
      .map((row) => Number(row.share_of_word))
      .filter(Boolean);
    expect(shares.length).toBeGreaterThan(5);
    expect(shares.reduce((a, b) => a + b)).toBeGreaterThan(0.98);

    // The last of a topic's words is hardly used in it.
    const word = await page.locator('.bar .word').last().textContent();
    await page.locator('.bar').last().tap();
    await page.getByText(`“${word}” is used`).waitFor();
    await expect.poll(() => isInSight(page.locator('.map .chart'))).toBe(true);
    await page.getByLabel('A word to show').fill('zyzzyva');
    await page.keyboard.press('Enter');
    await page
      .getByText(kind === 'report' ? 'knows only the words' : 'is not among the model’s words')
      .waitFor();
  });
});

test('a click on the map counts after one on the chosen circle', async () => {
  const page = await showRows('report');
  await openTab(page, 'Map');
  for (const topic of ['0', '1', '1', '2']) {
    await settled(page);
    const label = page.locator('.map svg text').getByText(topic, { exact: true });
    await expect.poll(() => label.boundingBox()).not.toBeNull();
    await label.click({ force: true });
    await expect.poll(() => page.locator('.topic-heading .number').textContent()).toBe(topic);
  }
});

test('a report says what it can search', async () => {
  const page = await showRows('report', { rows: stories(400) });
  await openTab(page, 'Documents');
  await search(page, 'needle');
  expect(await status(page).textContent()).toMatch(
    /No document matches\. This report can search only the 45 of the 400 documents that it holds/,
  );
});

test('a long text opens at the match, and a page that is turned to starts at its top', async () => {
  const page = await showRows('workbench');
  await openTab(page, 'Documents');
  await page.getByLabel('Search the documents').fill('needle');
  await page.locator('.card', { hasText: 'needle' }).click();
  await page.getByText('Page 2 of 3').waitFor();
  expect(await isInSight(page.locator('.reading .match'))).toBe(true);
  await button(page, 'Next page').click();
  await page.getByText('Page 3 of 3').waitFor();
  expect(await isInSight(page.locator('article h2'))).toBe(true);
});

test('an ignored duplicate is said to be one, and has the topics of its original', async () => {
  const rows = stories(30);
  const page = await visit();
  await give(page, csvOf([...rows, { ...rows[0], id: 'twin' }]));
  await page.getByText('Text options').click();
  await page.getByLabel('Ignore duplicate texts').check();
  await findTopics(page);
  await openTab(page, 'Documents');
  await page.getByLabel('Search the documents').fill('twin');
  await page.locator('.card', { hasText: 'a duplicate' }).click();
  await page.getByText('This repeats story-0').waitFor();
  await page.getByText('These shares rest on 24 words').waitFor();
});

test('the sentences of a passage have the numbers and topics of sentences.csv', async () => {
  const themes = stories(60);
  const rows = Array.from({ length: 20 }, (_, row) => ({
    id: `text-${row}`,
    text: themes
      .slice(3 * row, 3 * row + 3)
      .map(
        ({ text }, part) => `${text.slice(0, 400)} ${row === 0 && part === 2 ? 'It is so, whereupon.' : ''}`,
      )
      .join(' '),
  }));
  const page = await visit();
  await give(page, csvOf(rows));
  for (const name of ['Text options', 'Model options']) await page.getByText(name).click();
  await page.getByLabel('Cut long texts').check();
  await page.getByLabel('Words in a passage').fill('45');
  await page.getByRole('combobox', { name: 'Model' }).selectOption('ratm');
  await findTopics(page, 8);
  await openTab(page, 'Export');
  const written = parse(await downloaded(page, 'sentences.csv'), { bom: true, columns: true });
  await openTab(page, 'Sentences');
  await page.getByLabel('Search the documents').fill('whereupon');
  await page.locator('.card', { hasText: 'whereupon' }).click();
  await page.locator('.sentences').waitFor();
  const shown = await page
    .locator('.sentences li')
    .evaluateAll((items) =>
      items.map((li) => [li.firstChild.textContent, li.querySelector('.number')?.textContent ?? '']),
    );
  const own = written
    .filter(({ id }) => id === 'text-0')
    .map(({ sentence, top_topic }) => [sentence, top_topic]);
  expect(shown).toEqual(own.slice(-shown.length));
  expect([shown.length < own.length, shown.at(-1)[1]]).toEqual([true, '']);
});

test('text columns are joined by touch', async () => {
  const page = await visit('wasm', PHONE);
  await give(page, csvOf(stories(30)));
  await page.getByLabel('Join several').tap();
  await button(page, /^title$/).tap();
  await expect.poll(() => page.locator('[aria-pressed=true]').allTextContents()).toEqual(['title', 'text']);
});
