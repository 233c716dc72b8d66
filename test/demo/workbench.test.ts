import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadModel } from '../../src/formats/index.ts';
import { audit, auditSharedViews, button, openTab } from './audit.ts';
import { hostile, themedCsv, THEMES } from './samples.ts';
import { buildSite, launch, serve } from './site.ts';

vi.setConfig({ expect: { poll: { timeout: 20_000 } } });

const CSV = { name: 'themes.csv', mimeType: 'text/csv', buffer: Buffer.from(themedCsv(90)) };
let site, host, browsers;

beforeAll(async () => {
  site = await buildSite();
  host = await serve(site.folder);
  browsers = { webgpu: await launch({ webgpu: true }), wasm: await launch({ webgpu: false }) };
});

afterAll(async () => {
  for (const browser of Object.values(browsers ?? {})) await browser.close();
  host?.close();
  site?.remove();
});

/** A first visit. When the test ends, the page must have asked for nothing but the site's own files. */
async function visit(backend = 'wasm', options = {}) {
  const context = await browsers[backend].newContext(options);
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('request', (request) => {
    const url = request.url();
    const own = url.startsWith(host.url) && /^(assets\/[\w.-]+)?$/.test(url.slice(host.url.length));
    if (!url.startsWith('blob:') && !(own && request.method() === 'GET')) faults.push(url);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(host.url);
  return page;
}

const give = (page, files) => page.locator('input[type=file]').setInputFiles(files);
const file = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

async function topics(page) {
  await page.locator('[data-topic]').first().waitFor();
  return page.locator('[data-topic] .topic-text').allTextContents();
}

async function findTopics(page, count = 3) {
  await page.getByLabel('Number of topics').fill(String(count));
  await button(page, 'Find topics').click();
  await page.locator('[data-topic], [role=alert]').first().waitFor();
  expect(await page.getByRole('alert').allTextContents()).toEqual([]);
  return topics(page);
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** The theme that most of each topic's words belong to. */
const themesOf = (lists) =>
  lists.map((list) => THEMES.findIndex((theme) => theme.filter((word) => list.includes(word)).length >= 7));
const saved = (page) => page.getByText('Saved in this browser').waitFor();

describe.each(['webgpu', 'wasm'])('on %s', (backend) => {
  test('a CSV is fitted, refined, exported and still there after a reload', async () => {
    const page = await visit(backend);
    expect(await page.evaluate(async () => !!(await navigator.gpu?.requestAdapter()))).toBe(
      backend === 'webgpu',
    );
    await give(page, CSV);
    await page.getByText('Read 90 documents').waitFor();
    if (backend === 'webgpu') {
      // The automatic choice passes over a software adapter.
      await page.getByText('Model options').click();
      await page.getByLabel('Run on').selectOption('webgpu');
    }
    expect(await page.locator('[data-topic]').count()).toBe(0);
    const themes = themesOf(await findTopics(page));
    expect(themes.toSorted((a, b) => a - b)).toEqual([0, 1, 2]);
    await page.getByText(backend === 'webgpu' ? 's by WebGPU' : 's by WebAssembly').waitFor();

    await page.getByText(/was chosen: a typical text has/).waitFor();

    const space = themes.indexOf(1);
    await page.locator('[data-topic]').nth(space).click();
    await page.getByLabel(`Name of topic ${space}`).fill(hostile('name'));
    await page.locator('.bar', { hasText: 'comet' }).click();
    await button(page, 'Remove this word').click();
    await page.locator('.bar', { hasText: 'solar' }).click();
    await page.getByLabel('Phrase').fill('solar system');
    await button(page, 'Join as a phrase').click();
    await page.locator('.bar', { hasText: 'orbit' }).click();
    await button(page, 'Seed this topic').click();
    await button(page, 'Refit').click();
    const refined = await topics(page);
    expect(themesOf(refined)).toEqual(themes);
    expect(refined[space]).toContain(hostile('name'));
    expect(refined[space]).toContain('solar system');
    expect(refined[space]).not.toContain('comet');
    expect(await button(page, 'Refit').count()).toBe(0);

    await openTab(page, 'Export');
    const rows = parse(await downloaded(page, 'documents.csv'), { bom: true, columns: true });
    expect(rows.map((row) => themes[row.top_topic])).toEqual(rows.map((_, row) => row % 3));
    expect(rows[89].id).toBe(`${hostile('id')}89`);
    const model = loadModel(await downloaded(page, 'model.safetensors'));
    expect([model.training.backend, model.names[space]]).toEqual([backend, hostile('name')]);

    await page.reload();
    expect(await topics(page)).toEqual(refined);
  });
});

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

test('every model and method can be chosen and refitted, and RATM shows its sentences', async () => {
  const page = await visit();
  await give(page, CSV);
  const methods = {
    vb: 'mean-field',
    online: 'online variational',
    gibbs: 'Gibbs',
    em: 'latent semantic',
    mixture: 'mixture of unigrams',
    ratm: 'recurrent attentional',
  };
  for (const [method, name] of Object.entries(methods)) {
    await button(page, /^Texts$/).click();
    await page.getByText('Model options').click();
    await page.getByRole('combobox', { name: 'Model' }).selectOption(method);
    const themes = themesOf(await findTopics(page));
    expect(new Set(themes), method).toEqual(new Set([0, 1, 2]));
    await page.getByLabel('Seed words').fill(THEMES[themes[0]][Object.keys(methods).indexOf(method)]);
    await page.keyboard.press('Enter');
    await button(page, 'Refit').click();
    expect(themesOf(await topics(page)), method).toEqual(themes);
    await openTab(page, 'Methods');
    expect(await page.getByRole('tabpanel').textContent()).toContain(name);
  }
  await openTab(page, 'Sentences');
  await page.locator('.card').first().click();
  await page.locator('.sentences').waitFor();
  expect(await page.locator('.sentences li').nth(3).textContent()).toMatch(/^4The( \w+){6}\.0 /);
  await audit(page);
});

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
  await second.goto(host.url);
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

test('a file in another encoding is refused by name, and read once the encoding is chosen', async () => {
  const page = await visit();
  await give(page, file('old.csv', Buffer.from(themedCsv(30).replaceAll('bread', 'café'), 'latin1')));
  expect(await page.getByRole('alert').textContent()).toMatch(/old\.csv.*“Encoding”/);
  expect(await button(page, 'Find topics').isDisabled()).toBe(true);
  await page.getByLabel('Encoding').selectOption('windows-1252');
  expect((await findTopics(page)).join()).toContain('café');
});

test('a fault in the texts is shown once, and an empty prior shows its default', async () => {
  const page = await visit();
  await give(page, file('stop.csv', `text\n${'the and of the\n'.repeat(5)}`));
  await page.getByText('No words are left').waitFor();
  await button(page, 'Find topics').click();
  await button(page, 'Dismiss').waitFor();
  await expect.poll(() => page.getByText('Working…').count()).toBe(0);
  expect(await page.getByText('No words are left').count()).toBe(1);
  await page.getByText('Model options').click();
  await page.getByLabel(/^Model/).selectOption('cvb0');
  expect(await page.getByLabel(/^Alpha/).getAttribute('placeholder')).toBe('0.1');
});

test('a folder is dropped or chosen, and the keyboard moves through topics and views', async () => {
  const root = mkdtempSync(join(tmpdir(), 'webtopics-folder-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'notes'));
  for (let n = 0; n < 12; n++) writeFileSync(join(root, 'notes', `${n}.txt`), THEMES[n % 3].join(' '));
  const page = await visit();
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [root], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await page.getByText('Read 12 documents').waitFor();
  await button(page, 'New or open').click();

  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a folder').click(),
  ]);
  await chooser.setFiles(join(root, 'notes'));
  await page.getByText('Read 12 documents').waitFor();
  expect(await page.locator('.rows td:first-child').allTextContents()).toEqual(
    [0, 1, 2, 3, 4].map((n) => `notes/${n}.txt`),
  );
  await page.getByLabel('Number of topics').press('Enter');
  await page.locator('.topic:focus').waitFor();
  for (const key of ['ArrowDown', 'Tab', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await page.getByRole('tabpanel', { name: 'Map' }).waitFor();
  expect(await page.locator('.topic-heading .number').textContent()).toBe('1');
});

test('the sample shows topics forming, and the fit can be cancelled', async () => {
  const page = await visit();
  await page.getByLabel('Number of topics').fill('200');
  await button(page, 'Find topics').click();
  await page.locator('.forming li').first().waitFor();
  expect(await page.locator('[data-topic]').count()).toBe(0);
  expect(await page.locator('.fitting').textContent()).toContain('by WebAssembly');
  await button(page, 'Cancel').click();
  await page.getByText('Read 233 texts, cut into').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await page.locator('th').allTextContents()).toEqual(expect.arrayContaining(['year', 'party']));
});

test('the device check gives text to copy', async () => {
  const page = await visit();
  await button(page, 'Check this device').click();
  expect(await page.locator('dialog pre').textContent()).toMatch(/wasm|WebAssembly/);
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

test('files get columns from their names and a table, and a subset is fitted', async () => {
  const page = await visit();
  await give(
    page,
    Array.from({ length: 18 }, (_, d) => file(`c${d % 3}_${2000 + d}.txt`, THEMES[d % 3].join(' '))),
  );
  await page.getByText('How the files are read').click();
  async function enter(label, text, outcome) {
    await page.getByLabel(label).fill(text);
    await page.getByLabel(label).press('Enter');
    await page.getByText(outcome).first().waitFor();
  }
  await enter('Columns in file names', '{country}_{year}', 'from the names of 18 files');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a table').click(),
  ]);
  await chooser.setFiles(file('regions.csv', 'name,region\nc0,North\nc1,South\nc2,North\n'));
  await page.getByText('Pair them in “Join on”').waitFor();
  await enter('Join on', 'country=name', 'joined to 18 of 18 texts');
  await enter('Only texts where', 'region=North and year>2002', 'Kept 10 of 18 texts');
  await audit(page);
  await findTopics(page, 2);
  await openTab(page, 'Export');
  const rows = parse(await downloaded(page, 'documents.csv'), { bom: true, columns: true });
  expect(rows.map(({ region }) => region)).toEqual(Array(10).fill('North'));
});
