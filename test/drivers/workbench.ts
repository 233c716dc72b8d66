// The workbench's main path, for any browser that WebDriver can drive.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { By, Key, until } from 'selenium-webdriver';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { themedCsv, THEMES } from '../demo/samples.ts';

vi.setConfig({ expect: { poll: { timeout: 60_000 } } });

const withText = (tag: string, text: string) => By.xpath(`//${tag}[contains(., "${text}")]`);
const labelled = (label: string) => By.css(`[aria-label="${label}"]`);

/** Opens the workbench, and gives what a person can do in it. */
export async function openWorkbench(browser) {
  await browser.get(inject('siteUrl'));
  const find = (locator) => browser.wait(until.elementLocated(locator), 60_000);
  const texts = (selector: string) =>
    browser.executeScript(
      'return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)',
      selector,
    );
  const see = (text: string) => find(withText('body', text));
  const click = (tag: string, text: string) => find(withText(tag, text)).click();
  const give = (path: string) => find(By.css('input[type=file]')).sendKeys(path);

  async function type(locator, text: string) {
    const field = await find(locator);
    await browser.executeScript('arguments[0].select()', field);
    await field.sendKeys(Key.BACK_SPACE, text);
  }

  async function topics() {
    await find(By.css('[data-topic], [role=alert]'));
    expect(await texts('[role=alert]')).toEqual([]);
    return texts('[data-topic] .topic-text');
  }

  async function findTopics(count: number) {
    await type(By.xpath('//label[contains(., "Number of topics")]//input'), String(count));
    await click('button', 'Find topics');
    await expect.poll(topics).toHaveLength(count);
    return topics();
  }

  async function giveThemes() {
    const folder = mkdtempSync(join(tmpdir(), 'webtopics-themes-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'themes.csv'), themedCsv(90));
    await give(join(folder, 'themes.csv'));
    await see('Read 90 documents');
  }

  async function reload() {
    await see('Saved in this browser');
    await browser.navigate().refresh();
  }

  return { browser, find, texts, see, click, give, type, topics, findTopics, giveThemes, reload };
}

export function expectThemes(topics: string[]) {
  const themes = topics.map((words) =>
    THEMES.findIndex((theme) => theme.filter((word) => words.includes(word)).length >= 7),
  );
  expect(themes.toSorted((a, b) => a - b)).toEqual([0, 1, 2]);
}

/** Reads, fits, names, refits, looks at every view, exports, reloads, compares fits and opens a project of version 1. */
export async function walkMainPath(page) {
  const { browser, find, texts, see, click, type, topics } = page;
  await page.giveThemes();
  expectThemes(await page.findTopics(3));
  await see('topics came back');
  await type(labelled('Name of topic 0'), 'Mine');
  await find(By.css('.bar')).click();
  await click('button', 'Remove this word');
  await click('button', 'Refit');
  await see('Undo');
  await see('topics came back');
  const refined = await topics();
  expect(refined[0]).toContain('Mine');

  for (const label of await texts('[role=tab]')) {
    await click('button[@role="tab"]', label);
    await find(withText('button[@aria-selected="true"]', label));
    await expect.poll(() => texts('.waiting, .chart:empty, [role=alert]'), { message: label }).toEqual([]);
  }
  await click('button', 'Export');
  // The files are caught on their way out, since browsers differ in where a download goes.
  await browser.executeScript(`window.made = [];
    URL.createObjectURL = (blob) => (made.push(blob), '#');
    HTMLAnchorElement.prototype.click = () => {};`);
  const made = () =>
    browser.executeScript(
      'return Promise.all([made[0], made[1].slice(0, 200), made[2].slice(30, 42)].map((blob) => blob.text()))',
    );
  for (const [i, name] of ['topics.csv', 'report.html', 'Save project'].entries()) {
    await click('button', name);
    await expect.poll(() => browser.executeScript('return made.length')).toBe(i + 1);
  }
  expect(await made()).toEqual(
    ['Mine', '<html', 'project.json'].map((part) => expect.stringContaining(part)),
  );

  await page.reload();
  expect(await topics()).toEqual(refined);
  await page.findTopics(2);
  await click('button', 'Fits');
  await find(labelled('Compare with fit 2')).click();
  await see('Fit 3 beside fit 2');
  await find(labelled('Return to fit 2')).click();
  await expect.poll(topics).toEqual(refined);

  // The file is read again from the browser's own copy.
  await click('nav//button', 'Texts');
  await click('button[@class="pill"]', 'id');
  await find(withText('button[@aria-pressed="true"]', 'id'));

  await page.give(resolve('test/demo/version-1.webtopics'));
  await expect.poll(async () => (await topics()).join()).toMatch(/Space [a-z, ]*orbit/);
  const old = await topics();
  await page.reload();
  expect(await topics()).toEqual(old);
  await click('button', 'New or open');
  await expect.poll(() => texts('.rest li bdi')).toEqual(['themes (2)', 'themes']);
}
