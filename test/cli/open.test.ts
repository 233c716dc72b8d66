import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { fileFrom } from '../../src/formats/index.ts';
import { openProject } from '../../src/project/open.ts';
import { button } from '../demo/audit.ts';
import { themedCsv } from '../demo/samples.ts';
import { launch } from '../demo/site.ts';
import { workspace } from '../support/cli.ts';
import { modelAt } from './samples.ts';

vi.setConfig({ expect: { poll: { timeout: 20_000 } } });

const space = workspace({ 'rows.csv': themedCsv(90) });
let browser;

beforeAll(async () => {
  await space.run('webtopics fit rows.csv -k 3 --seed-words Space=planet --out out');
  browser = await launch({ webgpu: false });
});
afterAll(() => browser?.close());

async function serve(what) {
  const { child, output, result } = space.start(`webtopics open ${what} --port 0 --json`);
  const stop = () => (child.kill(), result);
  onTestFinished(stop);
  await expect.poll(() => output.stdout).toContain('}');
  return { ...JSON.parse(output.stdout), stop, output };
}

async function visit(url) {
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

/** Sends the path as it is, which `fetch` would tidy. */
function ask(url, path, options = {}) {
  const { hostname, port } = new URL(url);
  return new Promise((done, fail) =>
    request({ hostname, port, path, ...options }, (response) => done(response.resume().statusCode))
      .on('error', fail)
      .end(),
  );
}

const nameField = (page) => page.getByLabel('Name of topic 0');
const savedIn = (page, file) =>
  page.locator(`.masthead :text-matches("Saved in")[title="${file}"]`).waitFor();
const fitIn = async (file) => (await openProject(fileFrom(file, readFileSync(space.path(file))))).data.fit;
const editsFiles = () => readdirSync(space.path('out')).filter((name) => name.startsWith('edits-'));

test('only the workbench and the fit are served, and only under their own address', async () => {
  const { url } = await serve('out');
  const { hostname, pathname } = new URL(url);
  expect([hostname, pathname.length]).toEqual(['127.0.0.1', 34]);
  const fit = `${pathname}fit`;
  expect(await ask(url, fit)).toBe(200);
  for (const path of ['/', '/fit', `${pathname}../cli.js`, `${pathname}documents.csv`, `${pathname}assets`])
    expect(await ask(url, path), path).toBe(404);
  expect(await ask(url, fit, { headers: { Host: 'other.invalid' } })).toBe(403);
  expect(await ask(url, fit, { method: 'PUT', headers: { Origin: 'http://other.invalid' } })).toBe(403);
  expect(await ask(url, pathname, { method: 'PUT' })).toBe(405);
  expect(await ask(url, fit, { method: 'PUT' })).toBe(500);
  expect(editsFiles()).toEqual([]);
  const second = await space.run(`webtopics open --port ${new URL(url).port}`);
  expect([second.code, second.stderr]).toEqual([2, expect.stringContaining('is in use')]);
});

test('without a folder the workbench starts empty', async () => {
  const page = await visit((await serve('')).url);
  await page.getByText('Drop files or a folder here').waitFor();
  expect(await page.evaluate('crossOriginIsolated')).toBe(true);
});

test('changes go to a file in the folder, and outlast a reload, a second tab and the command', async () => {
  const first = await serve('out');
  const [page, other] = [await visit(first.url), await visit(first.url)];
  await page.getByText(`Changes are saved in ${first.edits}`).waitFor();
  expect([await nameField(other).inputValue(), editsFiles()]).toEqual(['Space', []]);
  await nameField(page).fill('Sky');
  await savedIn(page, first.edits);
  await nameField(page).fill('Stars');
  await expect.poll(async () => (await fitIn(first.edits)).names[0]).toBe('Stars');
  await page.reload();
  expect(await nameField(page).inputValue()).toBe('Stars');

  await other.evaluate(() => dispatchEvent(new Event('focus')));
  await other.getByText('Changed in another tab').waitFor();
  const copy = first.edits.replace('.webtopics', '-2.webtopics');
  await other.locator('.bar').first().click();
  await button(other, 'Remove this word').click();
  await button(other, 'Refit').click();
  await savedIn(other, copy);
  await expect.poll(async () => (await fitIn(copy)).model.training.settings.continued).toBe(true);
  await other.getByText('is now a copy').waitFor();
  await page.reload();
  expect(await nameField(page).inputValue()).toBe('Stars');
  await other.close();
  await nameField(page).fill('Comets');
  await savedIn(page, first.edits);

  await first.stop();
  await nameField(page).fill('Too late');
  expect(await page.getByRole('alert').textContent()).toMatch(/not saved.*has stopped.*Save project/);

  const second = await serve('out');
  expect(await nameField(await visit(second.url)).inputValue()).toBe('Comets');
  expect(second.output.stderr).toContain(`Other changes are in ${copy}`);
  expect(modelAt(space, 'out').names[0]).toBe('Space');
  await space.run(`webtopics name out --from ${second.edits}`);
  expect(modelAt(space, 'out').names[0]).toBe('Comets');
});
