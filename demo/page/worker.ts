import { signal } from '@preact/signals';
import { wrap } from 'comlink';
import { messageOf } from '../../src/core/errors.ts';
import type { Session } from '../worker/session.ts';

const worker = new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
export const session = wrap<Session>(worker);

/** What went wrong last, until it is dismissed or the next task starts. */
export const fault = signal<string>();

worker.addEventListener('error', (event) => {
  fault.value = `The background worker stopped${event.message ? `: ${event.message}` : ''}. Reload the page to return to your saved work.`;
});

export function showFault(error: unknown): void {
  fault.value = messageOf(error);
}
