import { expect, test } from 'vitest';
import { checkDevice, formatDeviceReport } from '../../../src/diagnostics/index.ts';

test('the device check finds both backends right, as plain data', async () => {
  const report = await checkDevice();
  expect(report.backends).toMatchObject([
    { backend: 'webgpu', available: true, ok: true },
    { backend: 'wasm', available: true, ok: true },
  ]);
  expect(report.ok).toBe(true);
  expect(report.automatic).toBe(report.adapter.software ? 'wasm' : 'webgpu');
  expect(report.limits.maxBufferSize).toBeGreaterThanOrEqual(2 ** 28);
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  expect(formatDeviceReport(report)).toMatch(/webgpu: ok[^]*non-zeros a second[^]*All checks passed/);
});
