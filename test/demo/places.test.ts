// Addresses, and keeping the reader's place.
import { describe, expect, test } from 'vitest';
import { button, openTab } from './audit.ts';
import { CSV, findTopics, give, nameField, projectId, saved, secondTab, visit } from './harness.ts';
import { csvOf, isInSight, PAGES, settled, showRows, stories } from './stories.ts';

const openView = (page) => page.getByRole('tab', { selected: true }).textContent();
const heads = (page) => page.locator('.card-head').allTextContents();
const cardCount = (page) => page.locator('.card').count();

describe.each(PAGES)('in the %s', (kind) => {
  test('Back, Forward, a reload and a link return to a view', async () => {
    const page = await showRows(kind);
    await page.locator('[data-topic="2"]').click();
    await openTab(page, 'Documents');
    await page.getByLabel('Search the documents').fill('white house');
    await page.locator('.card', { hasText: 'White House' }).click();
    await page.locator('article').waitFor();
    const link = page.url();
    expect(new URL(link).hash).toBe('#view=documents&topic=2&search=white+house&document=3');
    if (kind === 'workbench') await saved(page);

    await page.reload();
    expect(await page.locator('article h2').textContent()).toContain('Headline 3');
    await page.goBack();
    await expect.poll(() => cardCount(page)).toBe(2);
    expect(await page.getByLabel('Search the documents').inputValue()).toBe('white house');
    await page.goBack();
    await expect.poll(() => openView(page)).toBe('Topic');
    await page.goForward();
    await expect.poll(() => openView(page)).toBe('Documents');

    await page.goto(link.replace(/#.*/, '#view=trends&topic=99&by=nothing&period=x&split=y'));
    await page.locator('.small-charts').waitFor();
    expect(new URL(page.url()).hash).toBe('#view=trends&topic=0');
    await page.goto(link.replace('document=3', 'document=9999'));
    expect(await page.getByRole('alert').textContent()).toMatch(
      /no such document|does not hold that document/,
    );
  });

  test('returning from a document keeps the list’s length, scroll and focus', async () => {
    const page = await showRows(kind);
    await openTab(page, 'Documents');
    await page.getByLabel('Search the documents').fill('orbit');
    await page.locator('.card', { hasText: 'orbit' }).nth(14).waitFor();
    await settled(page);
    await button(page, 'Show more').click();
    await expect.poll(() => cardCount(page)).toBe(30);
    const card = page.locator('.card').nth(22);
    await card.scrollIntoViewIfNeeded();
    const place = async () => [
      await cardCount(page),
      await page.evaluate(() => [
        scrollY,
        [...document.querySelectorAll('.card')].indexOf(document.activeElement),
      ]),
    ];
    const top = await page.evaluate(() => scrollY);
    expect(top).toBeGreaterThan(1000);
    for (const back of [() => button(page, 'Back to the list').click(), () => page.goBack()]) {
      await card.click();
      await page.locator('article').waitFor();
      await back();
      await expect.poll(place).toEqual([30, [top, 22]]);
    }
  });

  test('the period can be chosen, and stays', async () => {
    const page = await showRows(kind);
    const values = () => page.locator('details tbody th').count();
    await openTab(page, 'Trends');
    await page.getByLabel('Period').selectOption('month');
    await page.getByText('Show as a table').click();
    await expect.poll(values).toBe(70);
    await openTab(page, 'Wording');
    expect(await page.getByLabel('Period').inputValue()).toBe('month');
    await page.getByRole('tabpanel').getByText('Texts are grouped by month').waitFor();
    await expect.poll(() => page.locator('tbody th').count()).toBe(70);
    if (kind === 'workbench') await saved(page);
    await page.reload();
    await openTab(page, 'Trends');
    await page.getByText('Texts are grouped by month').waitFor();
  });
});

test('one Back returns to the project that was open before, and another tab’s changes leave the view as it is', async () => {
  const page = await showRows('workbench');
  await page.getByText('topics came back').waitFor();
  await openTab(page, 'Map');
  const link = page.url();
  await give(page, CSV);
  await page.getByText('Read 90 documents').waitFor();
  await page.goBack();
  await expect.poll(() => openView(page)).toBe('Map');

  const second = await secondTab(page, link);
  await openTab(second, 'Topic');
  await nameField(second).fill('From elsewhere');
  await button(page, 'Show its changes').click();
  await page.getByText('From elsewhere').first().waitFor();
  expect(page.url()).toBe(link);
});

test('Back stays in a project that has become a copy', async () => {
  const page = await showRows('workbench');
  await page.getByText('topics came back').waitFor();
  await saved(page);
  await nameField(await secondTab(page)).fill('Theirs');
  await page.getByText('Changed in another tab').waitFor();
  await page.locator('[data-topic="1"]').click();
  await nameField(page, 1).fill('Mine');
  await page.getByText('is now a copy').waitFor();
  const copy = projectId(page);
  await page.goBack();
  expect([await nameField(page).inputValue(), projectId(page)]).toEqual(['', copy]);
});

test('Back returns from the topics to the texts, and a reload stays there', async () => {
  const page = await showRows('workbench');
  await page.goBack();
  await page.locator('.summary').waitFor();
  await page.reload();
  await page.locator('.summary').waitFor();
  await page.goForward();
  await page.locator('[data-topic]').first().waitFor();
});

test('Show more only appends, where passages outnumber their texts', async () => {
  const parts = stories(240).map(({ text }) => text.slice(0, 300));
  const rows = Array.from({ length: 20 }, (_, row) => ({
    id: `book-${row}`,
    text: parts.filter((_, part) => part % 20 === row).join(' '),
  }));
  const page = await visit();
  await give(page, csvOf(rows));
  await page.getByText('Text options').click();
  await page.getByLabel('Cut long texts').check();
  await page.getByLabel('Words in a passage').fill('28');
  await findTopics(page);
  await openTab(page, 'Documents');
  await expect.poll(() => cardCount(page)).toBe(15);
  const first = await heads(page);
  await button(page, 'Show more').click();
  await expect.poll(() => cardCount(page)).toBe(30);
  expect((await heads(page)).slice(0, 15)).toEqual(first);
  expect(new Set(await heads(page)).size).toBe(30);
  expect(await isInSight(page.locator('.card:focus'))).toBe(true);
});

test('a failed fit brings the field at fault into view', async () => {
  const page = await showRows('workbench', { viewport: { width: 1000, height: 500 } });
  await button(page, /^Texts$/).click();
  await page.getByText('Model options').click();
  await page.getByLabel('Most passes').fill('0');
  await button(page, /^Topics$/).click();
  await button(page, 'Refit').click();
  expect(await page.getByRole('alert').textContent()).toContain('“Most passes”');
  const field = page.getByLabel('Most passes').and(page.locator(':focus'));
  await expect.poll(() => isInSight(field)).toBe(true);
});
