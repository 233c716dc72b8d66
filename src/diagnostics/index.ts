import type { DeviceCheckOptions } from './check-device.ts';
import type { DeviceReport } from './report.ts';

export type { DeviceCheckOptions };
export { type BackendReport, type DeviceReport, formatDeviceReport } from './report.ts';

/**
 * Checks each backend against the reference, and times it. It takes a few seconds, and loads only when used.
 *
 * @example
 * const { automatic, ok } = await checkDevice();
 */
export async function checkDevice(options?: DeviceCheckOptions): Promise<DeviceReport> {
  const copy = options && { ...options };
  return (await import('./check-device.ts')).runChecks(copy);
}
