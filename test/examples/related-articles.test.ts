import { exec } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { preview } from 'vite';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { buildCorpus, fitLda, saveModel } from '../../src/index.ts';
import { launch } from '../demo/site.ts';
import { textsIn } from '../package/app/texts.js';
import { copyApp, ROOT } from '../package/support.ts';

const EXAMPLE = join(ROOT, 'examples/related-articles');
const { scripts } = JSON.parse(readFileSync(join(EXAMPLE, 'package.json'), 'utf8'));
const site = mkdtempSync(join(inject('app'), 'site-'));

/** Runs a command line with the checkout's bundlers, beside the installed package. */
function run(cwd, line) {
  const modules = join(ROOT, 'node_modules');
  const PATH = `${join(modules, '.bin')}${delimiter}${process.env.PATH}`;
  return promisify(exec)(line, {
    cwd,
    env: { ...process.env, NODE_ENV: 'production', NODE_PATH: modules, PATH },
  });
}

let browser;
beforeAll(async () => {
  cpSync(EXAMPLE, site, { recursive: true, filter: (path) => !/(node_modules|dist|public)$/.test(path) });
  [browser] = await Promise.all([launch({ webgpu: false }), run(site, scripts.data)]);
});
afterAll(() => browser.close());

/** Builds a folder, and opens it under a policy that allows no WebAssembly. Gives the gzipped bytes of all its code. */
async function build(folder, line) {
  await run(folder, `rm -rf dist && ${line}`);
  const code = readdirSync(join(folder, 'dist'), { recursive: true }).filter((name) =>
    /\.(js|html)$/.test(name),
  );
  const sizes = code.map((name) => gzipSync(readFileSync(join(folder, 'dist', name))).length);
  const headers = { 'Content-Security-Policy': "script-src 'self'" };
  const server = await preview({
    root: folder,
    configFile: false,
    logLevel: 'error',
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(() => server.close()));
  await page.goto(server.resolvedUrls.local[0]);
  return { page, bytes: sizes.reduce((a, b) => a + b) };
}

describe.each([
  ['vite', 'vite build'],
  ['webpack', 'webpack ./main.js && cp index.html dist'],
  // esbuild does not look for workers, so each is an entry.
  ['esbuild', 'esbuild main.js worker.js --bundle --format=esm --outdir=dist && cp index.html dist'],
])('built by %s with no configuration', (bundler, workerLine) => {
  test('the example is under 60 kB, tags a text and lists related ones', async ({ annotate }) => {
    const { page, bytes } = await build(site, scripts[`build:${bundler}`]);
    await annotate(`${bytes} bytes`);
    expect(bytes).toBeLessThan(60_000);
    await page.locator('li').first().waitFor();
    expect(await page.textContent('#tags')).toBe('Education');

    await page.fill('#text', 'We must depend less on foreign oil, and more on wind and solar power.');
    await page.locator('#tags', { hasText: 'Energy' }).waitFor();
    const found = await page.locator('li').allTextContents();
    expect(found).toHaveLength(5);
    expect(found.join()).toMatch(/energy|oil/);

    const first = await page.textContent('li button');
    await page.click('li button');
    expect(await page.textContent('#heading')).toBe(`Related to ${first}`);
    expect(await page.locator('li button').allTextContents()).not.toContain(first);

    await page.fill('#text', 'Wie geht es Ihnen heute?');
    await page.locator('#tags', { hasText: 'none' }).waitFor();
    expect(await page.locator('li').count()).toBe(0);
  });

  test('a worker with a stemmer is under 60 kB', async ({ annotate }) => {
    const model = await fitLda(await buildCorpus(textsIn('en'), { stem: true }), { topics: 2 });
    const file = saveModel({ ...model, names: ['Baking', 'Space'] }, { compact: true });
    const { page, bytes } = await build(join(copyApp(), 'tags'), workerLine);
    await annotate(`${bytes} bytes`);
    expect(bytes).toBeLessThan(60_000);
    const job = { bytes: [...file], text: 'Planets orbiting' };
    expect(await page.evaluate((given) => tagInWorker(given), job)).toMatchObject([{ name: 'Space' }]);
  });
});
