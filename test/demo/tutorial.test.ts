// Follows docs/tutorial-workbench.md.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { button, openTab } from './audit.ts';
import { downloaded, give, file, nameField, topics, visit } from './harness.ts';

test("the workbench's tutorial can be followed, and has no control that this test leaves out", async () => {
  const used = [];
  const control = (label) => used.push(label) && label;
  const page = await visit();
  const press = (label) => button(page, control(label)).first().click();
  const view = (label) => openTab(page, control(label));

  await press('Use the sample');
  await page.getByText('Read 233 texts').waitFor();
  await page.getByLabel(control('Number of topics')).fill('12');
  await press('Find topics');
  const topic = (await topics(page)).findIndex((words) => words.includes('treaty'));
  expect(topic).not.toBe(-1);
  await page.locator('[data-topic]').nth(topic).click();
  await nameField(page, topic).fill('Diplomacy');
  await nameField(page, topic).blur();

  await page.locator('.bar').last().click();
  await press('Remove this word');
  await press('Refit');
  await button(page, control('Undo')).waitFor();
  expect((await topics(page))[topic]).toContain('Diplomacy');

  await view('Trends');
  await page.getByLabel(control('Compare by')).selectOption('party');
  await page.getByLabel(control('Holding constant')).selectOption('year');
  await page.locator('.chart').getByText('Republican').first().waitFor();
  await view('Documents');
  await page.getByRole('searchbox').fill('"great britain"');
  await page.locator('.card:has(.match)').first().click();
  await page.locator('.reading mark').first().waitFor();
  await view('Try a text');
  await page.getByLabel('A text to try').fill('The treaty with Spain was ratified.');
  await page.getByText(/These shares rest on \d+ words/).waitFor();
  await view('How many?');

  await view('Export');
  const table = async (name) => parse(await downloaded(page, control(name)), { bom: true, columns: true });
  expect(String(await downloaded(page, control('report.html')))).toMatch(/^<!doctype html>/i);
  expect((await table('topics.csv'))[topic].name).toBe('Diplomacy');
  expect(await table('documents.csv')).toHaveLength(233);
  const project = await downloaded(page, control('Save project'));

  await press('New or open');
  await give(page, file('speeches.webtopics', project));
  expect((await topics(page))[topic]).toContain('Diplomacy');

  const inBold = readFileSync('docs/tutorial-workbench.md', 'utf8').matchAll(/\*\*(.+?)\*\*/g);
  expect(new Set(Array.from(inBold, ([, label]) => label))).toEqual(new Set(used));
});
