import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findWebKitDriver, findXvfb } from '../programs.ts';

/** WebKitGTK's own browser. It has no headless mode, so it gets a screen of its own, which ends with it. */
export async function launchWebKit() {
  const driver = findWebKitDriver();
  const screen = spawn(findXvfb(), ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(screen.stdout, 'data');
  const service = new DriverService.Builder(driver)
    .setLoopback(true)
    .setEnvironment({
      ...process.env,
      DISPLAY: `:${String(display).trim()}`,
      GIO_USE_PROXY_RESOLVER: 'dummy',
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    })
    .build();
  const executor = new Executor(service.start().then((url) => new HttpClient(url)));
  const browser = WebDriver.createSession(executor, { browserName: 'MiniBrowser' }, () =>
    service.kill().finally(() => screen.kill()),
  );
  await browser.manage().window().setRect({ width: 1280, height: 900 });
  return browser;
}
