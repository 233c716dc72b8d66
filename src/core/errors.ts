import { type Message, wordMessage } from './messages.ts';

/** The kinds of failure. Codes are stable; messages may change. */
export type ErrorCode =
  | 'invalid-option'
  | 'invalid-corpus'
  | 'empty-corpus'
  | 'invalid-input'
  | 'invalid-model'
  | 'too-large'
  | 'backend-unavailable'
  | 'out-of-memory'
  | 'device-lost'
  | 'device-fault'
  | 'worker-failed'
  | 'numerical-failure'
  | 'write-failed'
  | 'aborted';

/**
 * The one error class of the library. Its message names the cause and the remedy.
 *
 * @example
 * try {
 *   await fitLda(corpus, { topics: 0 });
 * } catch (error) {
 *   if (!(error instanceof WebtopicsError)) throw error;
 *   console.log(error.code, error.message); // invalid-option ...
 * }
 */
export class WebtopicsError extends Error {
  override readonly name = 'WebtopicsError';
  readonly code: ErrorCode;
  /** The message with the options that it names as data, for a program that words it for its own users. */
  readonly parts: Message;

  constructor(code: ErrorCode, message: Message | string, options?: ErrorOptions) {
    super(wordMessage(message), options);
    this.code = code;
    this.parts = [message].flat();
  }
}

function abortedBy(signal: AbortSignal): WebtopicsError {
  return new WebtopicsError('aborted', 'The work was aborted.', { cause: signal.reason });
}

export function throwIfAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw abortedBy(signal);
}

/** Stops waiting at an abort, for work that cannot be stopped or that others share. */
export function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const onAbort = () => reject(abortedBy(signal));
    signal.addEventListener('abort', onAbort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
    if (signal.aborted) onAbort();
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
