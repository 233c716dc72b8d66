import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { copyApp, node, ROOT } from './support.ts';

const tool = (path) => join(ROOT, 'node_modules', path);

test('publint finds nothing', async () => {
  const { stdout } = await node(ROOT, tool('publint/src/cli.js'), inject('tarball'), '--strict');
  expect(stdout).toContain('All good');
});

test('arethetypeswrong finds nothing', async () => {
  const { stdout } = await node(ROOT, tool('@arethetypeswrong/cli/dist/index.js'), inject('tarball'));
  expect(stdout).toMatch(/from ESM.*🟢[^]*bundler.*🟢/u);
});

// The platform's own values must fit the options, whichever library declares them.
const USES = {
  device: `export const borrow = async (corpus: webtopics.Corpus, adapter: GPUAdapter) =>
    webtopics.fitLda(corpus, { topics: 2, device: await adapter.requestDevice() });`,
  file: `export const read = (file: File) => webtopics.readInput(file, { signal: AbortSignal.timeout(1) });`,
};

test.each([
  ['no platform types', [], [], []],
  ["Node's types", [], ['node'], ['file']],
  ['the DOM library', ['DOM'], [], ['file', 'device']],
  ["the worker library and Node's types", ['WebWorker'], ['node'], ['file', 'device']],
  ["Node's types and @webgpu/types", [], ['node', '@webgpu/types'], ['file', 'device']],
])('a strict consumer compiles without skipLibCheck, given %s', async (_, lib, types, uses) => {
  const folder = copyApp();
  const compilerOptions = {
    module: lib.length > 0 ? 'preserve' : 'nodenext',
    lib: ['ES2022', ...lib],
    types,
    typeRoots: [tool('@types'), tool('')],
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    noEmit: true,
  };
  const source = ["import * as webtopics from 'webtopics';", ...uses.map((name) => USES[name])];
  writeFileSync(join(folder, 'platform.ts'), source.join('\n'));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const { stdout } = await node(folder, tool('typescript/bin/tsc'), '--pretty', 'false').catch(
    (error) => error.cause,
  );
  // Without the DOM library, @webgpu/types has errors of its own. With it, the two clash.
  expect(stdout.split('\n').filter((line) => /^\S/.test(line) && !line.includes('@webgpu/types/'))).toEqual(
    [],
  );
});
