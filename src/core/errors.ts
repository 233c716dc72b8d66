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

/** The one error class of the library. Its message names the cause and the remedy. */
export class WebtopicsError extends Error {
  override readonly name = 'WebtopicsError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function throwIfAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw new WebtopicsError('aborted', 'The work was aborted.', { cause: signal.reason });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
