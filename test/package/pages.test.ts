import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { buildCorpus, fitLda, saveModel } from '../../src/index.ts';
import { launch } from '../demo/site.ts';
import { textsIn } from './app/texts.js';
import { copyApp, expectTopics, node, ROOT } from './support.ts';

const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const STRICT = "default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'";
const TWO_THREADS = { backend: 'wasm', threads: 2 };
const SERVER = { host: '127.0.0.1', port: 0 };

let browser;
beforeAll(async () => void (browser = await launch({ webgpu: true })));
afterAll(() => browser.close());

/** Opens a page, and records its errors. */
async function visit(server, path = '') {
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(() => server.close()));
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(server.resolvedUrls.local[0] + path);
  return { page, errors };
}

/** Serves a folder's files as they are. */
function serve(folder, headers) {
  const options = { root: folder, build: { outDir: '.' }, preview: { ...SERVER, headers } };
  return preview({ ...options, appType: 'mpa', configFile: false, logLevel: 'error' });
}

/** A page of app/ with no bundler: its scripts name the package's entry by its path. */
async function plain(name, headers) {
  const folder = copyApp();
  for (const file of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.js'))) {
    const source = readFileSync(join(folder, file), 'utf8');
    writeFileSync(
      join(folder, file),
      source.replace("'webtopics'", "'/node_modules/webtopics/dist/index.js'"),
    );
  }
  return visit(await serve(dirname(folder), headers), `${basename(folder)}/${name}/`);
}

/** The same page built by Vite, with no configuration. */
async function built(name, headers) {
  const folder = join(copyApp(), name);
  await node(folder, join(ROOT, 'node_modules/vite/bin/vite.js'), 'build');
  return visit(await serve(join(folder, 'dist'), headers));
}

/** The same by webpack, which is stricter about what a dependency imports. It does not minify here, to save time. */
async function packed(name) {
  const folder = join(copyApp(), name);
  await node(
    folder,
    join(ROOT, 'node_modules/webpack/bin/webpack.js'),
    './main.js',
    '--no-optimization-minimize',
  );
  copyFileSync(join(folder, 'index.html'), join(folder, 'dist/index.html'));
  return visit(await serve(join(folder, 'dist')));
}

async function developed(name) {
  const server = await createServer({ root: join(copyApp(), name), server: SERVER, logLevel: 'error' });
  return visit(await server.listen());
}

describe('the main job', () => {
  test.each([
    ['a plain script', plain],
    ["Vite's build", built],
    ["Vite's dev server", developed],
    ["webpack's build", packed],
  ])('runs in a page and in a worker from %s', async (_, open) => {
    const { page, errors } = await open('everywhere');
    expectTopics(await page.evaluate('inPage()'));
    expectTopics(await page.evaluate('inWorker()'));
    expect(errors).toEqual([]);
  });

  test('uses threads only in an isolated page', async () => {
    const job = (options) => inPage(options);
    const [isolated, ordinary] = [await plain('everywhere', ISOLATED), await plain('everywhere')];
    const [two, one] = [
      await isolated.page.evaluate(job, TWO_THREADS),
      await ordinary.page.evaluate(job, TWO_THREADS),
    ];
    expectTopics(two);
    expect([two.device, one.device]).toEqual(['WebAssembly on 2 threads', 'WebAssembly on 1 thread']);
    expectTopics(await isolated.page.evaluate((options) => inWorker(options), TWO_THREADS));
    expect([...isolated.errors, ...ordinary.errors]).toEqual([]);
  });

  test('keeps to a strict content security policy', async () => {
    const headers = { ...ISOLATED, 'Content-Security-Policy': `${STRICT}; worker-src blob:` };
    const { page, errors } = await plain('everywhere', headers);
    expectTopics(await page.evaluate((options) => inPage(options), TWO_THREADS));
    expect(errors).toEqual([]);
  });

  test('names the remedy where the policy forbids WebAssembly', async () => {
    const { page } = await plain('everywhere', { 'Content-Security-Policy': "script-src 'self'" });
    const failure = await page.evaluate('inPage().catch(({ code, message }) => `${code}: ${message}`)');
    expect(failure).toMatch(/^backend-unavailable: .*'wasm-unsafe-eval'/);
  });

  test('goes on alone where the policy forbids its workers', async () => {
    const { page } = await plain('everywhere', { ...ISOLATED, 'Content-Security-Policy': STRICT });
    expectTopics(await page.evaluate((options) => inPage(options), TWO_THREADS));
  });
});

describe.each([
  ['a plain script', plain],
  ["Vite's build", built],
])('the download from %s', (_, open) => {
  const texts = textsIn('en');

  /** The gzipped bytes of the page and of all that it has fetched. */
  async function downloaded(page) {
    const urls = await page.evaluate(() =>
      performance.getEntries().flatMap(({ name }) => /^http.*/.exec(name) ?? []),
    );
    let bytes = 0;
    for (const url of new Set(urls)) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    return bytes;
  }

  test('is under 80 kB to load a model and infer', async ({ annotate }) => {
    const model = await fitLda(await buildCorpus(texts, { stem: true, phrases: true }), { topics: 2 });
    const { page } = await open('infer');
    const shares = await page.evaluate((args) => infer(...args), [[...saveModel(model)], texts[0]]);
    expect(shares).toEqual([...(await model.infer([texts[0]])).docTopic]);
    const bytes = await downloaded(page);
    await annotate(`${bytes} bytes`);
    expect(bytes).toBeLessThan(80_000);
  });

  test('is under 150 kB to fit on the GPU and the CPU as well', async ({ annotate }) => {
    const { page } = await open('fit');
    for (const backend of ['webgpu', 'wasm'])
      expect((await page.evaluate((args) => fit(...args), [texts, backend]))[1]).toBeGreaterThan(0.5);
    const bytes = await downloaded(page);
    await annotate(`${bytes} bytes`);
    expect(bytes).toBeLessThan(150_000);
  });
});
