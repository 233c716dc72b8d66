import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

export const JIEBA_FOLDER = resolve(import.meta.dirname, '../node_modules/jieba-wasm');
const INLINED = /jieba_rs_wasm_bg\.wasm\?url&inline$/;
const { version } = JSON.parse(readFileSync(`${JIEBA_FOLDER}/package.json`, 'utf8')) as { version: string };

/** jieba and its dictionary are 3 MB gzipped, so all the builds of the package share one module of them. */
const NAME = `jieba-wasm-${version}.js`;

/** Makes a build import that module from `folder`, which is relative to its chunks. */
export function importJieba(folder: string): Plugin {
  return {
    name: 'import-jieba',
    apply: 'build',
    enforce: 'pre',
    resolveId: (id) => (INLINED.test(id) ? { id: NAME, external: true } : null),
    outputOptions: (options) => ({ ...options, paths: { [NAME]: `${folder}/${NAME}` } }),
  };
}

export function emitJieba(folder: string): Plugin {
  return {
    name: 'emit-jieba',
    generateBundle() {
      const binary = readFileSync(`${JIEBA_FOLDER}/pkg/web/jieba_rs_wasm_bg.wasm`, 'base64');
      const source = `export default 'data:application/wasm;base64,${binary}';\n`;
      this.emitFile({ type: 'asset', fileName: `${folder}/${NAME}`, source });
    },
  };
}
