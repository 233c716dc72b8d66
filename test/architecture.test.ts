import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { METHOD_NAMES, MODEL_KINDS } from '../src/models/registry.ts';

// The folders of src/, in the order that the architecture page gives them.
const layers = [...readFileSync('docs/architecture.md', 'utf8').matchAll(/^ {2}(\w+)\/ /gm)].map(
  ([, name]) => name,
);
const layerOf = (path) => layers.indexOf(relative('src', path).split(sep)[0]);
const imports = readdirSync('src', { recursive: true })
  .filter((name) => /\.tsx?$/.test(name) && name.includes(sep))
  .map((name) => join('src', name))
  .flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, target]) => ({
      file,
      target,
    })),
  );

test('the page lists the folders', () => {
  const folders = readdirSync('src', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).toSorted()).toEqual(layers.toSorted());
});

test('imports point one way', () => {
  const local = imports.filter(({ target }) => target.startsWith('.'));
  expect(local.length).toBeGreaterThan(100);
  expect(local.filter(({ file, target }) => layerOf(join(dirname(file), target)) > layerOf(file))).toEqual(
    [],
  );
});

test("only the command imports Node's modules", () => {
  expect(
    imports.filter(({ file, target }) => target.startsWith('node:') && layers[layerOf(file)] !== 'cli'),
  ).toEqual([]);
});

const sources = ['src', 'demo']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((file) => /\.tsx?$/.test(file) && !file.startsWith(join('demo', 'dist')));

test("only a method's own folder branches on its name or its kind", () => {
  const names = [...new Set([...METHOD_NAMES, ...MODEL_KINDS])].join('|');
  const branch = new RegExp(`[!=]== '(${names})'|case '(${names})'|'(${names})' [!=]==`);
  const branching = sources.filter((file) => branch.test(readFileSync(file, 'utf8')));
  expect(branching.filter((file) => !file.startsWith(join('src', 'models', 'methods')))).toEqual([]);
  expect(sources.length).toBeGreaterThan(150);
});
