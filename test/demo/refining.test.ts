// Refit, the lists of words, and "How many?".
import { expect, test } from 'vitest';
import { loadModel } from '../../src/formats/index.ts';
import { audit, button, openTab } from './audit.ts';
import { CSV, downloaded, file, findTopics, give, saved, themesOf, topics, visit } from './harness.ts';
import { themedCsv, themedRows } from './samples.ts';

/** The Texts screen, with its options open. */
async function withTexts(csv = CSV) {
  const page = await visit();
  await give(page, csv);
  await page.locator('.summary').waitFor();
  for (const name of ['Text options', 'Model options']) await page.getByText(name).click();
  return page;
}

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).blur();
}

async function changeOption(page, label, text) {
  await button(page, /^Texts$/).click();
  await page.getByText('Model options').click();
  await enter(page, label, text);
  await button(page, /^Topics$/).click();
}

async function refit(page) {
  await button(page, 'Refit').click();
  await page.locator('[data-topic], [role=alert]').first().waitFor();
  expect(await page.getByRole('alert').allTextContents()).toEqual([]);
  return topics(page);
}

test('Refit follows a changed number of topics', async () => {
  const page = await withTexts();
  await findTopics(page);
  await page.locator('.bar').first().click();
  await button(page, 'Remove this word').click();
  await enter(page, 'Number of topics', '5');
  expect(await refit(page)).toHaveLength(5);
});

test('Refit returns a cleared alpha to its default', async () => {
  const page = await withTexts();
  await page.getByRole('combobox', { name: 'Model' }).selectOption('cvb0');
  await enter(page, /^Alpha/, '5');
  const themes = themesOf(await findTopics(page));
  await changeOption(page, /^Alpha/, '');
  expect(themesOf(await refit(page))).toEqual(themes);
  await openTab(page, 'Export');
  expect(loadModel(await downloaded(page, 'model.safetensors')).alpha[0]).toBeCloseTo(0.1);
});

test('a phrase, a seed and words to remove that match nothing are named, before and after a fit', async () => {
  const page = await withTexts();
  await enter(page, 'Words to remove', 'violin planet');
  await page.getByText('No text has the phrase “violin planet”').waitFor();
  await button(page, 'Remove each of its words').click();
  expect((await findTopics(page)).join()).not.toMatch(/violin|planet/);

  await page.locator('.bar').first().click();
  await page.getByLabel('Phrase').fill('bread comet');
  await button(page, 'Join as a phrase').click();
  await enter(page, 'Seed words', 'orbit, telscope');
  const pending = page.getByLabel('Changes for the next refit');
  await pending.getByText('“telscope” cannot seed topic 0').waitFor();
  await pending.getByText('No text has “bread comet”, so nothing is joined').waitFor();
  await audit(page);
  await refit(page);
  await page.locator('.side').getByText('No text has “bread comet”').waitFor();
});

test('each line of seed words keeps its topic', async () => {
  const page = await withTexts();
  await enter(page, 'Seed words', 'violin\n\nplanet');
  expect(themesOf(await findTopics(page))).toEqual([2, 0, 1]);
});

test('a topic’s only seed can be removed from the texts', async () => {
  const page = await withTexts();
  await enter(page, 'Seed words', 'violin');
  await findTopics(page);
  await page.locator('.bar', { hasText: 'violin' }).click();
  await button(page, 'Remove this word').click();
  expect((await refit(page)).join()).not.toContain('violin');
});

test('fewer topics than are seeded are left out of a comparison, and refused in plain words', async () => {
  const page = await withTexts();
  await enter(page, 'Seed words', 'violin\nplanet\nbread\ncomet');
  await findTopics(page, 4);
  await openTab(page, 'How many?');
  await page.getByLabel('Numbers to compare').fill('2, 4');
  await button(page, 'Compare').click();
  await page.locator('.advice, [role=alert]').waitFor();
  expect(await page.locator('tbody th').allTextContents()).toEqual(['4']);
  await page.getByRole('spinbutton').fill('2');
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').textContent()).toMatch(
    /^“Seed words” has lists for 4 topics, but “Number of topics” is 2/,
  );
});

