import { expect, test } from 'vitest';
import { audit, button, openTab } from './audit.ts';
import { CSV, file, findTopics, give, nameField, saved, themesOf, topics, visit } from './harness.ts';
import { hostile, twoColumnCsv } from './samples.ts';

const NAMES = ['Baking', hostile('Space'), '音乐'];
const namesShown = (page) =>
  page
    .locator('[data-topic] .name')
    .allTextContents()
    .then((names) => names.map((name) => name.trim()));

async function withNames(input = CSV, options = {}) {
  const page = await visit('wasm', options);
  await give(page, input);
  for (const [k, theme] of themesOf(await findTopics(page)).entries()) {
    await page.locator('[data-topic]').nth(k).click();
    await nameField(page, k).fill(NAMES[theme]);
  }
  return page;
}

async function expectNamesOnTheirThemes(page) {
  const themes = themesOf(await topics(page));
  expect(await namesShown(page)).toEqual(themes.map((theme) => NAMES[theme]));
}

test('names outlast other numbers of topics and a reload, and fits are compared, returned to and deleted', async () => {
  const page = await withNames(CSV, { viewport: { width: 375, height: 700 }, colorScheme: 'dark' });
  const first = await namesShown(page);
  await findTopics(page, 2);
  expect(await namesShown(page)).toHaveLength(1);
  await page.getByText(/1 name carried over\. No topic is clearly the same for .* in fit 1/).waitFor();
  await findTopics(page, 1);
  await saved(page);
  await page.reload();
  await topics(page);
  await findTopics(page, 3);
  await expectNamesOnTheirThemes(page);

  await openTab(page, 'Fits');
  await button(page, 'Compare with fit 2').click();
  await page.getByText('the same in both: 1 of 3').waitFor();
  await audit(page);
  await button(page, 'Delete fit 2').click();
  await button(page, 'Delete it for good').click();
  await button(page, 'Return to fit 1').click();
  await page.locator('.fits [aria-current=true]', { hasText: 'Fit 1' }).waitFor();
  expect(await page.locator('.fits b').allTextContents()).toEqual(['Fit 4', 'Fit 3', 'Fit 1']);
  expect(await namesShown(page)).toEqual(first);
});

test('Undo after a Refit keeps later names and changes', async () => {
  const page = await withNames();
  async function removeWord() {
    await page.locator('.bar').first().click();
    await button(page, 'Remove this word').click();
  }
  await removeWord();
  await button(page, 'Refit').click();
  await nameField(page, 2).fill('Later');
  await removeWord();
  await button(page, 'Undo').click();
  await button(page, 'Return to the other fit').waitFor();
  expect(await nameField(page, 2).inputValue()).toBe('Later');
  expect(await button(page, /^Remove “/).count()).toBe(2);
});

test('a click on a text column leaves the topics, and the next fit takes that column', async () => {
  const page = await withNames(file('two.csv', twoColumnCsv(60)));
  const waiting = button(page, 'Texts read in another way');
  async function choose(column) {
    await button(page, /^Texts$/).click();
    await button(page, new RegExp(`^${column}$`)).click();
    await page.locator('[aria-pressed=true]', { hasText: column }).waitFor();
    await page.getByRole('progressbar').waitFor({ state: 'detached' });
    await button(page, /^Topics$/).click({ timeout: 20_000 });
    await expectNamesOnTheirThemes(page);
  }
  await choose('text');
  expect(await waiting.count()).toBe(0);
  await choose('other');
  await waiting.click();
  await waiting.waitFor({ state: 'detached' });
  await choose('other');
  // A refit would leave each name on its topic, whatever that column is about.
  await button(page, 'Refit afresh').click();
  await expectNamesOnTheirThemes(page);
  await openTab(page, 'Fits');
  await page.getByText('Found afresh after fit 1. Text column: other.').waitFor();
});
