import { messageOf, WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';

/** No submission or compiling should come near this. */
const ANSWER_SECONDS = 30;

const ON_CPU = option('backend', 'wasm');
export const SMALLER_JOB = say`Ask for fewer topics or words. Or use ${ON_CPU}.`;

export function deviceLost(reason: string): WebtopicsError {
  return new WebtopicsError(
    'device-lost',
    say`The GPU device was lost (${reason}). Try again, or use ${ON_CPU}.`,
  );
}

/** An error of the library already has its code and remedy, and is returned as it is. */
export function deviceRefused(cause: unknown): WebtopicsError {
  if (cause instanceof WebtopicsError) return cause;
  const message = say`The GPU refused the work (${messageOf(cause).trim()}). Use ${ON_CPU}.`;
  return new WebtopicsError('backend-unavailable', message, { cause });
}

export function wrongResult(device: string, evidence: string): WebtopicsError {
  const cause = `The GPU (${device}) gave a wrong result: ${evidence}.`;
  return new WebtopicsError(
    'device-fault',
    say`${cause} The fault lies with the device or its driver, not with your data or options. Update the driver, or use ${ON_CPU}.`,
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
