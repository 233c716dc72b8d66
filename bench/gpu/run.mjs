// Bundles the GPU benchmark into one file that needs only the package `webgpu`, and runs it.
// With `--bundle FILE` it only writes the file, to be carried to another machine. See docs/gpu.md.
import { spawnSync } from 'node:child_process';
import { basename, dirname, resolve } from 'node:path';
import { build } from 'vite';

const root = resolve(import.meta.dirname, '../..');
const args = process.argv.slice(2);
const bundleOnly = args[0] === '--bundle';
const file = bundleOnly
  ? resolve(args[1] ?? 'bench-gpu.mjs')
  : resolve(root, 'node_modules/.cache/bench-gpu.mjs');

// No text is read here, so the megabytes that src/text loads on demand stay out.
const withoutDictionaries = {
  name: 'without-dictionaries',
  enforce: 'pre',
  resolveId: (id, importer, { kind }) =>
    kind === 'dynamic-import' && importer.includes('/src/text/') ? { id, external: true } : null,
};

await build({
  root,
  configFile: resolve(root, 'vite.config.ts'),
  mode: 'script',
  logLevel: 'error',
  plugins: [withoutDictionaries],
  ssr: { noExternal: true },
  build: {
    ssr: resolve(import.meta.dirname, 'main.ts'),
    outDir: dirname(file),
    emptyOutDir: false,
    copyPublicDir: false,
    rolldownOptions: { output: { entryFileNames: basename(file), codeSplitting: false } },
  },
});
if (bundleOnly) console.log(file);
else process.exitCode = spawnSync(process.execPath, [file, ...args], { stdio: 'inherit' }).status ?? 1;
