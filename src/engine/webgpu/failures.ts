import { messageOf, WebtopicsError } from '../../core/errors.ts';

/** No submission or compiling should come near this. */
const ANSWER_SECONDS = 30;

export const SMALLER_JOB = "Use fewer topics or words, or the backend 'wasm'.";

export function deviceLost(reason: string): WebtopicsError {
  const message = `The GPU device was lost (${reason}). Try again, or use the backend 'wasm'.`;
  return new WebtopicsError('device-lost', message);
}

export function deviceRefused(cause: unknown): WebtopicsError {
  const message = `The GPU refused the work (${messageOf(cause).trim()}). Use the backend 'wasm'.`;
  return new WebtopicsError('backend-unavailable', message, { cause });
}

export function wrongResult(device: string, evidence: string): WebtopicsError {
  return new WebtopicsError(
    'device-fault',
    `The GPU (${device}) gave a wrong result: ${evidence}. The fault lies with the device or its driver, ` +
      "not with your data or options. Use the backend 'wasm', or update the driver.",
  );
}

/**
 * Rejects if the device leaves a promise unsettled for too long. It counts ticks and not time, so that a sleeping
 * computer or a busy thread does not pass for a stuck device.
 */
export function withinTimeLimit<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    let seconds = 0;
    const timer = setInterval(() => {
      if (++seconds < ANSWER_SECONDS) return;
      clearInterval(timer);
      reject(deviceLost(`it did not answer for ${ANSWER_SECONDS} seconds`));
    }, 1000);
    void answer.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
