import { builtinModules } from 'node:module';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { assemblyScript } from './scripts/assemblyscript.ts';
import { CHROME_FLAGS, findChrome, WEBGPU_FLAG } from './scripts/chrome.ts';

const nodeTests = {
  name: 'node',
  include: ['test/**/*.test.ts'],
  exclude: ['test/browser/**'],
  testTimeout: 120_000,
  hookTimeout: 180_000,
};

const browserTests = () => ({
  name: 'browser',
  include: ['test/browser/**/*.test.ts'],
  testTimeout: 180_000,
  browser: {
    enabled: true,
    headless: true,
    screenshotFailures: false,
    instances: [{ browser: 'chromium' as const }],
    provider: playwright({
      launchOptions: { executablePath: findChrome(), args: [...CHROME_FLAGS, WEBGPU_FLAG] },
    }),
  },
});

export default defineConfig(({ mode }) => ({
  plugins: [assemblyScript()],
  build: {
    target: 'es2023',
    license: { fileName: 'LICENSES.md' },
    lib: { entry: { index: 'src/index.ts' }, formats: ['es'] },
    rolldownOptions: { external: ['webgpu', /^node:/, ...builtinModules] },
  },
  test: {
    projects:
      mode === 'test'
        ? [
            { extends: true, test: nodeTests },
            { extends: true, test: browserTests() },
          ]
        : [],
  },
}));
