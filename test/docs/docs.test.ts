import { existsSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { node, ROOT } from '../package/support.ts';
import { blocksOf, sampleTexts, tokensOf } from './pages.ts';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
].filter((page) => existsSync(join(ROOT, page)));

/** api.test.ts and tutorials.test.ts run the samples of the others. */
const PAGES_WITH_SAMPLES = PAGES.filter(
  (page) => !/\/(api|tutorial)/.test(page) && blocksOf(page, 'js').length > 0,
);

const headings = {};

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path) =>
  (headings[path] ??= tokensOf(path, 'heading')).map(({ text }) =>
    text
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const texts = JSON.stringify(sampleTexts());

test.concurrent.each(PAGES_WITH_SAMPLES)('the samples of %s run', async (page) => {
  const folder = mkdtempSync(join(inject('app'), 'docs-'));
  // A global, so that a page may also declare its own.
  const source = [`globalThis.texts = ${texts};`, ...blocksOf(page, 'js')];
  writeFileSync(join(folder, 'samples.js'), source.join('\n'));
  expect((await node(folder, 'samples.js')).stdout).not.toMatch(/\bNaN\b|\[object /);
});

test.each(PAGES)('the relative links of %s resolve', (page) => {
  const broken = tokensOf(join(ROOT, page), 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => !/^[a-z]+:/.test(href))
    .filter((href) => {
      const [file, anchor] = decodeURI(href).split('#');
      const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
      return !existsSync(path) || (anchor && path.endsWith('.md') && !anchorsOf(path).includes(anchor));
    });
  expect(broken).toEqual([]);
});

test('the index of the manual lists every page', () => {
  const listed = tokensOf(join(ROOT, 'docs/README.md'), 'link').map(({ href }) => `docs/${href}`);
  expect(PAGES.filter((page) => !page.endsWith('README.md') && !listed.includes(page))).toEqual([]);
});
