// Made-up stories, shown in the workbench or in a report, for the tests of the views that the two share.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stringify } from 'csv-stringify/sync';
import { afterAll, onTestFinished } from 'vitest';
import { fitLda } from '../../src/models/index.ts';
import { buildCorpus } from '../../src/text/index.ts';
import { reportFile } from '../../src/views/report.ts';
import { file, findTopics, give, visit } from './harness.ts';
import { themedRows } from './samples.ts';
import { launch } from './site.ts';

const ENDINGS = {
  3: 'They met at the White\n  House.',
  4: 'The house is white.',
  5: 'It’s the Café Zürich.',
  6: '这家酒店的服\n务很好。',
};
/** The story that has three pages, with "needle" on the second. */
export const LONG = 7;

/** The title and the date come after twelve columns that say nothing. */
export function stories(count = 120) {
  const filler = Object.fromEntries(Array.from({ length: 12 }, (_, c) => [`extra${c}`, 'junk']));
  return themedRows(count + 3)
    .slice(3)
    .map(({ text }, row) => ({
      id: `story-${row}`,
      text:
        row === LONG ? `${text.repeat(38)} A needle. ${text.repeat(24)}` : `${text} ${ENDINGS[row] ?? ''}`,
      metadata: {
        ...filler,
        title: row === 8 ? 'Quokka sighted' : `Headline ${row}`,
        published: `${2001 + (row % 10)}-0${1 + (row % 7)}-15 10:30:00`,
      },
    }));
}

export const csvOf = (rows) =>
  file(
    'stories.csv',
    stringify(
      rows.map(({ id, text, metadata }) => ({ id, ...metadata, text })),
      { header: true },
    ),
  );

let browser;
afterAll(async () => (await browser)?.close());

async function openReport(rows, topics, options) {
  const corpus = await buildCorpus(rows);
  const model = await fitLda(corpus, { topics, starts: 1 });
  const report = { reportColumns: Object.keys(rows[0].metadata ?? {}) };
  let html = '';
  for await (const chunk of reportFile({ model, corpus, source: { documents: rows }, report }).chunks())
    html += chunk;
  const folder = mkdtempSync(join(tmpdir(), 'webtopics-report-'));
  writeFileSync(join(folder, 'report.html'), html);
  const page = await (await (browser ??= launch({ webgpu: false }))).newPage(options);
  onTestFinished(async () => {
    await page.close();
    rmSync(folder, { recursive: true });
  });
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);
  return page;
}

export const PAGES = ['workbench', 'report'];

/** A page with the topics of these rows. `options` are the browser's. */
export async function showRows(kind, { rows = stories(), topics = 3, ...options } = {}) {
  if (kind === 'report') return openReport(rows, topics, options);
  const page = await visit('wasm', options);
  await give(page, csvOf(rows));
  await page.locator('.summary').waitFor();
  await findTopics(page, topics);
  return page;
}

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

/** Whether all of an element is within the window. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1 && bottom > top;
  });

export const settled = (page) =>
  page.waitForFunction(() => !document.querySelector('.waiting, .chart:empty'));
