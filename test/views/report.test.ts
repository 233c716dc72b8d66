import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fitLda } from '../../src/models/index.ts';
import { buildCorpus, corpusFromTokens } from '../../src/text/index.ts';
import { reportFile } from '../../src/views/report.ts';
import { audit, auditSharedViews } from '../demo/audit.ts';
import { hostile, themedRows } from '../demo/samples.ts';
import { launch } from '../demo/site.ts';

vi.setConfig({ expect: { poll: { timeout: 30_000 } } });

async function report(corpus, documents, names) {
  const model = { ...(await fitLda(corpus, { topics: 3 })), names };
  let html = '';
  const options = { reportColumns: documents && hostile('column') };
  for await (const chunk of reportFile(
    { model, corpus, source: documents && { documents } },
    options,
  ).chunks())
    html += chunk;
  return html;
}

test('the report works offline as one file, keeps markup as text and passes axe', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'webtopics-report-'));
  const browser = await launch({ webgpu: false });
  onTestFinished(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  const page = await browser.newPage({ offline: true });
  const [path, events] = [join(folder, 'report.html'), []];
  page.on('request', (request) => events.push(request.url())).on('pageerror', (error) => events.push(error));

  const rows = themedRows(90);
  writeFileSync(path, await report(await buildCorpus(rows), rows, [hostile('name'), '', '']));
  await page.goto(pathToFileURL(path).href);
  expect(await page.locator('[data-topic]').count()).toBe(3);
  expect(await page.locator('[data-topic="0"]').textContent()).toContain(hostile('name'));
  await auditSharedViews(page, hostile);

  const tokens = rows.map((_, row) => [hostile(`word${row % 3}`), `word${row % 3}`]);
  writeFileSync(path, await report(corpusFromTokens(tokens)));
  await page.goto(pathToFileURL(path).href);
  expect(await page.locator('.topics').textContent()).toContain(hostile('word2'));
  await page.locator('.card').first().click();
  await audit(page);
  expect(events).toEqual([pathToFileURL(path).href, pathToFileURL(path).href]);
});

test('the report does not grow with the corpus, and says what it leaves out', async () => {
  const reports = [];
  for (const count of [90, 600, 6000]) {
    const rows = themedRows(count);
    reports.push(await report(await buildCorpus(rows), rows));
  }
  expect(reports[0]).not.toContain('To keep this file small');
  expect(reports[2]).toContain('it holds 45 of the 6,000 documents');
  expect(reports[2].length / reports[1].length).toBeLessThan(1.02);
});

test('the report holds only the start of a long text', async () => {
  const rows = themedRows(9).map((row) => ({ ...row, text: row.text.repeat(2000) }));
  const html = await report(await buildCorpus(rows), rows);
  expect(html).toContain('Only the start of a long text is shown.');
  expect(html.length).toBeLessThan(700_000);
});
