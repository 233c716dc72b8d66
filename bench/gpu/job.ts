import { basename } from 'node:path';
import { messageOf } from '../../src/core/errors.ts';

/** What one process of the benchmark does. */
export interface Job {
  readonly kind: 'parity' | 'copy' | 'kernels' | 'shapes' | 'fit';
  readonly subgroups: boolean;
  /** The folder of a stored corpus. */
  readonly corpus?: string;
  readonly topics: number;
  /** For a fit: the threads of the backend 'wasm'. Without them it runs on the GPU. */
  readonly threads?: number;
  /** Whether to time briefly and fit few passes. */
  readonly small: boolean;
}

/** One line of the results. A job prints each as JSON as soon as it is known. */
export interface Figure {
  readonly name: string;
  readonly milliseconds?: number;
  /** The least traffic that the work needs, from which its share of the limit follows. */
  readonly bytes?: number;
  readonly note?: string;
  readonly failed?: boolean;
}

export const emit = (figure: Figure) => console.log(JSON.stringify(figure));

export async function attempt(name: string, measure: () => Promise<Omit<Figure, 'name'>>): Promise<void> {
  emit({ name, ...(await measure().catch((error: unknown) => ({ failed: true, note: messageOf(error) }))) });
}

export function titleOf({ kind, corpus, topics, subgroups, threads }: Job): string {
  if (kind === 'copy') return 'copy bandwidth';
  const where = threads ? `wasm on ${threads} of the threads` : subgroups ? 'subgroups' : 'portable';
  return [kind, corpus && basename(corpus), `K = ${topics}`, where].filter(Boolean).join(', ');
}
