import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { By, Key, until } from 'selenium-webdriver';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { themedCsv, THEMES } from '../../demo/samples.ts';
import { buildSite, serve } from '../../demo/site.ts';
import { launchFirefox } from './launch.ts';

let site, host, csv;

beforeAll(async () => {
  site = await buildSite();
  host = await serve(site.folder);
  csv = join(site.folder, 'themes.csv');
  writeFileSync(csv, themedCsv(90));
});

afterAll(() => {
  host?.close();
  site?.remove();
});

const withText = (tag: string, text: string) => By.xpath(`//${tag}[contains(., "${text}")]`);

test.each(['WebGPU', 'WebAssembly'])('the workbench finds the themes of a CSV on %s', async (backend) => {
  const browser = await launchFirefox();
  onTestFinished(() => browser.quit());
  const find = (locator) => browser.wait(until.elementLocated(locator), 120_000);
  const texts = async (selector: string) =>
    Promise.all((await browser.findElements(By.css(selector))).map((element) => element.getText()));

  await browser.get(host.url);
  await find(By.css('input[type=file]')).sendKeys(csv);
  await find(withText('main', 'Read 90 documents'));
  await find(withText('summary', 'Model options')).click();
  await find(withText('option', backend)).click();
  const count = await find(withText('label', 'Number of topics')).findElement(By.css('input'));
  // Two calls, since Firefox holds Control down until the end of one.
  await count.sendKeys(Key.CONTROL, 'a');
  await count.sendKeys('3');
  await find(withText('button', 'Find topics')).click();
  await find(By.css('[data-topic], [role=alert]'));

  expect(await texts('[role=alert]')).toEqual([]);
  expect(await find(withText('p', 'Found in')).getText()).toContain(`s by ${backend}`);
  const themes = (await texts('[data-topic] .topic-text')).map((words) =>
    THEMES.findIndex((theme) => theme.filter((word) => words.includes(word)).length >= 7),
  );
  expect(themes.toSorted((a, b) => a - b)).toEqual([0, 1, 2]);
});