test('How many? takes a range, and says what it judges by', async () => {
  const page = await withTexts();
  await findTopics(page);
  await openTab(page, 'How many?');
  await page.getByLabel('Numbers to compare').fill('2-4');
  await button(page, 'Compare').click();
  await page.locator('.advice, [role=alert]').waitFor();
  expect(await page.locator('tbody th').allTextContents()).toEqual(['2', '3', '4']);
  expect(await page.getByRole('tabpanel').textContent()).not.toMatch(/topics read|reads better/);
  await page.getByLabel('Numbers to compare').fill('five');
  await page.getByText('“five” is not a whole number').waitFor();
});

test('a recommendation ends when the options change, also after a reload', async () => {
  const page = await withTexts();
  await findTopics(page, 2);
  await openTab(page, 'How many?');
  await page.getByLabel('Numbers to compare').fill('2, 3');
  await button(page, 'Compare').click();
  await button(page, 'Use 3 topics').click();
  await expect.poll(() => topics(page)).toHaveLength(3);
  await openTab(page, 'How many?');
  await page.getByText('Recommended: 3 topics').waitFor();
  await changeOption(page, 'Most passes', '5');
  await page.getByText('you have changed “Most passes”').waitFor();
  await saved(page);
  await page.reload();
  await page.getByText('This comparison is out of date').waitFor();
  expect(await page.getByText('Recommended').count()).toBe(0);
});

test('the finished rows of a comparison outlast Cancel and a reload, until another is finished', async () => {
  const page = await withTexts();
  await findTopics(page);
  await openTab(page, 'How many?');
  await page.getByLabel('Numbers to compare').fill('2, 900, 950, 1000');
  await button(page, 'Compare').click();
  await page.locator('tbody th').first().waitFor();
  await button(page, 'Cancel').click();
  await page.getByText('The comparison was stopped').waitFor();
  expect(await page.locator('tbody th').first().textContent()).toBe('2');
  await saved(page);
  await page.reload();
  await page.getByText('The comparison was stopped').waitFor();
  expect(await page.locator('tbody th').first().textContent()).toBe('2');
  await page.getByLabel('Numbers to compare').fill('3, 4');
  await button(page, 'Compare').click();
  await page.locator('.advice').waitFor();
  expect(await page.locator('tbody th').allTextContents()).toEqual(['3', '4']);
});

test('the second half of a double click does not press what has come under the pointer', async () => {
  const page = await withTexts();
  await page.locator('.words .pill').first().dblclick({ delay: 100 });
  expect(await page.locator('.words s').count()).toBe(1);
});

test('Find topics takes text that was pasted, and not the sample', async () => {
  const page = await visit();
  await button(page, 'Paste text').click();
  await page.getByLabel('Your text').fill(
    themedRows(30)
      .slice(3)
      .map(({ text }) => text)
      .join('\n'),
  );
  expect(themesOf(await findTopics(page))).toEqual(expect.arrayContaining([0, 1, 2]));
});

test('the sample’s own stop words are readable in its report, and a name that is removed is not', async () => {
  const page = await visit();
  await button(page, 'Use the sample').click();
  await page.locator('.summary').waitFor();
  for (const name of ['Text options', 'Model options']) await page.getByText(name).click();
  await enter(page, 'Words to remove', `${await page.getByLabel('Words to remove').inputValue()}, Mexico`);
  await enter(page, 'Starts to merge', '1');
  await enter(page, 'Most passes', '3');
  await findTopics(page, 10);
  await openTab(page, 'Export');
  await page.getByText('It covers the 1 word that you removed').waitFor();
  const report = String(await downloaded(page, 'report.html'));
  expect([/\bGovernment\b/.test(report), /\bMexico\b/.test(report)]).toEqual([true, false]);
});

test('the choice of model shows its progress', async () => {
  const page = await withTexts(file('short.csv', themedCsv(600)));
  await page.evaluate(() => {
    window.steps = [];
    const note = () => window.steps.push(document.querySelector('.fitting .hint')?.textContent);
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await findTopics(page);
  expect((await page.evaluate(() => window.steps)).find(Boolean)).toMatch(/^Choosing the model.*Trying LDA/);
});
