import { expect } from 'vitest';
import { relativeError } from '../../src/engine/parity/compare.ts';

/** Two fits with one seed, on webgpu and on wasm, must agree. The default tolerance allows only for rounding. */
export function expectSameFit(onGpu, onCpu, tolerance = 1e-3) {
  expect([onGpu.training.backend, onCpu.training.backend]).toEqual(['webgpu', 'wasm']);
  for (const table of ['wordCounts', 'topicWord', 'docTopic']) {
    expect(relativeError(onGpu[table], onCpu[table]), table).toBeLessThan(tolerance);
  }
  expect(relativeError(onGpu.training.history, onCpu.training.history), 'history').toBeLessThan(tolerance);
}
