import { expect, onTestFinished, test } from 'vitest';
import { expectThemes, openWorkbench, walkMainPath } from '../workbench.ts';
import { launchFirefox } from './launch.ts';

async function open() {
  const browser = await launchFirefox();
  onTestFinished(() => browser.quit());
  return openWorkbench(browser);
}

test('the main path works in Firefox', async () => walkMainPath(await open()));

test('the workbench finds the themes of a CSV on WebGPU', async () => {
  const page = await open();
  await page.giveThemes();
  await page.click('summary', 'Model options');
  await page.click('option', 'WebGPU');
  expectThemes(await page.findTopics(3));
  expect((await page.texts('.side-head')).join()).toContain('s by WebGPU');
});
