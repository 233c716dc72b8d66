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

/** The library names its options and the command's flags. Here they are fields, with these labels. */
const LABELS: Record<string, string | undefined> = {
  '--text-column': 'Text column',
  '--id-column': 'Id column',
  '--format': 'Format',
  '--encoding': 'Encoding',
  '--delimiter': 'Delimiter',
  '--header': 'Header row',
  '--no-header': 'Header row',
  '--sheet': 'Worksheet',
  minDocuments: 'Fewest documents',
  maxDocumentShare: 'Largest share',
  stopWords: 'Words to remove',
  builtInStopWords: 'Remove the language’s stop words',
  dropDuplicates: 'Ignore duplicate texts',
  maxPasses: 'Most passes',
  seedWords: 'Seed words',
};

export function explain(error: unknown): string {
  return messageOf(error).replaceAll(/--[a-z-]+|\b[a-z]+[A-Z]\w+/g, (name) =>
    LABELS[name] ? `“${LABELS[name]}”` : name,
  );
}

export function showFault(error: unknown): void {
  fault.value = explain(error);
}
