import { builtinModules } from 'node:module';
import { esmExternalRequirePlugin } from 'vite';
import type { ViteUserConfig } from 'vitest/config';
import { assemblyScript } from './scripts/assemblyscript.ts';
import { reportBundle } from './scripts/report-bundle.ts';

const library: ViteUserConfig['build'] = {
  target: 'es2023',
  license: { fileName: 'LICENSES.md' },
  lib: { entry: { index: 'src/index.ts', cli: 'src/cli/main.ts' }, formats: ['es'] },
  // The plugin turns the command's CommonJS dependencies' require calls into imports.
  rolldownOptions: {
    external: ['webgpu'],
    plugins: [esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] })],
  },
};

async function tests(): Promise<ViteUserConfig['test']> {
  const { playwright } = await import('@vitest/browser-playwright');
  const { CHROME_FLAGS, findChrome, WEBGPU_FLAG } = await import('./scripts/chrome.ts');
  const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 };
  const browser = {
    enabled: true,
    headless: true,
    screenshotFailures: false,
    instances: [{ browser: 'chromium' as const }],
    provider: playwright({
      launchOptions: { executablePath: findChrome(), args: [...CHROME_FLAGS, WEBGPU_FLAG] },
    }),
  };
  return {
    projects: [
      {
        extends: true,
        test: { name: 'node', include: ['test/**/*.test.ts'], exclude: ['test/browser/**'], ...timeouts },
      },
      {
        extends: true,
        test: { name: 'browser', include: ['test/browser/**/*.test.ts'], browser, ...timeouts },
      },
    ],
  };
}

// `mode` is 'test' under vitest, and 'script' under scripts/run.mjs.
export default async ({ mode }: { mode: string }): Promise<ViteUserConfig> => ({
  plugins: [assemblyScript(), reportBundle()],
  // The browser tests would reload if a lazily loaded package were found late.
  optimizeDeps: { entries: ['src/index.ts'] },
  build: mode === 'script' ? {} : library,
  test: mode === 'test' ? await tests() : undefined,
});
