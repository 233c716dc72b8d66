// What the workbench's browser tests share. serve-site.ts has built and served the site.
import { readFileSync } from 'node:fs';
import { afterAll, expect, inject, onTestFinished, vi } from 'vitest';
import { button } from './audit.ts';
import { themedCsv, THEMES } from './samples.ts';
import { launch } from './site.ts';

vi.setConfig({ expect: { poll: { timeout: 20_000 } } });

export const siteUrl: string = inject('siteUrl');
export const CSV = { name: 'themes.csv', mimeType: 'text/csv', buffer: Buffer.from(themedCsv(90)) };
const browsers = {};

afterAll(async () => {
  for (const browser of Object.values(browsers)) await (await browser).close();
});

/** A first visit. When the test ends, the page must have asked for nothing but the site's own files. */
export async function visit(backend = 'wasm', options = {}) {
  const context = await (
    await (browsers[backend] ??= launch({ webgpu: backend === 'webgpu' }))
  ).newContext(options);
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('request', (request) => {
    const url = request.url();
    const own = url.startsWith(siteUrl) && /^(assets\/[\w.-]+|[?#].*)?$/.test(url.slice(siteUrl.length));
    if (!url.startsWith('blob:') && !(own && request.method() === 'GET')) faults.push(url);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(siteUrl);
  return page;
}

export const give = (page, files) => page.locator('input[type=file]').setInputFiles(files);
export const file = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

export async function topics(page) {
  await page.locator('[data-topic]').first().waitFor();
  return page.locator('[data-topic] .topic-text').allTextContents();
}

export async function findTopics(page, count = 3) {
  await page.getByLabel('Number of topics').fill(String(count));
  await button(page, 'Find topics').click();
  await page.locator('[data-topic], [role=alert]').first().waitFor();
  expect(await page.getByRole('alert').allTextContents()).toEqual([]);
  return topics(page);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** The theme that most of each topic's words belong to. */
export const themesOf = (lists) =>
  lists.map((list) => THEMES.findIndex((theme) => theme.filter((word) => list.includes(word)).length >= 7));
export const projectId = (page) => new URL(page.url()).searchParams.get('project');
export const nameField = (page, topic = 0) => page.getByLabel(`Name of topic ${topic}`, { exact: true });

/** Another tab of the same browser. */
export async function secondTab(page, url = siteUrl) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

export async function paste(page, text) {
  if (!(await page.getByLabel('Your text').isVisible())) await button(page, 'Paste text').click();
  await page.getByLabel('Your text').fill(text);
  await button(page, 'Use this text').click();
}

/** Makes the storage full for this tab, or gives it room again. */
export function fillStorage(page, isFull = true) {
  return page.workers()[0].evaluate((fails) => {
    const store = IDBObjectStore.prototype;
    store.ownPut ??= Object.getOwnPropertyDescriptor(store, 'put').value;
    store.put = function (...parts) {
      if (fails) throw new DOMException('Full', 'QuotaExceededError');
      return this.ownPut(...parts);
    };
  }, isFull);
}

export const saved = (page) => page.getByText('Saved in this browser').waitFor();
