import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { apiPages, EXAMPLE_START, readApi } from '../../scripts/api-docs.ts';
import { node } from '../package/support.ts';
import { sampleTexts } from './pages.ts';

const api = readApi();
const namesOf = (list) => list.map(({ name }) => name);

test('the reference is made from the present comments; if not, run `npm run docs`', async () => {
  for (const [page, text] of await apiPages(api)) expect(readFileSync(page, 'utf8')).toBe(text);
});

test('every public name has a comment, and every function an example that uses it', () => {
  const all = [...api.values, ...api.types, ...api.inferEntry];
  expect(namesOf(all.filter(({ comment }) => !comment))).toEqual([]);
  expect(namesOf(api.values.filter(({ name, example }) => !example?.includes(name)))).toEqual([]);
});

test('the reference lists all that the package exports, and its examples run', async () => {
  const names = namesOf(api.values);
  const source = [
    `import * as exported from 'webtopics';`,
    `const { ${names.filter((name) => !EXAMPLE_START.includes(`${name}(`)).join(', ')} } = exported;`,
    `const texts = ${JSON.stringify(sampleTexts())};`,
    EXAMPLE_START,
    ...api.values.map(({ example }) => `{\n${example}\n}`),
    `console.log(Object.keys(exported).join());`,
  ];
  const folder = mkdtempSync(join(inject('app'), 'api-'));
  writeFileSync(join(folder, 'examples.js'), source.join('\n'));
  const { stdout } = await node(folder, 'examples.js');
  expect(stdout).not.toMatch(/\bNaN\b|\bundefined\b|\[object /);
  expect(stdout.trim().split('\n').at(-1)).toBe(names.toSorted().join());
});
