import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { button, openTab } from './audit.ts';
import { CSV, downloaded, file, findTopics, give, saved, siteUrl, topics, visit } from './harness.ts';
import { THEMES } from './samples.ts';

test('a saved project opens in another browser, and a damaged one changes nothing', async () => {
  const page = await visit();
  await give(page, CSV);
  await findTopics(page);
  await page.getByLabel('Name of topic 0').fill('First');
  const [before, project] = [await topics(page), await downloaded(page, 'Save project')];
  await openTab(page, 'Export');
  const files = unzipSync(await downloaded(page, 'Download all'));
  expect(Object.keys(files)).toEqual(await page.locator('.exports button').allTextContents());
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining(['report.html', 'topics.csv', 'ldavis.json', 'corpus.mtx']),
  );

  const other = await visit();
  await give(other, file('themes.webtopics', project));
  expect(await topics(other)).toEqual(before);
  await openTab(other, 'Export');
  expect(new Uint8Array(await downloaded(other, 'documents.csv'))).toEqual(files['documents.csv']);
  await give(other, file('cut.webtopics', project.subarray(0, -100)));
  expect(await other.getByRole('alert').textContent()).toContain('damaged');
  expect(await topics(other)).toEqual(before);

  await button(other, /^Texts$/).click();
  await button(other, /^id$/).click();
  await other.locator('[aria-pressed=true]', { hasText: /^id$/ }).waitFor();
});

test('no work is lost to new texts, a fresh fit or a second tab', async () => {
  const page = await visit();
  await give(page, CSV);
  await findTopics(page);
  await page.getByLabel('Name of topic 0').fill('Mine');
  const named = await topics(page);
  expect(await findTopics(page, 2)).toHaveLength(2);
  await button(page, 'Undo').click();
  expect(await topics(page)).toEqual(named);

  await saved(page);

  const second = await page.context().newPage();
  await second.goto(siteUrl);
  await second.getByLabel('Name of topic 0').fill('Theirs');
  await saved(second);
  await page.getByLabel('Name of topic 0').fill('Mine still');
  await saved(page);

  await button(page, /^Texts$/).click();
  await button(page, 'Paste text').click();
  await page.getByLabel('Your text').fill(THEMES.map((theme) => theme.join(' ')).join('\n'));
  await button(page, 'Use this text').click();
  await page.getByText('Read 3 documents').waitFor();
  await expect.poll(() => button(page, /^themes$/).count()).toBe(2);
  await button(page, /^themes$/)
    .first()
    .click();
  expect((await topics(page))[0]).toContain('Mine still');
  await button(page, 'New or open').click();
  await expect.poll(() => button(page, /^themes$/).count()).toBe(2);
  await button(page, /^themes$/)
    .last()
    .click();
  expect((await topics(page))[0]).toContain('Theirs');
});
