import { chmodSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
import { type BuildEnvironmentOptions, esmExternalRequirePlugin, type Plugin } from 'vite';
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

/** HarfBuzz reads its WebAssembly from a file beside it, and cannot read the data URL that Vite would give it. */
const harfBuzzFile: Plugin = {
  name: 'harfbuzz-file',
  transform: {
    order: 'pre',
    filter: { id: /harfbuzzjs\/dist\/harfbuzz\.js$/ },
    handler(code, id) {
      const source = readFileSync(id.replace(/js$/, 'wasm'));
      this.emitFile({ type: 'asset', fileName: `${COMMAND_FOLDER}/harfbuzz.wasm`, source });
      return code.replace('new URL("harfbuzz.wasm",import.meta.url).href', 'locateFile("harfbuzz.wasm")');
    },
  },
};

/** How dist/ is built: the library and the command, sharing their chunks. */
export const library: BuildEnvironmentOptions = {
  target: 'es2023',
  reportCompressedSize: false,
  lib: { entry: { index: 'src/index.ts', cli: 'src/cli/main.ts' }, formats: ['es'] },
  rolldownOptions: {
    external: ['webgpu'],
    // unpdf looks for an optional package in a try block, which fails a build by webpack.
    transform: { define: { 'import.meta.resolve': 'undefined' } },
    checks: { pluginTimings: false },
    plugins: [
      // The command's CommonJS dependencies call require, which an ES module lacks.
      esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] }),
      licenses('THIRD-PARTY-LICENSES.txt'),
      harfBuzzFile,
      shortLines,
      unseenImport,
      executable,
    ],
    output: {
      chunkFileNames: ({ isDynamicEntry, facadeModuleId }) =>
        `${facadeModuleId?.includes('/src/cli/') ? COMMAND_FOLDER : 'chunks'}/${isDynamicEntry ? '[name]' : 'shared'}-[hash].js`,
      // A page without a bundler downloads these files as they are. Annotations are for the users who have one.
      minify: { compress: true, codegen: true, mangle: { reserved: ['WebtopicsError'] } },
      comments: { annotation: true, jsdoc: false, legal: false },
    },
  },
};
