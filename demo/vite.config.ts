import { defineConfig } from 'vite';
import { assemblyScript } from '../scripts/assemblyscript.ts';
import { reportBundle } from '../scripts/report-bundle.ts';
import { sample } from './sample-plugin.ts';

/** These let the CPU backend use every core. Without them it uses one. */
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  plugins: [assemblyScript(), reportBundle(), sample()],
  worker: { format: 'es', plugins: () => [assemblyScript(), reportBundle()] },
  // The scan does not follow workers, and a package found late would reload the page in the middle of a fit.
  optimizeDeps: { entries: ['index.html', 'worker/main.ts'] },
  server: { headers },
  preview: { headers },
  build: {
    target: 'es2023',
    license: { fileName: 'LICENSES.md' },
    chunkSizeWarningLimit: 6000,
    reportCompressedSize: false,
  },
});
