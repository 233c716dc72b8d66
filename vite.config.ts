import type { ViteUserConfig } from 'vitest/config';
import { assemblyScript } from './scripts/assemblyscript.ts';
import { library, libraryPlugins } from './scripts/library.ts';
import { reportBundle } from './scripts/report-bundle.ts';

/** The folders of test/ that use the package as users get it. It is built only if one of them is run. */
const PACKED = '{package,docs,cli,examples}';

const project = (name: string, folders: string, more: object) => ({
  extends: true as const,
  test: {
    name,
    include: [`test/${folders}/**/*.test.ts`],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    ...more,
  },
});

/** What `npm run test:drivers` runs. These need programs that npm does not install. */
const driverTests: ViteUserConfig['test'] = {
  projects: [
    project('lavapipe', 'drivers/lavapipe', {}),
    project('firefox', 'drivers/firefox', {
      globalSetup: ['test/support/install.ts', 'test/demo/serve-site.ts'],
    }),
    project('webkit', 'drivers/webkit', { globalSetup: 'test/demo/serve-site.ts' }),
  ],
};

async function tests(): Promise<ViteUserConfig['test']> {
  const { playwright } = await import('@vitest/browser-playwright');
  const { CHROME_FLAGS, findChrome, WEBGPU_FLAG } = await import('./scripts/chrome.ts');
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
      project('node', '**', { exclude: ['test/{browser,demo,drivers}/**', `test/${PACKED}/**`] }),
      project('packed', PACKED, { globalSetup: 'test/support/install.ts' }),
      project('workbench', 'demo', { globalSetup: 'test/demo/serve-site.ts' }),
      project('browser', 'browser', { browser }),
    ],
  };
}

// `mode` is 'test' under `npm test`, 'drivers' under `npm run test:drivers`, and 'script' under scripts/run.mjs.
export default async ({ mode }: { mode: string }): Promise<ViteUserConfig> => ({
  plugins: [assemblyScript(), reportBundle(), mode === 'production' && libraryPlugins()],
  // The browser tests would reload if a lazily loaded package were found late.
  optimizeDeps: { entries: ['src/index.ts'] },
  build: mode === 'script' ? {} : library,
  test: mode === 'test' ? await tests() : mode === 'drivers' ? driverTests : undefined,
});
