import { existsSync } from 'node:fs';
import { homedir, machine } from 'node:os';
import { join, resolve } from 'node:path';
import which from 'which';

/** The conda environment with lavapipe, Firefox and geckodriver. .ci/run installs it in the same place. */
const FOLDER = resolve(process.env.WEBTOPICS_DRIVERS || join(homedir(), '.cache/webtopics/drivers'));

function installed(name: string, file: string): string {
  const path = join(FOLDER, file);
  if (existsSync(path)) return path;
  throw new Error(
    `These tests need ${name}, but ${path} does not exist. On Linux, install it with\n` +
      `  micromamba create -y -p "${FOLDER}" -c conda-forge mesa-lavapipe=26.2 firefox geckodriver\n` +
      'or set WEBTOPICS_DRIVERS to a conda environment that has these packages.',
  );
}

// bin/firefox is a shell script, which geckodriver does not accept as the browser.
export const findFirefox = () => installed('Firefox', 'bin/FirefoxApp/firefox');
export const findGeckodriver = () => installed('geckodriver', 'bin/geckodriver');

/** Environment variables that make lavapipe the only Vulkan driver. Older loaders know only the second. */
export function lavapipeVariables() {
  const manifest = installed('lavapipe', `share/vulkan/icd.d/lvp_icd.${machine()}.json`);
  return { VK_DRIVER_FILES: manifest, VK_ICD_FILENAMES: manifest };
}

function onPath(program: string): string {
  const path = which.sync(program, { nothrow: true });
  if (path) return path;
  throw new Error(
    `These tests need ${program}. On Debian, install it with\n  apt-get install webkit2gtk-driver xvfb`,
  );
}

export const findWebKitDriver = () => onPath('WebKitWebDriver');
export const findXvfb = () => onPath('Xvfb');
