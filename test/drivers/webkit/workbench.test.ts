import { onTestFinished, test } from 'vitest';
import { openWorkbench, walkMainPath } from '../workbench.ts';
import { launchWebKit } from './launch.ts';

test('the main path works in WebKit', async () => {
  const browser = await launchWebKit();
  onTestFinished(() => browser.quit());
  await walkMainPath(await openWorkbench(browser));
});
