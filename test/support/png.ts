import { crc32 } from 'node:zlib';
import { expect } from 'vitest';

/** A PNG that is seven inches wide at 300 dots an inch, and says so. */
export function expectPrintPng(bytes) {
  expect(bytes.readUInt32BE(16)).toBe(2100);
  const chunk = bytes.subarray(bytes.indexOf('pHYs'));
  expect(Math.round(chunk.readUInt32BE(4) * 0.0254)).toBe(300);
  expect(chunk.readUInt32BE(13)).toBe(crc32(chunk.subarray(0, 13)));
}
