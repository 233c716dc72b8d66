// A tab of the workbench without a browser: the page's own state and actions, talking to a session over a real channel.
import { expose, wrap } from 'comlink';
import { signal } from '@preact/signals';
import { vi } from 'vitest';
import { Session } from '../../demo/worker/session.ts';
import { messageOf } from '../../src/core/errors.ts';

const listeners = new Set();

/** Opens a tab at an address. Each has its own copy of the page's modules. */
export async function openTab(bar, isArrival) {
  const worker = new Session();
  const { port1, port2 } = new MessageChannel();
  expose(worker, port1);
  const session = wrap(port2);
  const fault = signal();
  const tab = { bar, worker, session, fault };
  let listener;
  vi.resetModules();
  vi.doMock('virtual:sample?url', () => ({ default: '' }));
  vi.doMock('../../demo/page/worker.ts', () => ({
    session,
    fault,
    showFault: (error) => (fault.value = messageOf(error)),
  }));
  vi.doMock('../../demo/page/browser.ts', () => ({
    addressInBar: () => tab.bar,
    setAddress: (address) => (tab.bar = address),
    isArrival: () => isArrival,
    servedFit: () => undefined,
    tellOtherTabs: () => listeners.forEach((other) => other !== listener && other()),
    onStoreChange: (given) => listeners.add((listener = given)),
    askToKeepStorage() {},
    finishTyping() {},
  }));
  Object.assign(
    tab,
    await import('../../demo/page/state.ts'),
    await import('../../demo/page/saving.ts'),
    await import('../../demo/page/asking.ts'),
    await import('../../demo/page/tasks.ts'),
    await import('../../demo/page/opening.ts'),
    await import('../../demo/page/actions.ts'),
  );
  tab.close = () => {
    listeners.delete(listener);
    worker.cancel();
    port1.close();
  };
  await tab.restore();
  return tab;
}
