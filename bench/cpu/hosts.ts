// One fit on one and two threads, in Node and in an isolated page, from dist/:
// node scripts/run.mjs bench/cpu/hosts.ts SPLIT
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { CHROME_FLAGS, findChrome } from '../../scripts/chrome.ts';
import { leaveCorpus, runOurs, serveIfChild } from '../quality/runners.ts';
import { readSplit } from '../split.ts';

const OPTIONS = { topics: 100, starts: 1, alpha: 0.1, eta: 0.01, backend: 'wasm' } as const;
const PAGE = `<script type="module">
  import { corpusFromCounts, fitLda } from '/dist/index.js';
  const get = async (name) => (await fetch('/corpus/' + name)).arrayBuffer();
  const corpus = corpusFromCounts({
    offsets: new Uint32Array(await get('offsets')),
    words: new Uint32Array(await get('words')),
    counts: new Float32Array(await get('counts')),
    vocabulary: await (await fetch('/corpus/vocabulary')).json(),
  });
  let [longest, last] = [0, performance.now()];
  setInterval(() => ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]));
  const started = performance.now();
  await fitLda(corpus, JSON.parse(new URLSearchParams(location.search).get('options')));
  document.title = ((performance.now() - started) / 1000).toFixed(2) + ' s, longest block ' + longest.toFixed(0) + ' ms';
</script>`;
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

await serveIfChild();
const folder = mkdtempSync(join(tmpdir(), 'webtopics-bench-'));
leaveCorpus(folder, readSplit(process.argv[2]).train);
const server = createServer(({ url = '' }, response) => {
  const [, root, ...path] = new URL(url, 'http://localhost').pathname.split('/');
  const base = { dist: 'dist', corpus: folder }[root];
  response.writeHead(200, { ...ISOLATED, 'Content-Type': base ? 'text/javascript' : 'text/html' });
  response.end(base ? readFileSync(join(base, ...path)) : PAGE);
}).listen(0, 'localhost');
const browser = await chromium.launch({ executablePath: findChrome(), args: CHROME_FLAGS });
try {
  for (const threads of [1, 2, 1, 2, 1, 2]) {
    const options = { ...OPTIONS, threads };
    const page = await browser.newPage();
    await page.goto(
      `http://localhost:${(server.address() as AddressInfo).port}/?options=${JSON.stringify(options)}`,
    );
    await page.waitForFunction('document.title', null, { polling: 500, timeout: 0 });
    const inPage = await page.title();
    await page.close();
    console.log(
      `threads ${threads}: Node ${runOurs(folder, options).seconds.toFixed(2)} s; Chromium ${inPage}`,
    );
  }
} finally {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
}
