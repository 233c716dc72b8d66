import { expect, test } from 'vitest';
import { audit, auditSharedViews, button, openTab } from './audit.ts';
import { CSV, file, findTopics, give, topics, visit } from './harness.ts';
import { hostile } from './samples.ts';

test.each([
  ['wide and light', { viewport: { width: 1280, height: 800 }, colorScheme: 'light' }],
  ['narrow and dark', { viewport: { width: 375, height: 700 }, colorScheme: 'dark' }],
])('every view keeps markup as text and passes axe, %s', async (_, options) => {
  const page = await visit('wasm', options);
  await button(page, 'Choose files').waitFor();
  await audit(page);
  await give(page, CSV);
  await page.getByText('Read 90 documents').waitFor();
  for (const summary of await page.locator('summary').all()) await summary.click();
  await audit(page);
  expect(await page.locator('th').allTextContents()).toContain(hostile('column'));

  await findTopics(page);
  await page.getByLabel('Name of topic 0').fill(hostile('name'));
  await page.getByLabel('Seed words').fill(hostile('seed'));
  await auditSharedViews(page, hostile);

  await openTab(page, 'Try a text');
  await page.getByLabel('A text to try').fill(`A violin and a piano ${hostile('typed')} at the opera`);
  await expect
    .poll(() => page.locator('mark[data-colour="0"]').allTextContents())
    .toEqual(expect.arrayContaining(['violin', 'piano', 'opera']));
  await page.getByText(/These shares rest on \d+ words/).waitFor();
  await audit(page);
  await page.getByLabel('A text to try').fill('Mi hermana toca piano todas las tardes');
  await page.getByText(/knows only 1 of these \d+ words/).waitFor();
  expect(await page.locator('mark').count()).toBe(0);
  await openTab(page, 'How many?');
  await page.getByLabel('Numbers to compare').fill('2, 3, 12');
  await button(page, 'Compare').click();
  await page.getByText('Recommended: 3 topics').waitFor();
  await audit(page);
  await openTab(page, 'Export');
  await audit(page);
});

test('counts with markup for words show it as text', async () => {
  const page = await visit();
  const words = [0, 1, 2, 3].map((w) => hostile(`word${w}`));
  await give(page, [file('c.ldac', '2 0:5 1:3\n2 2:4 3:6\n'.repeat(10)), file('c.vocab', words.join('\n'))]);
  expect((await findTopics(page, 2)).join()).toContain(words[3]);
  await page.locator('.card').first().click();
  await page.locator('mark').first().waitFor();
  expect(words).toEqual(expect.arrayContaining(await page.locator('mark').allTextContents()));
  await audit(page);
});

test('the tree is read by keyboard, and its topics are merged and split without losing names or edits', async () => {
  const page = await visit();
  await give(page, CSV);
  await page.getByText('Read 90 documents').waitFor();
  await findTopics(page, 8);
  await page.getByLabel('Name of topic 0').fill(hostile('name'));
  await page.locator('.bar').first().click();
  await button(page, 'Remove this word').click();
  await openTab(page, 'Tree');
  const items = page.getByRole('treeitem');
  expect(await items.count()).toBe(3);
  await page.getByRole('treeitem', { expanded: false }).first().click();
  for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  expect(await page.locator(':focus[aria-selected=true]').getAttribute('aria-level')).toBe('2');
  for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await expect.poll(() => items.count()).toBe(3);
  await button(page, 'Open all').click();
  await items.getByText(hostile('name')).click();
  await audit(page);

  async function expectTopics(done, count) {
    await page.getByText(done).waitFor();
    const listed = await topics(page);
    expect([listed.length, listed.filter((text) => text.includes(hostile('name'))).length]).toEqual([
      count,
      1,
    ]);
    expect(await button(page, 'Refit').count()).toBe(1);
  }
  await button(page, 'Merge with').click();
  await expectTopics(/^Merged topics 0 and \d into topic 0/, 7);
  await button(page, 'Split in two').click();
  await expectTopics('Split topic 0 into topics 0 and 7', 8);
  await button(page, 'Undo').click();
  await expectTopics('Return to the other fit', 7);
  await button(page, 'Merge into 3 topics').click();
  await expectTopics('Merged 7 topics into 3', 3);
  await page.reload();
  await expectTopics('Check which topics are reliable', 3);
});
