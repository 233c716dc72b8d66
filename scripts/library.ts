import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { type BuildEnvironmentOptions, esmExternalRequirePlugin, type Plugin } from 'vite';
import { inferEntry } from './infer-entry.ts';
import { licenses } from './licenses.ts';

/** npm marks the command executable only when it links it, which a rebuild would undo. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: ({ dir = '' }) => chmodSync(join(dir, 'cli.js'), 0o755),
};

/** Gives each minified statement a line, since Node prints the whole line that an uncaught error came from. */
const shortLines: Plugin = {
  name: 'short-lines',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== 'chunk') continue;
      const { code } = file;
      const ends = this.parse(code).body.map(({ end }) => end);
      file.code = ends.map((end, i) => `${code.slice(ends[i - 1], end)}\n`).join('');
    }
  },
};

/**
 * The minifier puts the optional package's name back into its import, where Vite's dev server and esbuild would look
 * for the package whatever the annotations say.
 */
const unseenImport: Plugin = {
  name: 'unseen-import',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === 'chunk') file.code = file.code.replace(/(?<=\*\/\s*)`webgpu`(?=\))/, '[$&].join()');
  },
};

/** The command's own chunks may use Node's modules, so they are kept apart from those that a page may load. */
const COMMAND_FOLDER = 'command';

const HARFBUZZ = resolve(import.meta.dirname, '../node_modules/harfbuzzjs/dist');

/**
 * HarfBuzz is copied, not bundled. It has a top-level await, and with one anywhere Rolldown stops merging chunks: the
 * entry would load thirty files for three.
 */
const harfBuzzFiles: Plugin = {
  name: 'harfbuzz-files',
  generateBundle() {
    for (const name of ['index.mjs', 'harfbuzz.js', 'harfbuzz.wasm']) {
      const source = readFileSync(join(HARFBUZZ, name));
      this.emitFile({ type: 'asset', fileName: `${COMMAND_FOLDER}/harfbuzz/${name}`, source });
    }
  },
};

const MINIFIED = {
  // A page without a bundler downloads these files as they are. Annotations are for the users who have one.
  minify: { compress: true, codegen: true, mangle: { reserved: ['WebtopicsError'] } },
  comments: { annotation: true, jsdoc: false, legal: false },
};

/** The entries `webtopics/languages/CODE`. */
const PACKS = readdirSync(resolve(import.meta.dirname, '../src/text/languages/packs')).map((name) => [
  `languages/${basename(name, '.ts')}`,
  `src/text/languages/packs/${name}`,
]);

/** How dist/ is built: the library and the command, sharing their chunks. */
export const library: BuildEnvironmentOptions = {
  target: 'es2023',
  reportCompressedSize: false,
  lib: {
    entry: { index: 'src/index.ts', cli: 'src/cli/main.ts', ...Object.fromEntries(PACKS) },
    formats: ['es'],
  },
  rolldownOptions: {
    external: ['webgpu', 'harfbuzzjs'],
    // unpdf looks for an optional package in a try block, which fails a build by webpack.
    transform: { define: { 'import.meta.resolve': 'undefined' } },
    checks: { pluginTimings: false },
    plugins: [
      // The command's CommonJS dependencies call require, which an ES module lacks.
      esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] }),
      licenses('THIRD-PARTY-LICENSES.txt', [HARFBUZZ]),
      harfBuzzFiles,
      shortLines,
      unseenImport,
      executable,
      inferEntry(MINIFIED, [shortLines]),
    ],
    output: {
      paths: { harfbuzzjs: './harfbuzz/index.mjs' },
      chunkFileNames: ({ isDynamicEntry, moduleIds }) =>
        `${moduleIds.some((id) => id.includes('/src/cli/')) ? COMMAND_FOLDER : 'chunks'}/${isDynamicEntry ? '[name]' : 'shared'}-[hash].js`,
      ...MINIFIED,
    },
  },
};
