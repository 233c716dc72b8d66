import { defineConfig } from 'vite';
import { assemblyScript } from '../scripts/assemblyscript.ts';
import { emitJieba, importJieba, JIEBA_FOLDER } from '../scripts/jieba-file.ts';
import { licenses } from '../scripts/licenses.ts';
import { reportBundle } from '../scripts/report-bundle.ts';
import { ISOLATION_HEADERS as headers } from '../src/project/served.ts';
import { sample } from './sample-plugin.ts';

// In the mode 'package', the workbench is built into dist/, where `webtopics open` serves it the library's copy of jieba.
export default defineConfig(({ mode }) => ({
  root: import.meta.dirname,
  base: './',
  plugins: [
    assemblyScript(),
    reportBundle(),
    sample(),
    licenses('licenses-page.txt'),
    importJieba('.'),
    mode !== 'package' && emitJieba('assets'),
  ],
  worker: {
    format: 'es',
    plugins: () => [
      assemblyScript(),
      reportBundle(),
      licenses('licenses-worker.txt', [JIEBA_FOLDER]),
      importJieba('.'),
    ],
    // Safari runs a worker's entry again when a chunk imports it, so what they share lies elsewhere.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'session', test: /worker[\\/]session\.ts/ }] } },
    },
  },
  // The scan does not follow workers, and a package found late would reload the page in the middle of a fit.
  optimizeDeps: { entries: ['index.html', 'worker/main.ts'] },
  server: { headers },
  preview: { headers },
  build: {
    target: 'es2023',

    chunkSizeWarningLimit: 6000,
    reportCompressedSize: false,
  },
}));
