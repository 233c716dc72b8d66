import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect } from 'vitest';
import { expectPrintPng } from '../support/png.ts';

/** The page has run none of the user's markup, fits its width, and has no serious fault of accessibility. */
export async function audit(page) {
  await page.waitForFunction(() => !document.querySelector('.waiting, .chart:empty'));
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return {
      hacked: 'hacked' in window || document.querySelector('.hacked') !== null,
      overflows: document.documentElement.scrollWidth > innerWidth,
      violations: violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    };
  });
  expect(found).toEqual({ hacked: false, overflows: false, violations: [] });
}

export const button = (page, name) => page.getByRole('button', { name });
export const openTab = (page, name) => page.getByRole('tab', { name, exact: true }).click();

/** The first figure's three files. The SVG must be well-formed and light. */
async function auditDownloads(page) {
  const saved = async (format) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, format).first().click(),
    ]);
    return readFileSync(await download.path());
  };
  expect(String(await saved('SVG'))).toMatch(/A map of the topics[^]*fill="#fff"/);
  expectPrintPng(await saved('PNG'));
  expect(
    String(await saved('CSV'))
      .trim()
      .split('\n'),
  ).toHaveLength(4);
}

/** Visits the views that the workbench and the report share, on a fit of `themedRows`. */
export async function auditSharedViews(page, hostile) {
  const panel = page.getByRole('tabpanel');
  await openTab(page, 'Topic');
  await page.locator('.bar').first().click();
  await audit(page);
  await openTab(page, 'Tree');
  expect(await page.getByRole('treeitem').count()).toBe(3);
  await audit(page);
  await openTab(page, 'Map');
  await audit(page);
  expect(await panel.locator('svg text').allTextContents()).toEqual(['0', '1', '2']);
  await panel.locator('svg text').first().hover({ force: true });
  await panel.locator('[aria-label=tip] text').waitFor();
  await audit(page);
  await auditDownloads(page);

  await openTab(page, 'Documents');
  await page.getByRole('searchbox').fill(hostile('text'));
  await expect.poll(() => page.locator('.card').count()).toBe(3);
  await page.locator('.card').first().click();
  await page.locator('mark').first().waitFor();
  await audit(page);
  const article = await page.getByRole('article').textContent();
  for (const part of ['id', 'text', 'column', 'group']) expect(article).toContain(hostile(part));
  expect(await page.locator('mark[data-colour="0"]').count()).toBeGreaterThan(15);

  await openTab(page, 'Trends');
  await audit(page);
  await page.getByLabel('Compare by').selectOption(hostile('column'));
  await page.getByText('Show as a table').click();
  await expect
    .poll(() => panel.locator('tbody th').allTextContents())
    .toEqual([0, 1, 2].map((n) => hostile('group') + n));
  await audit(page);
  await openTab(page, 'Wording');
  await expect.poll(() => panel.locator('tbody th').allTextContents()).toContain(`${hostile('group')}0`);
  await audit(page);
  await openTab(page, 'Together');
  await panel.getByText(/fewer than 5 topics|gives each text one topic/).waitFor();
  await openTab(page, 'Labels');
  await panel.getByText('NMI is 1.000').waitFor();
  await audit(page);
  await openTab(page, 'Methods');
  await audit(page);
  expect(await panel.textContent()).toContain('with 3 topics');
}
