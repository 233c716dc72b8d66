import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** Flags for a quiet headless Chrome. Add WEBGPU_FLAG to get a software adapter where there is no GPU. */
export const CHROME_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
export const WEBGPU_FLAG = '--enable-unsafe-webgpu';

/** The path of CHROME_PATH's browser, else of an installed Chrome, else of one that Playwright installs now. */
export function findChrome(): string {
  const installed =
    process.env.CHROME_PATH ??
    NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ??
    PLACES.find((path) => existsSync(path));
  if (installed) return installed;
  if (!existsSync(chromium.executablePath()))
    execSync('npx playwright install chromium', { stdio: 'inherit' });
  return chromium.executablePath();
}
